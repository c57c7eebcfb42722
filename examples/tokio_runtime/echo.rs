//! A small service, which sends every byte back.

use std::collections::{HashMap, VecDeque};
use std::io::Read;
use std::task::Waker;

use runewire_core::Instant;
use runewire_core::service::{Closed, ConnectionId, Output, Peer, Service, Transmit};

#[derive(Default)]
pub(crate) struct Echo {
    unsent: HashMap<ConnectionId, VecDeque<u8>>,
    ready: Vec<ConnectionId>,
    waker: Option<Waker>,
    stopping: bool,
}

impl Service for Echo {
    fn handle_open(&mut self, _: Instant, _: Peer) -> Option<ConnectionId> {
        let mut ids = (0..1000).map(|slot| ConnectionId::new(slot, 0));
        let id = ids.find(|id| !self.unsent.contains_key(id))?;
        self.unsent.insert(id, VecDeque::new());
        Some(id)
    }

    fn handle_peer(&mut self, _: Instant, _: ConnectionId, _: Peer) {}

    fn handle_input(&mut self, _: Instant, id: ConnectionId, bytes: &[u8]) {
        self.unsent.entry(id).or_default().extend(bytes);
        self.ready.push(id);
    }

    fn handle_closed(&mut self, _: Instant, id: ConnectionId, _: Closed) {
        self.unsent.remove(&id);
    }

    fn handle_shutdown(&mut self, _: Instant) {
        self.stopping = true;
    }

    fn wants_input(&self, id: ConnectionId) -> bool {
        self.unsent.get(&id).is_some_and(VecDeque::is_empty)
    }

    fn poll_transmit(&mut self, id: ConnectionId, out: &mut [u8]) -> Transmit {
        match self.unsent.get_mut(&id).map(|unsent| unsent.read(out)) {
            Some(Ok(len @ 1..)) => {
                // It may want input again, which only a poll can announce.
                self.ready.push(id);
                self.waker.iter().for_each(Waker::wake_by_ref);
                Transmit::Bytes(len)
            }
            _ => Transmit::Idle,
        }
    }

    fn poll(&mut self, _: Instant, waker: &Waker) -> Output {
        self.waker = Some(waker.clone());
        match self.ready.pop() {
            Some(id) => Output::Ready(id),
            None if self.stopping => Output::Finished,
            None => Output::Wait(None),
        }
    }
}
