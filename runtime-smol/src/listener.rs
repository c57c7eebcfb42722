use std::io::{self, ErrorKind};
use std::net::{TcpListener, TcpStream};
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use async_io::{Async, Timer};
use futures_lite::FutureExt;
use runewire_core::service::Peer;
use socket2::SockRef;

const BACK_OFF: Duration = Duration::from_millis(100);
const WARNING_INTERVAL: Duration = Duration::from_secs(10);

/// Accepts sockets, and rests whenever the system has run out of something.
#[derive(Debug)]
pub(crate) struct Listener {
    socket: Async<TcpListener>,
    /// False once the backlog was found empty, so that a turn costs no `accept` call.
    has_backlog: bool,
    resting: Option<Timer>,
    warned: Option<Instant>,
}

impl Listener {
    pub(crate) fn new(socket: TcpListener) -> io::Result<Self> {
        SockRef::from(&socket).listen(i32::MAX)?;
        Ok(Self { socket: Async::new(socket)?, has_backlog: true, resting: None, warned: None })
    }

    /// Makes one attempt, which gives `None` if it is worth trying again.
    pub(crate) fn poll_accept(
        &mut self,
        cx: &mut Context<'_>,
    ) -> Poll<Option<(Async<TcpStream>, Peer)>> {
        if let Some(timer) = &mut self.resting {
            ready!(timer.poll(cx));
            self.resting = None;
        }
        let error = match ready!(self.try_accept(cx)) {
            Ok(accepted) => return Poll::Ready(Some(accepted)),
            Err(error) => error,
        };
        match error.kind() {
            ErrorKind::WouldBlock => self.has_backlog = false,
            ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset | ErrorKind::Interrupted => {}
            _ => self.rest(&error),
        }
        Poll::Ready(None)
    }

    fn try_accept(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<(Async<TcpStream>, Peer)>> {
        if !self.has_backlog {
            ready!(self.socket.poll_readable(cx))?;
            self.has_backlog = true;
        }
        let (stream, remote) = self.socket.get_ref().accept()?;
        stream.set_nodelay(true)?;
        let peer = Peer::new(remote, stream.local_addr()?);
        Poll::Ready(Ok((Async::new(stream)?, peer)))
    }

    fn rest(&mut self, error: &io::Error) {
        if self.warned.is_none_or(|at| at.elapsed() >= WARNING_INTERVAL) {
            tracing::warn!(%error, "cannot accept connections for now");
            self.warned = Some(Instant::now());
        }
        self.resting = Some(Timer::after(BACK_OFF));
    }
}
