//! Carrying bytes between the session and its socket.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::link::Link;
use super::{Bot, Error, Interrupt};
use crate::action::Failure;
use crate::fault::FaultKind;

/// The longest that a bot waits without asking whether to stop.
pub(super) const SLICE: Duration = Duration::from_millis(100);
/// No system waits longer for a connection.
const LONGEST_DIAL: Duration = Duration::from_secs(600);

impl Bot {
    /// Sends what is waiting, and takes in what comes within `wait`.
    pub(super) fn exchange(&mut self, wait: Duration) -> Result<(), Error> {
        self.session.check()?;
        if (self.interrupt)() {
            return Err(Error::Interrupted);
        }
        if let Some(address) = self.undialled {
            return self.connect(address);
        }
        self.flush();
        let due = self.session.deadline().map_or(SLICE, |due| due - self.now());
        let Some(link) = &mut self.link else {
            return Err(Failure::Invalid("the bot has not logged in").into());
        };
        match link.read(wait.min(due).min(SLICE), &mut self.input) {
            Ok(()) => {
                self.session.handle_input_with(self.now(), &self.input, &mut self.observer)?
            }
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                return Err(self.session.fail(FaultKind::Garbled(error.to_string())).into());
            }
            Err(_) => {
                self.link = None;
                self.session.handle_closed()?;
            }
        }
        self.session.handle_time(self.now())?;
        self.flush();
        Ok(())
    }

    pub(super) fn flush(&mut self) {
        if let Some(link) = &mut self.link {
            // A broken socket is left for the next read to find, which may yet bring the reason.
            let count = link.write(SLICE, self.session.output()).unwrap_or(0);
            self.session.consume_output(count);
        }
    }

    fn connect(&mut self, address: SocketAddr) -> Result<(), Error> {
        self.link = None;
        let (url, timeout) =
            (self.endpoint.url_at(address), self.session.timeout().min(LONGEST_DIAL));
        let link = in_background(&mut self.interrupt, move || Link::open(address, url, timeout))?;
        let link = link.map_err(|error| {
            self.session.fail(match error.kind() {
                ErrorKind::TimedOut => FaultKind::Stalled(timeout),
                ErrorKind::InvalidData => FaultKind::Garbled(format!("no WebSocket: {error}")),
                kind => FaultKind::Unreachable(kind),
            })
        })?;
        (self.link, self.undialled) = (Some(link), None);
        self.session.handle_connected(self.now());
        Ok(())
    }
}

/// Resolving and connecting cannot be interrupted, so they get a thread that can be left behind.
pub(super) fn in_background<T: Send + 'static>(
    interrupt: &mut Interrupt,
    work: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> Result<io::Result<T>, Error> {
    let (sender, receiver) = mpsc::channel();
    if let Err(error) = std::thread::Builder::new().spawn(move || drop(sender.send(work()))) {
        return Ok(Err(error));
    }
    loop {
        match receiver.recv_timeout(SLICE) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) if interrupt() => return Err(Error::Interrupted),
            Err(RecvTimeoutError::Timeout) => {}
            Err(error) => return Ok(Err(io::Error::other(error))),
        }
    }
}
