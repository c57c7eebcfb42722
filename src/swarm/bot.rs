//! What one bot does with its turn.

use std::time::Instant;

use runewire_core::packet::login::Ping;
use runewire_core::packet::speech::{Font, UnicodeSpeech};
use runewire_core::wire::Hue;

use super::gait::{Gait, Stance};
use super::meter::Meter;
use super::rota::Turn;
use crate::dialling::{Link, Outbox};

const ROUNDS_PER_SPEECH: usize = 150;
const ROUNDS_PER_PING: usize = 50;

/// What the bots in the world are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Drill {
    /// Running to their places, and waiting there.
    Gather,
    Pace,
    Turn,
}

#[derive(Debug)]
pub(super) struct Bot {
    pub(super) link: Link,
    pub(super) dialled: Instant,
    /// It has one once it is in the world.
    pub(super) gait: Option<Gait>,
    /// Where the steps sent so far will leave it.
    planned: Stance,
}

impl Bot {
    pub(super) fn new(link: Link, now: Instant) -> Self {
        Self { link, dialled: now, gait: None, planned: Stance::default() }
    }

    pub(super) fn act(&mut self, turn: &Turn, drill: Drill, meter: &mut Meter) {
        let Some(gait) = &mut self.gait else { return };
        let outbox = &mut self.link.session.outbox;
        let connection = &outbox.connection;
        if connection.unanswered_steps() == 0 {
            self.planned = Stance { at: connection.position(), facing: connection.facing() };
        }
        let direction = match drill {
            Drill::Gather => gait.travel(self.planned),
            Drill::Pace => Some(gait.pace(self.planned)),
            Drill::Turn => Some(self.planned.facing.turned(1)),
        };
        let every = |rounds| turn.round % rounds == turn.bot % rounds;
        match direction.map(|direction| connection.step(direction.running())) {
            Some(Some(request)) => {
                self.planned = self.planned.after(request.facing());
                outbox.send(request);
                meter.stepped(Instant::now(), turn.bot, request.sequence, self.planned);
            }
            Some(None) => meter.tally.steps_skipped += 1,
            None if every(ROUNDS_PER_PING) => outbox.send(Ping::default()),
            None => {}
        }
        if drill != Drill::Gather && every(ROUNDS_PER_SPEECH) {
            speak(outbox);
            meter.tally.speeches += 1;
        }
    }
}

fn speak(outbox: &mut Outbox) {
    let text = "Hail, and well met!".into();
    outbox.send(UnicodeSpeech { text, hue: Hue(0x34), font: Font::NORMAL, ..Default::default() });
}
