use std::io::{self, ErrorKind, Read, Write};
use std::mem;
use std::net::{Shutdown, TcpStream};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use async_io::Async;
use runewire_core::service::MAX_READ;
use socket2::SockRef;

use crate::carrier::News;

/// A stream that is read only when the reactor says there is input, and written only while it
/// has room. Watching it again costs one system call, which also reports any input left over, so
/// no call is spent on finding that it would block.
pub(crate) struct Socket {
    stream: Async<TcpStream>,
    waker: Waker,
    watching_input: bool,
    /// What was written and did not fit.
    unsent: Vec<u8>,
    /// What to do once that has gone: report it, and shut the sending half.
    is_awaited: bool,
    is_ending: bool,
}

impl Socket {
    pub(crate) fn new(stream: Async<TcpStream>, waker: Waker) -> Self {
        let unsent = Vec::new();
        Self { stream, waker, watching_input: false, unsent, is_awaited: false, is_ending: false }
    }

    /// Asks to be woken once there is input.
    pub(crate) fn watch_input(&mut self) -> io::Result<()> {
        while !self.watching_input {
            self.watching_input = self.poll_readable()?.is_pending();
        }
        Ok(())
    }

    /// Acts on a wake-up: goes on with a blocked write, and reads once, which ends the watch.
    pub(crate) fn attend(&mut self, buffer: &mut [u8]) -> io::Result<News> {
        let mut news = News::default();
        if self.is_blocked() && self.poll_writable()?.is_ready() {
            let unsent = mem::take(&mut self.unsent);
            self.write(&unsent)?;
            news.is_written = !self.is_blocked() && mem::take(&mut self.is_awaited);
            if self.is_ending {
                self.end_output()?;
            }
        }
        if self.watching_input && self.poll_readable()?.is_ready() {
            self.watching_input = false;
            news.input = unless_blocked(self.stream.get_ref().read(&mut buffer[..MAX_READ]))?;
            if news.input.is_none() {
                self.watch_input()?;
            }
        }
        Ok(news)
    }

    /// Writes what fits, and keeps the rest until there is room.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.is_blocked() {
            self.unsent.extend_from_slice(bytes);
            return Ok(());
        }
        let written = unless_blocked(self.stream.get_ref().write(bytes))?.unwrap_or(0);
        self.unsent.extend_from_slice(&bytes[written..]);
        while self.is_blocked() && self.poll_writable()?.is_ready() {}
        Ok(())
    }

    /// If not, there will be news when it is.
    pub(crate) fn is_written(&mut self) -> bool {
        self.is_awaited = self.is_blocked();
        !self.is_awaited
    }

    pub(crate) fn end_output(&mut self) -> io::Result<()> {
        self.is_ending = self.is_blocked();
        if self.is_ending { Ok(()) } else { self.stream.get_ref().shutdown(Shutdown::Write) }
    }

    fn is_blocked(&self) -> bool {
        !self.unsent.is_empty()
    }

    fn poll_readable(&self) -> Poll<io::Result<()>> {
        self.stream.poll_readable(&mut Context::from_waker(&self.waker))
    }

    fn poll_writable(&self) -> Poll<io::Result<()>> {
        self.stream.poll_writable(&mut Context::from_waker(&self.waker))
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        if self.is_blocked() {
            // Or the kernel would hold a full buffer for a peer that does not read.
            _ = SockRef::from(self.stream.get_ref()).set_linger(Some(Duration::ZERO));
        }
    }
}

fn unless_blocked(result: io::Result<usize>) -> io::Result<Option<usize>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
            Ok(None)
        }
        other => other.map(Some),
    }
}
