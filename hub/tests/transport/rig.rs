//! One connection, between a stand-in for the runtime and one for the hub.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::Read;
use std::mem;
use std::rc::Rc;
use std::task::Waker;

use runewire_core::Instant;
use runewire_core::service::{
    Closed, ConnectionId, MAX_READ, MIN_WRITE, Output, Peer, Service, Transmit,
};

pub(crate) const ID: ConnectionId = ConnectionId::new(3, 7);
pub(crate) const NOW: Instant = Instant::START;
/// Sizes to cut input into.
pub(crate) const SPLITS: [usize; 4] = [1, 3, 17, MAX_READ];

#[derive(Default)]
pub(crate) struct Record {
    pub(crate) peers: Vec<Peer>,
    pub(crate) received: Vec<u8>,
    pub(crate) closed: Option<Closed>,
    pub(crate) paused: bool,
    pub(crate) unsent: VecDeque<u8>,
    pub(crate) closing: bool,
    announced: bool,
    stopping: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Inner(Rc<RefCell<Record>>);

impl Service for Inner {
    fn handle_open(&mut self, _: Instant, peer: Peer) -> Option<ConnectionId> {
        *self.0.borrow_mut() = Record { peers: vec![peer], ..Record::default() };
        Some(ID)
    }

    fn handle_peer(&mut self, _: Instant, _: ConnectionId, peer: Peer) {
        assert!(self.0.borrow().received.is_empty(), "the peer must be known before its input");
        self.0.borrow_mut().peers.push(peer);
    }

    fn handle_input(&mut self, _: Instant, id: ConnectionId, bytes: &[u8]) {
        assert!(id == ID && (1..=MAX_READ).contains(&bytes.len()));
        self.0.borrow_mut().received.extend(bytes);
    }

    fn handle_closed(&mut self, _: Instant, _: ConnectionId, why: Closed) {
        assert_eq!(self.0.borrow_mut().closed.replace(why), None);
    }

    fn handle_shutdown(&mut self, _: Instant) {
        self.0.borrow_mut().stopping = true;
    }

    fn wants_input(&self, _: ConnectionId) -> bool {
        !self.0.borrow().paused
    }

    fn poll_transmit(&mut self, _: ConnectionId, out: &mut [u8]) -> Transmit {
        let mut record = self.0.borrow_mut();
        match record.unsent.read(out).unwrap() {
            0 if mem::take(&mut record.closing) => Transmit::Close,
            0 => Transmit::Idle,
            len => Transmit::Bytes(len),
        }
    }

    fn poll(&mut self, _: Instant, _: &Waker) -> Output {
        let mut record = self.0.borrow_mut();
        if mem::take(&mut record.announced) {
            Output::Ready(ID)
        } else if record.stopping {
            Output::Finished
        } else {
            Output::Wait(None)
        }
    }
}

pub(crate) struct Rig<S> {
    pub(crate) service: S,
    inner: Inner,
    pub(crate) write_buffer: usize,
    ready: bool,
}

pub(crate) fn peer(remote: &str, local: &str) -> Peer {
    Peer::new(remote.parse().unwrap(), local.parse().unwrap())
}

impl<S: Service> Rig<S> {
    pub(crate) fn open(peer: Peer, wrap: impl FnOnce(Inner) -> S) -> Self {
        let inner = Inner::default();
        let mut service = wrap(inner.clone());
        assert_eq!(service.handle_open(NOW, peer), Some(ID));
        Self { service, inner, write_buffer: MIN_WRITE, ready: false }
    }

    pub(crate) fn record(&self) -> std::cell::Ref<'_, Record> {
        self.inner.0.borrow()
    }

    /// Changes what the inner service has to say, and announces it.
    pub(crate) fn act(&mut self, change: impl FnOnce(&mut Record)) {
        change(&mut self.inner.0.borrow_mut());
        self.inner.0.borrow_mut().announced = true;
        self.poll();
    }

    pub(crate) fn feed(&mut self, bytes: &[u8], split: usize) {
        for piece in bytes.chunks(split) {
            if self.record().closed.is_none() {
                self.service.handle_input(NOW, ID, piece);
                self.poll();
            }
        }
    }

    fn poll(&mut self) {
        loop {
            match self.service.poll(NOW, Waker::noop()) {
                Output::Ready(_) => self.ready = true,
                Output::Abort(id) => {
                    self.ready = false;
                    self.service.handle_closed(NOW, id, Closed::ByService);
                }
                Output::Wait(_) | Output::Finished => return,
            }
        }
    }

    /// Everything that has been announced for the wire.
    pub(crate) fn drain(&mut self) -> Vec<u8> {
        let (mut wire, mut out) = (Vec::new(), vec![0; self.write_buffer]);
        while mem::take(&mut self.ready) {
            match self.service.poll_transmit(ID, &mut out) {
                Transmit::Bytes(len) => {
                    wire.extend(&out[..len]);
                    self.ready = true;
                }
                Transmit::Idle => {}
                Transmit::Close => self.service.handle_closed(NOW, ID, Closed::ByService),
            }
        }
        wire
    }

    #[track_caller]
    pub(crate) fn assert_refused(&self, expected: &str) {
        let record = self.record();
        let Some(Closed::Refused(reason)) = record.closed else { panic!("{:?}", record.closed) };
        assert!(reason.contains(expected), "{reason}");
        assert!(record.received.is_empty());
    }
}
