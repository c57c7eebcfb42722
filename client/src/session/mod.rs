//! One player's conversation with a server, with no I/O.

mod acting;
mod choosing;
mod clock;
mod receiving;

use std::net::SocketAddr;
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::connection::{ClientConnection, SendError};
use runewire_core::packet::ClientPacket;

use crate::action::ActionRunner;
use crate::actor::Actor;
use crate::fault::{Fault, FaultKind, Stage};
use crate::login::{Login, Progress, Sequence};
use crate::world::{Event, World};

/// The frame buffer starts this small, so that thousands of sessions stay in the processor's cache.
const FIRST_BUFFER: usize = 1024;

/// One player: both login connections, then what it knows and does. It reads no clock, draws no
/// random number and owns no socket.
///
/// Each turn of the caller's loop does this:
///
/// 1. Answer [`poll_progress`](Self::poll_progress). On [`Progress::Dial`], connect and call
///    [`handle_connected`](Self::handle_connected), or else [`fail`](Self::fail).
/// 2. Write [`output`](Self::output) to the socket, and [`consume_output`](Self::consume_output).
/// 3. Wait for the socket, until [`deadline`](Self::deadline).
/// 4. Give what came to [`handle_input`](Self::handle_input), and call
///    [`handle_time`](Self::handle_time). If the socket has closed, call
///    [`handle_closed`](Self::handle_closed).
///
/// The first [`Fault`] ends the session, and later calls repeat it.
#[derive(Debug)]
pub struct Session {
    actor: Actor,
    sequence: Sequence,
    runner: ActionRunner,
    frames: Vec<u8>,
    fault: Option<Box<Fault>>,
    next_ping: Instant,
    /// When a ping left, if nothing at all has come since.
    unanswered_since: Option<Instant>,
}

impl Session {
    /// A session whose first progress is to dial `server`. It fails if [`Login::check`] does.
    pub fn new(now: Instant, server: SocketAddr, login: Login) -> Result<Self, Fault> {
        let (sequence, outbox) = Sequence::new(now, server, login);
        sequence.login.check().map_err(|why| sequence.fault(FaultKind::BadLogin(why)))?;
        Ok(Self {
            actor: Actor::new(now, outbox, &sequence.login),
            runner: ActionRunner::default(),
            sequence,
            frames: vec![0; FIRST_BUFFER],
            fault: None,
            next_ping: now,
            unanswered_since: None,
        })
    }

    /// What it is waiting for.
    pub fn stage(&self) -> Stage {
        self.sequence.stage
    }

    /// What the player knows.
    pub fn world(&self) -> &World {
        &self.actor.world
    }

    /// The connection, which knows the player's serial and tile and numbers its steps even when
    /// the [`Model`](crate::Model) is off.
    pub fn connection(&self) -> &ClientConnection {
        &self.actor.outbox.connection
    }

    /// The next step of the login.
    pub fn poll_progress(&mut self) -> Option<Progress> {
        self.sequence.progress.pop_front()
    }

    /// The oldest thing that has happened in the world. The last 1,024 are kept.
    pub fn poll_event(&mut self) -> Option<Event> {
        self.actor.world.poll_event()
    }

    /// The connection that [`Progress::Dial`] asked for is open.
    pub fn handle_connected(&mut self, now: Instant) {
        self.actor.now = now;
        if self.sequence.is_dialling() && self.fault.is_none() {
            self.sequence.handle_connected(now, &mut self.actor.outbox);
        }
    }

    /// The bytes that wait for the socket.
    pub fn output(&self) -> &[u8] {
        &self.actor.outbox.bytes
    }

    /// The socket has taken this many bytes of the [`output`](Self::output).
    pub fn consume_output(&mut self, count: usize) {
        self.actor.outbox.bytes.drain(..count.min(self.output().len()));
    }

    /// Sends any packet at once. The world takes note of it, as of a lift or a gump's answer.
    pub fn send<'a>(&mut self, packet: impl Into<ClientPacket<'a>>) -> Result<(), SendError> {
        let packet = packet.into();
        self.actor.try_send(packet)?;
        self.sequence.handle_sent(self.actor.now, &packet);
        Ok(())
    }

    /// Sends any bytes, encrypted if the connection is. They need not be a packet.
    pub fn send_bytes(&mut self, bytes: &[u8]) -> Result<(), SendError> {
        match ClientPacket::try_parse(bytes, self.actor.outbox.capabilities()) {
            // These must be counted, and are written back byte for byte.
            Ok(packet @ (ClientPacket::MoveRequest(_) | ClientPacket::Ping(_))) => {
                self.send(packet)
            }
            Ok(packet) => self.actor.outbox.send_frame(bytes).map(|()| {
                self.actor.handle_sent(&packet);
                self.sequence.handle_sent(self.actor.now, &packet);
            }),
            Err(_) => self.actor.outbox.send_frame(bytes),
        }
    }

    /// The connection has closed. That is a fault, unless the server has just redirected.
    pub fn handle_closed(&mut self) -> Result<(), Fault> {
        if self.sequence.is_dialling() { self.check() } else { Err(self.fail(FaultKind::Closed)) }
    }

    /// Ends the session for a reason that only the caller can see, such as
    /// [`Unreachable`](FaultKind::Unreachable).
    pub fn fail(&mut self, kind: FaultKind) -> Fault {
        Fault::clone(self.fault.get_or_insert_with(|| self.sequence.fault(kind).into()))
    }

    pub(crate) fn timeout(&self) -> Duration {
        self.sequence.login.timeout
    }

    /// Whether there are names that it has yet to ask for.
    pub(crate) fn is_inquiring(&self) -> bool {
        self.actor.next_inquiry().is_some()
    }

    pub(crate) fn forget_events_before(&mut self, count: u64) {
        self.actor.world.forget_events_before(count);
    }

    #[inline]
    pub(crate) fn check(&mut self) -> Result<(), Fault> {
        match self.fault.is_some() || self.actor.outbox.is_full() {
            true => Err(self.fail(FaultKind::Deaf)),
            false => Ok(()),
        }
    }
}
