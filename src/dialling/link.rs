//! A session on a socket that never blocks.

use std::io::{ErrorKind, Read, Write};
use std::time::Instant;

use mio::event::Event;
use mio::net::TcpStream;
use mio::{Interest, Registry, Token};
use runewire_core::packet::ServerPacket;

use super::{Fault, Outbox, Session, Stage, Symptom};

/// A good size for the buffer that [`Link::handle`] reads into.
pub(crate) const READ_SIZE: usize = 1 << 16;
/// A server that leaves this much unread, beyond the system's buffers, has stopped reading.
const MOST_UNSENT: usize = 1 << 16;
const INTEREST: Interest = Interest::READABLE.add(Interest::WRITABLE);

#[derive(Debug)]
pub(crate) struct Link {
    pub(crate) session: Session,
    stream: TcpStream,
    token: Token,
}

impl Link {
    /// Starts to connect to the login server.
    pub(crate) fn dial(session: Session, registry: &Registry, token: Token) -> Result<Self, Fault> {
        Ok(Self { stream: connect(&session, registry, token)?, session, token })
    }

    /// Hangs up, and starts to connect to where the session was redirected.
    pub(crate) fn follow_redirect(&mut self, registry: &Registry) -> Result<(), Fault> {
        self.stream = connect(&self.session, registry, self.token)?;
        Ok(())
    }

    /// Reads once, and shows `on_packet` each packet and when it was read. Gives the bytes read.
    #[inline]
    pub(crate) fn handle(
        &mut self,
        event: &Event,
        registry: &Registry,
        buffer: &mut [u8],
        mut on_packet: impl FnMut(Instant, &ServerPacket<'_>, &mut Outbox),
    ) -> Result<usize, Fault> {
        if self.is_dialling() && !self.finish_dialling()? {
            return Ok(0);
        }
        if !event.is_readable() && !event.is_read_closed() && !event.is_error() {
            return Ok(0);
        }
        let length = match self.stream.read(buffer) {
            Ok(length @ 1..) => length,
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(0),
            Ok(0) | Err(_) => return Err(self.session.fault(Symptom::Closed)),
        };
        let now = Instant::now();
        self.session
            .receive(&buffer[..length], |packet, outbox| on_packet(now, packet, outbox))
            .map_err(|symptom| self.session.fault(symptom))?;
        // On Unix a short read has drained the socket, which saves a second call. Otherwise ask for
        // another event, so that a flood on one link starves no other.
        if length == buffer.len() || event.is_read_closed() || !cfg!(unix) {
            let asked = registry.reregister(&mut self.stream, self.token, INTEREST);
            asked.map_err(|_| self.session.fault(Symptom::Closed))?;
        }
        Ok(length)
    }

    /// Writes what the socket will take of the outbox.
    pub(crate) fn flush(&mut self) -> Result<(), Fault> {
        if self.is_dialling() || self.session.outbox.bytes.is_empty() {
            return Ok(());
        }
        let waiting = &mut self.session.outbox.bytes;
        // A broken socket is left for the next read to find, which may yet bring the reason.
        let written = self.stream.write(waiting).unwrap_or(0);
        waiting.drain(..written);
        match waiting.len() {
            ..MOST_UNSENT => Ok(()),
            _ => Err(self.session.fault(Symptom::Deaf)),
        }
    }

    fn is_dialling(&self) -> bool {
        matches!(self.session.stage(), Stage::LoginConnection | Stage::GameConnection)
    }

    fn finish_dialling(&mut self) -> Result<bool, Fault> {
        let was_accepted =
            |kind| matches!(kind, ErrorKind::ConnectionReset | ErrorKind::BrokenPipe);
        match self.stream.take_error().unwrap_or_else(Some) {
            Some(error) if !was_accepted(error.kind()) => {
                return Err(self.session.fault(Symptom::Unreachable(error)));
            }
            None if self.stream.peer_addr().is_err() => return Ok(false),
            _ => self.session.connected(),
        }
        Ok(true)
    }
}

fn connect(session: &Session, registry: &Registry, token: Token) -> Result<TcpStream, Fault> {
    let connecting = TcpStream::connect(session.peer()).and_then(|mut stream| {
        // Some systems refuse this on a socket that has already failed, which its event will show.
        let _ = stream.set_nodelay(true);
        registry.register(&mut stream, token, INTEREST)?;
        Ok(stream)
    });
    connecting.map_err(|error| session.fault(Symptom::Unreachable(error)))
}
