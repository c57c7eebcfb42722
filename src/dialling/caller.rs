//! One link, for a tool that can wait on it.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use mio::{Events, Poll, Token};
use runewire_core::packet::ServerPacket;

use super::{Fault, Identity, Link, Milestone, Outbox, READ_SIZE, Session, Symptom};

#[derive(Debug)]
pub(crate) struct Caller {
    link: Link,
    poll: Poll,
    events: Events,
    buffer: Vec<u8>,
}

impl Caller {
    pub(crate) fn dial(server: SocketAddr, identity: Identity) -> Result<Self, Fault> {
        let session = Session::new(server, identity);
        let poll = Poll::new().map_err(|error| session.fault(Symptom::Unreachable(error)))?;
        let link = Link::dial(session, poll.registry(), Token(0))?;
        Ok(Self { link, poll, events: Events::with_capacity(1), buffer: vec![0; READ_SIZE] })
    }

    pub(crate) fn session(&mut self) -> &mut Session {
        &mut self.link.session
    }

    pub(crate) fn follow_redirect(&mut self) -> Result<(), Fault> {
        self.link.follow_redirect(self.poll.registry())
    }

    /// Sends what is waiting, and reads once if anything comes in time. Says whether anything did.
    pub(crate) fn exchange(
        &mut self,
        timeout: Duration,
        mut on_packet: impl FnMut(&ServerPacket<'_>, &mut Outbox),
    ) -> Result<bool, Fault> {
        self.link.flush()?;
        // It fails only when a signal interrupts it, and then gives no events.
        let _ = self.poll.poll(&mut self.events, Some(timeout));
        let Some(event) = self.events.iter().next() else { return Ok(false) };
        let on_packet = |_, packet: &ServerPacket<'_>, out: &mut Outbox| on_packet(packet, out);
        Ok(self.link.handle(event, self.poll.registry(), &mut self.buffer, on_packet)? > 0)
    }

    /// Waits for the login to complete its stage.
    pub(crate) fn next_milestone(
        &mut self,
        timeout: Duration,
        mut on_packet: impl FnMut(&ServerPacket<'_>, &mut Outbox),
    ) -> Result<Milestone, Fault> {
        let deadline = Instant::now() + timeout;
        loop {
            if let Some(milestone) = self.session().poll_milestone() {
                return Ok(milestone);
            }
            match deadline.checked_duration_since(Instant::now()) {
                Some(left) => self.exchange(left, &mut on_packet)?,
                None => return Err(self.session().fault(Symptom::Stalled(timeout))),
            };
        }
    }
}
