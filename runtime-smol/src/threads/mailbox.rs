//! Messages between threads, which travel in batches so that one wake-up carries many.

use std::collections::VecDeque;
use std::mem;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::Waker;

use runewire_core::service::ConnectionId;

/// Messages in order, each about a connection and each with some bytes.
pub(super) struct Messages<T> {
    queue: VecDeque<(ConnectionId, T, usize)>,
    bytes: Vec<u8>,
    /// How many of the bytes have been taken.
    taken: usize,
}

impl<T> Default for Messages<T> {
    fn default() -> Self {
        Self { queue: VecDeque::new(), bytes: Vec::new(), taken: 0 }
    }
}

impl<T> Messages<T> {
    pub(super) fn len(&self) -> usize {
        self.queue.len()
    }

    pub(super) fn push(&mut self, id: ConnectionId, message: T, bytes: &[u8]) {
        self.queue.push_back((id, message, bytes.len()));
        self.bytes.extend_from_slice(bytes);
    }

    pub(super) fn pop(&mut self) -> Option<(ConnectionId, T, &[u8])> {
        let (id, message, length) = self.queue.pop_front()?;
        self.taken += length;
        Some((id, message, &self.bytes[self.taken - length..self.taken]))
    }
}

pub(super) struct Mailbox<T>(Mutex<Contents<T>>);

struct Contents<T> {
    messages: Messages<T>,
    reader: Waker,
    is_closed: bool,
}

impl<T> Default for Mailbox<T> {
    fn default() -> Self {
        let reader = Waker::noop().clone();
        Self(Mutex::new(Contents { messages: Messages::default(), reader, is_closed: false }))
    }
}

impl<T> Mailbox<T> {
    /// Says whom to wake when there are messages.
    pub(super) fn set_reader(&self, reader: &Waker) {
        self.lock().reader.clone_from(reader);
    }

    /// Moves messages in, none of which has been popped.
    pub(super) fn post(&self, new: &mut Messages<T>) {
        if new.len() == 0 {
            return;
        }
        let mut contents = self.lock();
        let reader = (contents.messages.len() == 0).then(|| contents.reader.clone());
        contents.messages.queue.append(&mut new.queue);
        contents.messages.bytes.append(&mut new.bytes);
        // Or the reader would wake only to wait for the lock.
        drop(contents);
        reader.into_iter().for_each(Waker::wake);
    }

    /// Takes all that has been posted, in exchange for messages that have all been popped. It is
    /// false if no more will come.
    pub(super) fn take(&self, into: &mut Messages<T>) -> bool {
        into.bytes.clear();
        into.taken = 0;
        let mut contents = self.lock();
        mem::swap(&mut contents.messages, into);
        !contents.is_closed
    }

    pub(super) fn close(&self) {
        let mut contents = self.lock();
        contents.is_closed = true;
        contents.reader.wake_by_ref();
    }

    fn lock(&self) -> MutexGuard<'_, Contents<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
