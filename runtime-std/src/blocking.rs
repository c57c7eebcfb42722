//! Reads and writes that block, until another thread shuts the socket down.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// On Windows a shutdown does not end a call that is blocked, so there the wait is taken in turns.
const WAITS_IN_TURNS: bool = cfg!(windows);
const TURN: Timespec = Timespec { tv_sec: 0, tv_nsec: 250_000_000 };

pub(crate) struct Blocking<'a>(pub(crate) &'a TcpStream);

impl Blocking<'_> {
    /// Sets a new socket's mode, which some systems take from the listener.
    pub(crate) fn prepare(socket: &TcpStream) -> io::Result<()> {
        socket.set_nonblocking(WAITS_IN_TURNS)
    }

    fn retry(
        &self,
        ready: PollFlags,
        mut call: impl FnMut(&TcpStream) -> io::Result<usize>,
    ) -> io::Result<usize> {
        loop {
            match call(self.0) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    poll(&mut [PollFd::new(self.0, ready)], Some(&TURN))?;
                }
                result => return result,
            }
        }
    }
}

impl Read for Blocking<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry(PollFlags::IN, |mut socket| socket.read(buffer))
    }
}

impl Write for Blocking<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(PollFlags::OUT, |mut socket| socket.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
