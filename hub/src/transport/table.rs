use std::collections::VecDeque;
use std::fmt;

use runewire_core::service::{Closed, ConnectionId, Output};

/// The connections that a transport has a hand in. Any other costs it one empty pointer.
pub(super) struct Table<T> {
    slots: Vec<Option<Box<Entry<T>>>>,
    outputs: VecDeque<Output>,
}

struct Entry<T> {
    id: ConnectionId,
    /// The transport's state, or its reason for refusing the connection.
    state: Result<T, &'static str>,
}

impl<T> Table<T> {
    pub(super) fn new() -> Self {
        Self { slots: Vec::new(), outputs: VecDeque::new() }
    }

    pub(super) fn insert(&mut self, id: ConnectionId, state: T) {
        self.slots.resize_with(self.slots.len().max(id.slot() + 1), || None);
        self.slots[id.slot()] = Some(Box::new(Entry { id, state: Ok(state) }));
    }

    /// `None` for a connection that passes through, and `Err` for one that was refused.
    #[inline]
    pub(super) fn get(&mut self, id: ConnectionId) -> Option<&mut Result<T, &'static str>> {
        let entry = self.slots.get_mut(id.slot())?.as_mut().filter(|entry| entry.id == id)?;
        Some(&mut entry.state)
    }

    /// Lets the connection pass through from now on.
    pub(super) fn release(&mut self, id: ConnectionId) -> Option<Result<T, &'static str>> {
        Some(self.slots.get_mut(id.slot())?.take_if(|entry| entry.id == id)?.state)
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
