use std::io::{self, ErrorKind, Read, Write};
use std::mem;
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

use async_io::Async;
use runewire_core::service::ConnectionId;
use socket2::SockRef;

/// The connections that the reactor has news for.
#[derive(Clone, Default)]
pub(crate) struct ReadyList(Arc<Mutex<Vec<ConnectionId>>>);

impl ReadyList {
    /// A waker that lists `id` here and then wakes `task`.
    pub(crate) fn waker(&self, id: ConnectionId, task: &Waker) -> Waker {
        Arc::new(SocketWaker { id, woken: self.clone(), task: task.clone() }).into()
    }

    /// Takes the list, in exchange for an empty one whose memory is used again.
    pub(crate) fn swap(&self, empty: &mut Vec<ConnectionId>) {
        mem::swap(&mut *self.lock(), empty);
    }

    fn lock(&self) -> MutexGuard<'_, Vec<ConnectionId>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct SocketWaker {
    id: ConnectionId,
    woken: ReadyList,
    task: Waker,
}

impl Wake for SocketWaker {
    fn wake(self: Arc<Self>) {
        self.woken.lock().push(self.id);
        self.task.wake_by_ref();
    }
}

/// A stream that is read only when the reactor says there is input, and written only while it
/// has room. Watching it again costs one system call, which also reports any input left over, so
/// no call is spent on finding that it would block.
pub(crate) struct Socket {
    stream: Async<TcpStream>,
    waker: Waker,
    watching_input: bool,
    /// The end of a write that did not fit.
    unsent: Vec<u8>,
}

impl Socket {
    pub(crate) fn new(stream: Async<TcpStream>, waker: Waker) -> Self {
        Self { stream, waker, watching_input: false, unsent: Vec::new() }
    }

    /// Asks to be woken once there is input.
    pub(crate) fn watch_input(&mut self) -> io::Result<()> {
        while !self.watching_input {
            self.watching_input = self.poll_readable()?.is_pending();
        }
        Ok(())
    }

    /// Whether the input being watched for has come, which ends the watch.
    pub(crate) fn has_input(&mut self) -> io::Result<bool> {
        let arrived = self.watching_input && self.poll_readable()?.is_ready();
        self.watching_input &= !arrived;
        Ok(arrived)
    }

    fn poll_readable(&self) -> Poll<io::Result<()>> {
        self.stream.poll_readable(&mut Context::from_waker(&self.waker))
    }

    /// Reads once. `None` means that there was nothing after all.
    pub(crate) fn read(&self, buffer: &mut [u8]) -> io::Result<Option<usize>> {
        unless_blocked(self.stream.get_ref().read(buffer))
    }

    pub(crate) fn is_blocked(&self) -> bool {
        !self.unsent.is_empty()
    }

    /// Writes what fits, and keeps the rest for [`resume_write`](Self::resume_write).
    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let written = unless_blocked(self.stream.get_ref().write(bytes))?.unwrap_or(0);
        self.unsent.extend_from_slice(&bytes[written..]);
        while self.is_blocked() && self.poll_writable()?.is_ready() {}
        Ok(())
    }

    /// Goes on with a blocked write if there is room now.
    pub(crate) fn resume_write(&mut self) -> io::Result<()> {
        if self.is_blocked() && self.poll_writable()?.is_ready() {
            let unsent = mem::take(&mut self.unsent);
            self.write(&unsent)?;
        }
        Ok(())
    }

    fn poll_writable(&self) -> Poll<io::Result<()>> {
        self.stream.poll_writable(&mut Context::from_waker(&self.waker))
    }

    pub(crate) fn end_output(&self) -> io::Result<()> {
        self.stream.get_ref().shutdown(Shutdown::Write)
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
