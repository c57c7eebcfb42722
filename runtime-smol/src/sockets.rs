//! The sockets that one thread has.

use std::collections::VecDeque;
use std::net::TcpStream;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Wake, Waker};
use std::{io, mem};

use async_io::Async;
use runewire_core::service::{ConnectionId, Slot, Slots};

use crate::carrier::{Carrier, News};
use crate::socket::Socket;

#[derive(Default)]
pub(crate) struct Sockets {
    sockets: Slots<Vec<Slot<Socket>>>,
    woken: Woken,
    this_turn: VecDeque<ConnectionId>,
}

/// The sockets that the reactor has news for.
#[derive(Clone, Default)]
struct Woken(Arc<Mutex<VecDeque<ConnectionId>>>);

impl Woken {
    fn lock(&self) -> MutexGuard<'_, VecDeque<ConnectionId>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct SocketWaker {
    id: ConnectionId,
    woken: Woken,
    task: Waker,
}

impl Wake for SocketWaker {
    fn wake(self: Arc<Self>) {
        self.woken.lock().push_back(self.id);
        self.task.wake_by_ref();
    }
}

impl Sockets {
    pub(crate) fn socket(&mut self, id: ConnectionId) -> io::Result<&mut Socket> {
        self.sockets.get_mut(id).ok_or(io::ErrorKind::NotConnected.into())
    }
}

impl Carrier for Sockets {
    fn adopt(&mut self, id: ConnectionId, stream: Async<TcpStream>, task: &Waker) {
        let waker = SocketWaker { id, woken: self.woken.clone(), task: task.clone() };
        self.sockets.insert(id, Socket::new(stream, Arc::new(waker).into()));
    }

    fn watch_input(&mut self, id: ConnectionId) -> io::Result<()> {
        self.socket(id)?.watch_input()
    }

    fn write(&mut self, id: ConnectionId, bytes: &[u8]) -> io::Result<bool> {
        let socket = self.socket(id)?;
        socket.write(bytes).map(|()| socket.is_written())
    }

    fn is_written(&mut self, id: ConnectionId) -> bool {
        self.sockets.get_mut(id).is_none_or(Socket::is_written)
    }

    fn end_output(&mut self, id: ConnectionId) -> io::Result<()> {
        self.socket(id)?.end_output()
    }

    fn close(&mut self, id: ConnectionId) {
        self.sockets.remove(id);
    }

    fn begin_turn(&mut self) -> usize {
        // The last turn's list is empty, and its memory is used again.
        mem::swap(&mut *self.woken.lock(), &mut self.this_turn);
        self.this_turn.len()
    }

    fn next_news(&mut self, buffer: &mut [u8]) -> Option<(ConnectionId, io::Result<News>)> {
        let mut woken = std::iter::from_fn(|| self.this_turn.pop_front());
        woken.find_map(|id| Some((id, self.sockets.get_mut(id)?.attend(buffer))))
    }
}
