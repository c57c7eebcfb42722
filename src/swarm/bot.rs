//! What one bot in the world does with its turn, and with what it reads.

use runewire_client::{Fault, Session};
use runewire_core::Instant;
use runewire_core::connection::Incoming;
use runewire_core::packet::ServerPacket;
use runewire_core::packet::login::Ping;
use runewire_core::packet::movement::MoveRequest;
use runewire_core::packet::speech::{Font, UnicodeSpeech};
use runewire_core::wire::{Direction, Hue, Point};

use super::clock::Clock;
use super::meter::Meter;
use super::route::{LAP, Placement, Route};
use super::schedule::Turn;

const ROUNDS_PER_SPEECH: usize = 150;
const ROUNDS_PER_PING: usize = 50;
/// As many steps as a real client leaves unanswered.
const MOST_UNANSWERED: u8 = 5;

/// What the bots in the world are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Activity {
    /// Running to their places, and waiting there.
    Gather,
    Pace,
    Turn,
}

/// What a bot does with the bytes that it reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    Decode,
    /// It decodes until it is at its place and has paced this many more steps there. One that is
    /// refused any goes on decoding, as it could not otherwise turn back at the obstacle.
    DecodeOnTrial {
        steps_left: u8,
    },
    /// It takes any bytes for an answer to its steps.
    Discard {
        unanswered: u8,
    },
}

impl Reading {
    /// For a bot that need not decode once it is ready for this activity.
    pub(super) fn until_ready_for(activity: Activity) -> Self {
        Self::DecodeOnTrial { steps_left: if activity == Activity::Pace { LAP } else { 0 } }
    }
}

#[derive(Debug)]
pub(super) struct Bot {
    route: Route,
    reading: Reading,
    /// Where the steps sent so far will leave it.
    planned: Placement,
    /// When the server last answered a step, or else let it in.
    pub(super) answered: Instant,
}

impl Bot {
    pub(super) fn new(now: Instant, place: Point, reading: Reading) -> Self {
        Self { route: Route::towards(place), reading, planned: Placement::default(), answered: now }
    }

    pub(super) fn is_ready(&self) -> bool {
        self.route.is_settled() && !matches!(self.reading, Reading::DecodeOnTrial { .. })
    }

    pub(super) fn decodes(&self) -> bool {
        !matches!(self.reading, Reading::Discard { .. })
    }

    pub(super) fn position(&self, session: &Session) -> Point {
        if self.decodes() { session.connection().position() } else { self.planned.at }
    }

    pub(super) fn act(
        &mut self,
        turn: &Turn,
        activity: Activity,
        session: &mut Session,
        clock: Clock,
        meter: &mut Meter,
    ) {
        let connection = session.connection();
        if self.decodes() && connection.unanswered_steps() == 0 {
            self.planned = Placement { at: connection.position(), facing: connection.facing() };
            if self.route.is_settled() && self.reading == (Reading::DecodeOnTrial { steps_left: 0 })
            {
                self.reading = Reading::Discard { unanswered: 0 };
            }
        }
        let every = |rounds| turn.round % rounds == turn.bot % rounds;
        // Sending fails only if the server has stopped reading, which shows as a lack of answers.
        match self.direction(activity).map(|direction| self.request(direction, session)) {
            Some(Some(request)) => {
                self.planned = self.planned.after(request.facing());
                let _ = session.send(request);
                meter.stepped(clock.now(), turn.bot, request.sequence, self.planned);
                meter.tally.decoder_steps += u64::from(self.decodes());
            }
            Some(None) => meter.tally.steps_skipped += 1,
            None if every(ROUNDS_PER_PING) => drop(session.send(Ping::default())),
            None => {}
        }
        if activity != Activity::Gather && every(ROUNDS_PER_SPEECH) {
            let (text, hue, font) = ("Hail, and well met!".into(), Hue(0x34), Font::NORMAL);
            let _ = session.send(UnicodeSpeech { text, hue, font, ..Default::default() });
            meter.tally.speeches += 1;
        }
    }

    /// Takes some bytes from the server.
    #[inline]
    pub(super) fn receive(
        &mut self,
        now: Instant,
        bytes: &[u8],
        session: &mut Session,
        mut on_packet: impl FnMut(&ServerPacket<'_>),
    ) -> Result<(), Fault> {
        if let Reading::Discard { unanswered } = &mut self.reading {
            (*unanswered, self.answered) = (0, now);
            return Ok(());
        }
        session.handle_input_with(now, bytes, |Incoming { packet, .. }| {
            let Ok(packet) = packet else { return };
            on_packet(packet);
            match packet {
                ServerPacket::MoveAck(_) => self.answered = now,
                ServerPacket::MoveReject(_) => self.refused(now),
                _ => {}
            }
        })
    }

    fn refused(&mut self, now: Instant) {
        self.answered = now;
        self.route.refused();
        if self.route.is_settled() {
            self.reading = Reading::Decode;
        }
    }

    fn direction(&mut self, activity: Activity) -> Option<Direction> {
        let is_on_trial = matches!(self.reading, Reading::DecodeOnTrial { steps_left: 1.. });
        match activity {
            Activity::Gather if is_on_trial && self.route.is_settled() => {
                Some(self.route.pace(self.planned))
            }
            Activity::Gather => self.route.travel(self.planned),
            Activity::Pace => Some(self.route.pace(self.planned)),
            Activity::Turn => Some(self.planned.facing.turned(1)),
        }
    }

    /// The request for a step, unless too many are unanswered.
    fn request(&mut self, direction: Direction, session: &Session) -> Option<MoveRequest> {
        let direction = direction.running();
        match &mut self.reading {
            Reading::Discard { unanswered: MOST_UNANSWERED } => None,
            Reading::Discard { unanswered } => {
                *unanswered += 1;
                // A refusal that it cannot see would restart the numbers, and 0 is always good.
                Some(MoveRequest { direction, sequence: 0, fastwalk_key: 0 })
            }
            Reading::DecodeOnTrial { steps_left } if self.route.is_settled() => session
                .connection()
                .step(direction)
                .inspect(|_| *steps_left = steps_left.saturating_sub(1)),
            _ => session.connection().step(direction),
        }
    }
}
