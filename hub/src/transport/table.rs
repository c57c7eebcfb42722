use std::collections::VecDeque;
use std::fmt;

use runewire_core::service::{Closed, ConnectionId, Output, Slot, Slots};

/// A transport's state for a connection, or its reason for refusing it.
type Entry<T> = Result<T, &'static str>;

/// The connections that a transport has a hand in. Any other costs it one empty slot.
pub(super) struct Table<T> {
    slots: Slots<Vec<Slot<Box<Entry<T>>>>>,
    outputs: VecDeque<Output>,
}

impl<T> Table<T> {
    pub(super) fn new() -> Self {
        Self { slots: Slots::default(), outputs: VecDeque::new() }
    }

    pub(super) fn insert(&mut self, id: ConnectionId, state: T) {
        self.slots.insert(id, Box::new(Ok(state)));
    }

    /// `None` for a connection that passes through, and `Err` for one that was refused.
    #[inline]
    pub(super) fn get(&mut self, id: ConnectionId) -> Option<&mut Entry<T>> {
        self.slots.get_mut(id).map(Box::as_mut)
    }

    /// The state of a connection that neither passes through nor was refused.
    #[inline]
    pub(super) fn peek(&self, id: ConnectionId) -> Option<&T> {
        self.slots.get(id)?.as_ref().as_ref().ok()
    }

    /// Lets the connection pass through from now on.
    pub(super) fn release(&mut self, id: ConnectionId) -> Option<Entry<T>> {
        self.slots.remove(id).map(|entry| *entry)
    }

    pub(super) fn refuse(&mut self, id: ConnectionId, reason: &'static str) {
        if let Some(state) = self.get(id) {
            *state = Err(reason);
            self.outputs.push_back(Output::Abort(id));
        }
    }

    pub(super) fn announce(&mut self, id: ConnectionId) {
        self.outputs.push_back(Output::Ready(id));
    }

    #[inline]
    pub(super) fn next_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// Forgets a connection, and gives the reason to pass inward.
    pub(super) fn close(&mut self, id: ConnectionId, why: Closed) -> Closed {
        self.outputs.retain(|output| ![Output::Ready(id), Output::Abort(id)].contains(output));
        self.release(id).and_then(Result::err).map_or(why, Closed::Refused)
    }
}

impl<T> fmt::Debug for Table<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Buffered input is nobody's business.
        f.debug_struct("Table").finish_non_exhaustive()
    }
}
