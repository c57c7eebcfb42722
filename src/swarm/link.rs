//! A session on a socket that never blocks.

use std::io::{self, ErrorKind, Read, Write};
use std::net::SocketAddr;

use mio::event::Event;
use mio::net::TcpStream;
use mio::{Interest, Registry, Token};
use runewire_client::{Fault, FaultKind, Session, Stage};

use super::clock::Clock;

const INTEREST: Interest = Interest::READABLE.add(Interest::WRITABLE);

#[derive(Debug)]
pub(super) struct Link {
    pub(super) session: Session,
    stream: Option<TcpStream>,
}

impl Link {
    pub(super) fn new(session: Session) -> Self {
        Self { session, stream: None }
    }

    /// Hangs up, and starts to connect.
    pub(super) fn dial(
        &mut self,
        address: SocketAddr,
        registry: &Registry,
        token: Token,
    ) -> Result<(), Fault> {
        let connecting = TcpStream::connect(address).and_then(|mut stream| {
            // Some systems refuse this on a socket that has already failed, which its event will show.
            let _ = stream.set_nodelay(true);
            registry.register(&mut stream, token, INTEREST).map(|()| stream)
        });
        self.stream = Some(connecting.map_err(|error| self.unreachable(&error))?);
        Ok(())
    }

    /// Reads once, and gives what came, which may be nothing.
    #[inline]
    pub(super) fn read<'b>(
        &mut self,
        event: &Event,
        registry: &Registry,
        clock: Clock,
        buffer: &'b mut [u8],
    ) -> Result<&'b [u8], Fault> {
        let has_news = event.is_readable() || event.is_read_closed() || event.is_error();
        if self.is_dialling() && !self.finish_dialling(clock)? || !has_news {
            return Ok(&[]);
        }
        let Some(stream) = &mut self.stream else { return Ok(&[]) };
        let length = match stream.read(buffer) {
            Ok(length @ 1..) => length,
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(&[]),
            Ok(0) | Err(_) => return Err(self.session.fail(FaultKind::Closed)),
        };
        // On Unix a short read has drained the socket, which saves a second call. Otherwise ask for
        // another event, so that a flood on one link starves no other.
        if length == buffer.len() || event.is_read_closed() || !cfg!(unix) {
            let asked = registry.reregister(stream, event.token(), INTEREST);
            asked.map_err(|_| self.session.fail(FaultKind::Closed))?;
        }
        Ok(&buffer[..length])
    }

    /// Writes what the socket will take of the session's output.
    #[inline]
    pub(super) fn flush(&mut self) {
        if let Some(stream) = self.stream.as_mut().filter(|_| !self.session.output().is_empty()) {
            // A broken socket is left for the next read to find, which may yet bring the reason.
            let written = stream.write(self.session.output()).unwrap_or(0);
            self.session.consume_output(written);
        }
    }

    fn is_dialling(&self) -> bool {
        matches!(self.session.stage(), Stage::LoginConnection | Stage::GameConnection)
    }

    fn finish_dialling(&mut self, clock: Clock) -> Result<bool, Fault> {
        let Some(stream) = &self.stream else { return Ok(false) };
        let was_accepted =
            |kind| matches!(kind, ErrorKind::ConnectionReset | ErrorKind::BrokenPipe);
        match stream.take_error().unwrap_or_else(Some) {
            Some(error) if !was_accepted(error.kind()) => return Err(self.unreachable(&error)),
            None if stream.peer_addr().is_err() => return Ok(false),
            _ => self.session.handle_connected(clock.now()),
        }
        Ok(true)
    }

    fn unreachable(&mut self, error: &io::Error) -> Fault {
        self.session.fail(FaultKind::Unreachable(error.kind()))
    }
}
