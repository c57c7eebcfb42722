//! A service in this process, on a virtual clock.

#![allow(dead_code, reason = "each test binary uses its own part")]

use std::cell::{RefCell, RefMut};
use std::collections::HashMap;
use std::net::SocketAddr;
use std::rc::Rc;
use std::sync::Arc;
use std::task::Waker;
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::service::{Closed, ConnectionId, MAX_READ, Output, Peer, Service, Transmit};
use runewire_hub::{Game, Hub, Metrics};
use runewire_shard::{Config, Context, Rules, Shard};

use crate::client::{Host, PASSWORD, Wire};

/// The name of the staff account.
pub(crate) const WARDEN: &str = "Warden";

/// How far the clock runs while a client waits, before the test fails.
const PATIENCE: Duration = Duration::from_secs(1000);

thread_local! {
    /// The counts of the last hub that this thread started.
    pub(crate) static LAST_METRICS: RefCell<Option<Arc<Metrics>>> = RefCell::default();
}

pub(crate) struct Realm<G = Shard> {
    runtime: Rc<RefCell<Runtime<G>>>,
    peer: Peer,
}

pub(crate) struct Runtime<G> {
    pub(crate) hub: Hub<G>,
    pub(crate) now: Instant,
    /// What has been sent to each open connection and not yet read; then the closed ones'.
    open: HashMap<ConnectionId, Vec<u8>>,
    closed: HashMap<ConnectionId, Vec<u8>>,
    /// Whether sockets take no bytes, as when clients stop reading.
    pub(crate) is_blocked: bool,
    /// Whether input piles up without the service being polled.
    pub(crate) is_busy: bool,
}

impl Realm {
    pub(crate) fn new() -> Self {
        Self::with(|_| {}, |_| {})
    }

    pub(crate) fn configured(configure: impl FnOnce(&mut Config)) -> Self {
        Self::with(configure, |_| {})
    }

    pub(crate) fn extended(extend: impl FnOnce(&mut Rules)) -> Self {
        Self::with(|_| {}, extend)
    }

    pub(crate) fn with(
        configure: impl FnOnce(&mut Config),
        extend: impl FnOnce(&mut Rules),
    ) -> Self {
        let (mut config, mut rules) = (Config::default(), Rules::standard());
        configure(&mut config);
        extend(&mut rules);
        Self::of(Shard::builder(config).rules(rules).in_memory(1, &[(WARDEN, PASSWORD)]).unwrap())
    }

    pub(crate) fn act<R>(&self, action: impl FnOnce(&mut Context<'_>) -> R) -> R {
        let mut runtime = self.runtime();
        let (shard, network) = runtime.hub.parts();
        shard.act(network, action)
    }
}

impl<G: Game> Realm<G> {
    pub(crate) fn of(hub: Hub<G>) -> Self {
        LAST_METRICS.set(Some(hub.metrics()));
        let (open, closed) = Default::default();
        let runtime =
            Runtime { hub, now: Instant::START, open, closed, is_blocked: false, is_busy: false };
        let loopback = |port| SocketAddr::from(([127, 0, 0, 1], port));
        Self {
            runtime: Rc::new(RefCell::new(runtime)),
            peer: Peer::new(loopback(50_000), loopback(2593)),
        }
    }

    /// The same service, dialled at `local` from `remote`. No socket is involved.
    pub(crate) fn seen_from(&self, remote: &str, local: &str) -> Self {
        Self {
            runtime: self.runtime.clone(),
            peer: Peer::new(remote.parse().unwrap(), local.parse().unwrap()),
        }
    }

    pub(crate) fn runtime(&self) -> RefMut<'_, Runtime<G>> {
        self.runtime.borrow_mut()
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.runtime().now - Instant::START
    }

    pub(crate) fn pass(&self, time: Duration) {
        let mut runtime = self.runtime();
        let end = runtime.now + time;
        while let Some(due) = runtime.settle().filter(|due| *due < end) {
            runtime.now = due;
        }
        runtime.now = end;
        runtime.settle();
    }

    /// Moves the clock at once, so that every timer that is due fires at the same moment.
    pub(crate) fn leap(&self, time: Duration) {
        let mut runtime = self.runtime();
        runtime.now += time;
        runtime.settle();
    }

    pub(crate) fn refusals(&self, reason: &str) -> u64 {
        self.runtime().hub.metrics().refusals().get(reason).copied().unwrap_or(0)
    }

    pub(crate) fn connections(&self) -> usize {
        self.runtime().open.len()
    }
}

impl<G: Game> Runtime<G> {
    /// Does all that is due now, and says when more will be.
    fn settle(&mut self) -> Option<Instant> {
        while !self.is_busy {
            match self.hub.poll(self.now, Waker::noop()) {
                Output::Ready(_) if self.is_blocked => {}
                Output::Ready(id) => self.transmit(id),
                Output::Abort(id) => self.close(id, Closed::ByService),
                Output::Wait(until) => return until,
                Output::Finished => break,
            }
        }
        None
    }

    fn transmit(&mut self, id: ConnectionId) {
        let mut out = [0; 4096];
        loop {
            match self.hub.poll_transmit(id, &mut out) {
                Transmit::Bytes(count) => self.open.get_mut(&id).unwrap().extend(&out[..count]),
                Transmit::Idle => return,
                Transmit::Close => return self.close(id, Closed::ByService),
            }
        }
    }

    fn close(&mut self, id: ConnectionId, why: Closed) {
        if let Some(unread) = self.open.remove(&id) {
            self.closed.insert(id, unread);
            self.hub.handle_closed(self.now, id, why);
        }
    }

    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let limit = self.now + PATIENCE;
        loop {
            let due = self.settle();
            if is_done(self) {
                return;
            }
            self.now = due.filter(|due| *due < limit).expect("the server never answered");
        }
    }
}

/// `id` is `None` if the service refused the connection.
struct Pipe<G: Game> {
    runtime: Rc<RefCell<Runtime<G>>>,
    id: Option<ConnectionId>,
}

impl<G: Game + 'static> Host for Realm<G> {
    fn dial(&self) -> Box<dyn Wire> {
        let runtime = &mut *self.runtime();
        let id = runtime.hub.handle_open(runtime.now, self.peer);
        runtime.open.extend(id.map(|id| (id, Vec::with_capacity(MAX_READ))));
        Box::new(Pipe { runtime: self.runtime.clone(), id })
    }
}

impl<G: Game> Wire for Pipe<G> {
    fn write(&mut self, bytes: &[u8]) {
        let (Some(id), runtime) = (self.id, &mut *self.runtime.borrow_mut()) else { return };
        for piece in bytes.chunks(MAX_READ) {
            runtime.wait_until(|runtime| {
                runtime.hub.wants_input(id) || !runtime.open.contains_key(&id)
            });
            runtime.hub.handle_input(runtime.now, id, piece);
            runtime.settle();
        }
    }

    fn read(&mut self) -> Vec<u8> {
        let (Some(id), runtime) = (self.id, &mut *self.runtime.borrow_mut()) else {
            return Vec::new();
        };
        runtime.wait_until(|runtime| runtime.open.get(&id).is_none_or(|unread| !unread.is_empty()));
        runtime
            .open
            .get_mut(&id)
            .or(runtime.closed.get_mut(&id))
            .map(|unread| unread.split_off(0))
            .unwrap_or_default()
    }
}

impl<G: Game> Drop for Pipe<G> {
    fn drop(&mut self) {
        if let (Some(id), Ok(mut runtime)) = (self.id, self.runtime.try_borrow_mut()) {
            runtime.close(id, Closed::ByPeer);
        }
    }
}
