//! A player's connection: logging in, sending and waiting.
//!
//! A server answers in order, so whatever a packet causes has arrived by the time that a ping sent
//! after it comes back.

use std::any::type_name;
use std::collections::VecDeque;
use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};

use runewire_client::{Fault, Login, Model, Progress, Redirects, Session, Stage, World};
use runewire_core::connection::{ClientConnection, SendError};
use runewire_core::packet::character::CharacterList;
use runewire_core::packet::login::{Ping, Pong};
use runewire_core::packet::world::LoginComplete;
use runewire_core::packet::{ClientPacket, ServerPacket, ServerVariant};
use runewire_core::wire::{Point, Serial};
use runewire_core::{Capabilities, Instant};

use super::Heard;
use super::wire::Wire;

/// The session's clock stands still, so that it neither pings nor times out.
const NOW: Instant = Instant::START;
/// A world that is always changing never falls silent, so a wait ends after this many reads.
const MOST_READS: usize = 100_000;

/// A client of a [`TestShard`](super::TestShard). Dropping it disconnects it.
///
/// Each action waits for the shard's answer, and returns all that the player has been sent since
/// the last one returned. The player sends nothing unasked: it learns a name when it clicks, and
/// what is in its backpack when it opens that.
pub struct TestPlayer {
    session: Session,
    wire: Box<dyn Wire>,
    /// Frames that the session has taken in, and the test has not.
    unreported: VecDeque<Vec<u8>>,
    arrival: Heard,
    pub(super) lifted: Serial,
}

impl fmt::Debug for TestPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TestPlayer").field("serial", &self.serial()).finish_non_exhaustive()
    }
}

impl TestPlayer {
    #[track_caller]
    pub(super) fn log_in(login: Login, dial: impl Fn() -> Box<dyn Wire>) -> Result<Self, Fault> {
        let login = login.model(Model::Passive).redirects(Redirects::Ignore);
        let mut session = Session::new(NOW, SocketAddr::from((Ipv4Addr::LOCALHOST, 2593)), login)?;
        let mut unreported = VecDeque::new();
        let wire = loop {
            let mut wire = dial();
            session.handle_connected(NOW);
            while is_awaiting_server(session.stage()) {
                flush(&mut session, &mut *wire);
                take_in(&mut session, &wire.read(), &mut unreported)?;
            }
            if session.stage() != Stage::GameConnection {
                break wire;
            }
        };
        let arrival = Heard::new(Vec::new(), Capabilities::MODERN);
        let mut player = Self { session, wire, unreported, arrival, lifted: Serial::NONE };
        player.arrival = match player.session.stage() {
            Stage::Playing => player.sync(),
            _ => player.report(player.unreported.len()),
        };
        Ok(player)
    }

    #[track_caller]
    pub(super) fn play(&mut self, name: &str) {
        let is_listed = std::iter::from_fn(|| self.session.poll_progress()).any(|progress| {
            matches!(progress, Progress::Characters(lobby)
                if lobby.characters().any(|listed| listed.eq_ignore_ascii_case(name)))
        });
        assert!(is_listed, "no {name} in {:?}", self.arrival.one::<CharacterList>().characters);
        self.session.play(NOW, name).expect("a listed character can be played");
        self.finish_entering();
    }

    /// Sends a creation or a choice of character from the character list, and follows it into the
    /// world.
    #[track_caller]
    pub fn enter<'a>(&mut self, choice: impl Into<ClientPacket<'a>>) -> Heard {
        self.send(choice);
        self.finish_entering()
    }

    #[track_caller]
    fn finish_entering(&mut self) -> Heard {
        let heard = self.until::<LoginComplete>().followed_by(self.sync());
        self.arrival = self.arrival.clone().followed_by(heard.clone());
        heard
    }

    /// All that it was sent while it logged in and entered the world.
    pub fn arrival(&self) -> &Heard {
        &self.arrival
    }

    /// What it knows, as of its last action or [`sync`](Self::sync).
    pub fn world(&self) -> &World {
        self.session.world()
    }

    /// Its character.
    pub fn serial(&self) -> Serial {
        self.world().player().serial()
    }

    /// Where it believes that it stands.
    pub fn position(&self) -> Point {
        self.world().position()
    }

    #[doc(hidden)]
    pub fn connection(&self) -> &ClientConnection {
        self.session.connection()
    }

    /// Sends any packet, and waits for the answer.
    #[track_caller]
    pub fn ask<'a>(&mut self, packet: impl Into<ClientPacket<'a>>) -> Heard {
        self.send(packet);
        self.sync()
    }

    /// Sends any packet, and does not wait.
    #[track_caller]
    pub fn send<'a>(&mut self, packet: impl Into<ClientPacket<'a>>) {
        let outcome = self.session.send(packet);
        self.transmit(outcome);
    }

    /// Sends any bytes, and does not wait. They need not be a packet.
    #[track_caller]
    pub fn send_bytes(&mut self, bytes: &[u8]) {
        let outcome = self.session.send_bytes(bytes);
        self.transmit(outcome);
    }

    /// Catches up with what others have done and what time has brought.
    #[track_caller]
    pub fn sync(&mut self) -> Heard {
        self.send(Ping::default());
        self.until::<Pong>().without_last()
    }

    /// Lets time pass until a packet of this type comes. It is the last of those returned.
    #[track_caller]
    pub fn until<P: ServerVariant>(&mut self) -> Heard {
        let (caps, mut checked) = (self.caps(), 0);
        let is_wanted = |frame: &Vec<u8>| {
            ServerPacket::try_parse(frame, caps).is_ok_and(|packet| P::select(&packet).is_some())
        };
        for _ in 0..MOST_READS {
            if let Some(index) = self.unreported.range(checked..).position(is_wanted) {
                return self.report(checked + index + 1);
            }
            checked = self.unreported.len();
            self.read();
        }
        panic!("no {} came", type_name::<P>())
    }

    /// Lets time pass until this is true of what the player knows.
    #[track_caller]
    pub fn until_sees(&mut self, mut is_true: impl FnMut(&World) -> bool) -> Heard {
        for _ in 0..MOST_READS {
            if is_true(self.world()) {
                return self.report(self.unreported.len());
            }
            self.read();
        }
        panic!("what was waited for never came")
    }

    /// Lets time pass until the shard closes the connection.
    #[track_caller]
    pub fn until_closed(&mut self) -> Heard {
        for _ in 0..MOST_READS {
            let bytes = self.wire.read();
            if bytes.is_empty() {
                return self.report(self.unreported.len());
            }
            // A refusal ends the session, and is among the packets.
            let _ = take_in(&mut self.session, &bytes, &mut self.unreported);
        }
        panic!("the connection stayed open")
    }

    #[track_caller]
    fn transmit(&mut self, outcome: Result<(), SendError>) {
        outcome.expect("the packet cannot be sent");
        flush(&mut self.session, &mut *self.wire);
    }

    #[track_caller]
    fn read(&mut self) {
        flush(&mut self.session, &mut *self.wire);
        if let Err(fault) = take_in(&mut self.session, &self.wire.read(), &mut self.unreported) {
            panic!("{fault}, after {:?}", self.report(self.unreported.len()));
        }
    }

    pub(super) fn nothing(&self) -> Heard {
        Heard::new(Vec::new(), self.caps())
    }

    fn report(&mut self, count: usize) -> Heard {
        Heard::new(self.unreported.drain(..count).collect(), self.caps())
    }

    fn caps(&self) -> Capabilities {
        self.connection().version().capabilities()
    }
}

fn is_awaiting_server(stage: Stage) -> bool {
    matches!(stage, Stage::ShardList | Stage::Redirect | Stage::CharacterList | Stage::World)
}

#[track_caller]
fn flush(session: &mut Session, wire: &mut dyn Wire) {
    if !session.output().is_empty() {
        wire.write(session.output());
        session.consume_output(usize::MAX);
    }
}

/// Gives the session what one read brought, and keeps the frames.
fn take_in(session: &mut Session, bytes: &[u8], kept: &mut VecDeque<Vec<u8>>) -> Result<(), Fault> {
    if bytes.is_empty() {
        return session.handle_closed();
    }
    session.handle_input_with(NOW, bytes, |incoming| {
        assert!(incoming.packet.is_ok(), "the shard sent what does not parse: {incoming:?}");
        kept.push_back(incoming.bytes.to_vec());
    })
}
