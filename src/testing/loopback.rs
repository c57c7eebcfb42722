//! A runtime with no sockets, on a virtual clock.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::sync::Arc;
use std::task::Waker;
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::service::{Closed, ConnectionId, MAX_READ, Output, Peer, Service, Transmit};
use runewire_hub::{Game, Hub, Metrics};

use super::wire::{Host, Wire};

const LOCALHOST: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
/// How far the clock runs while a player waits, before the test fails.
const PATIENCE: Duration = Duration::from_secs(1000);
/// How many turns the hub may take at one moment, before the test fails.
const MOST_TURNS: u32 = 20_000;

thread_local! {
    static LAST_METRICS: Cell<Option<Arc<Metrics>>> = Cell::default();
}

/// Takes the counts of the last hub that this thread started.
pub fn last_metrics() -> Option<Arc<Metrics>> {
    LAST_METRICS.take()
}

/// A hub of any game, as one address sees it.
pub struct Loopback<G> {
    runtime: Rc<RefCell<Runtime<G>>>,
    peer: Peer,
}

struct Runtime<G> {
    hub: Hub<G>,
    now: Instant,
    /// How long the hubs before this one ran.
    earlier: Duration,
    open: HashMap<ConnectionId, Rc<Inbox>>,
    is_blocked: bool,
    is_busy: bool,
    is_finished: bool,
}

/// What has been sent to a connection and not yet read. It outlives the connection.
#[derive(Default)]
struct Inbox {
    unread: RefCell<Vec<u8>>,
    /// `None` once it is closed, or if the hub refused it.
    id: Cell<Option<ConnectionId>>,
}

impl<G> fmt::Debug for Loopback<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loopback").field("peer", &self.peer).finish_non_exhaustive()
    }
}

impl<G: Game> Loopback<G> {
    /// Runs this hub.
    pub fn new(hub: Hub<G>) -> Self {
        let peer = Peer::new(SocketAddr::new(LOCALHOST, 50_000), SocketAddr::new(LOCALHOST, 2593));
        Self { runtime: Rc::new(RefCell::new(Runtime::new(hub))), peer }
    }

    /// The same hub, dialled at `local` from `remote`.
    pub fn seen_from(&self, remote: &str, local: &str) -> Self {
        let address = |text: &str| text.parse().expect("an address with a port");
        Self { runtime: self.runtime.clone(), peer: Peer::new(address(remote), address(local)) }
    }

    /// Works on the hub itself, then lets it do what that has made due.
    pub fn with_hub<R>(&self, action: impl FnOnce(&mut Hub<G>, Instant) -> R) -> R {
        let runtime = &mut *self.runtime.borrow_mut();
        let result = action(&mut runtime.hub, runtime.now);
        runtime.settle();
        result
    }

    /// How long the hub has run, with those that it replaced.
    pub fn elapsed(&self) -> Duration {
        let runtime = self.runtime.borrow();
        runtime.earlier + (runtime.now - Instant::START)
    }

    /// Tells the hub to stop, and runs it until it has.
    #[track_caller]
    pub fn shut_down(&self) {
        let runtime = &mut *self.runtime.borrow_mut();
        runtime.hub.handle_shutdown(runtime.now);
        runtime.wait_until(|runtime| runtime.is_finished);
    }

    /// Drops the hub without a word to it, cuts its connections, and runs this one.
    pub fn replace(&self, hub: Hub<G>) {
        let old = self.runtime.replace(Runtime { earlier: self.elapsed(), ..Runtime::new(hub) });
        old.open.values().for_each(|inbox| inbox.id.set(None));
    }

    /// Moves the clock, stopping wherever something is due.
    pub fn pass(&self, time: Duration) {
        let runtime = &mut *self.runtime.borrow_mut();
        let end = runtime.now + time;
        while let Some(due) = runtime.settle().filter(|due| *due < end) {
            runtime.now = due;
        }
        runtime.now = end;
        runtime.settle();
    }

    /// Moves the clock at once, so that every timer that is due fires at the same moment.
    pub fn leap(&self, time: Duration) {
        let runtime = &mut *self.runtime.borrow_mut();
        runtime.now += time;
        runtime.settle();
    }

    /// How many connections are open.
    pub fn connections(&self) -> usize {
        self.runtime.borrow().open.len()
    }

    /// Whether connections take no bytes, as when clients stop reading.
    pub fn set_blocked(&self, is_blocked: bool) {
        self.runtime.borrow_mut().is_blocked = is_blocked;
    }

    /// Whether input piles up without the hub being polled.
    pub fn set_busy(&self, is_busy: bool) {
        self.runtime.borrow_mut().is_busy = is_busy;
    }
}

impl<G: Game + 'static> Host for Loopback<G> {
    fn dial(&self) -> Box<dyn Wire> {
        let runtime = &mut *self.runtime.borrow_mut();
        let id = runtime.hub.handle_open(runtime.now, self.peer);
        let inbox = Rc::new(Inbox { id: Cell::new(id), ..Inbox::default() });
        runtime.open.extend(id.map(|id| (id, inbox.clone())));
        Box::new(Pipe { runtime: self.runtime.clone(), inbox })
    }
}

impl<G: Game> Runtime<G> {
    fn new(hub: Hub<G>) -> Self {
        LAST_METRICS.set(Some(hub.metrics()));
        Self {
            hub,
            now: Instant::START,
            earlier: Duration::ZERO,
            open: HashMap::new(),
            is_blocked: false,
            is_busy: false,
            is_finished: false,
        }
    }

    /// Does all that is due now, and says when more will be.
    fn settle(&mut self) -> Option<Instant> {
        let mut turns = 0;
        while !self.is_busy && !self.is_finished {
            match self.hub.poll(self.now, Waker::noop()) {
                Output::Ready(_) if self.is_blocked => {}
                Output::Ready(id) => self.transmit(id),
                Output::Abort(id) => self.close(id, Closed::ByService),
                Output::Wait(Some(due)) if due <= self.now => {
                    turns += 1;
                    assert!(
                        turns < MOST_TURNS,
                        "time cannot pass: more work is always due at once"
                    );
                }
                Output::Wait(until) => return until,
                Output::Finished => self.is_finished = true,
            }
        }
        None
    }

    fn transmit(&mut self, id: ConnectionId) {
        let mut out = [0; 4096];
        loop {
            match self.hub.poll_transmit(id, &mut out) {
                Transmit::Bytes(count) => self.open[&id].unread.borrow_mut().extend(&out[..count]),
                Transmit::Idle => return,
                Transmit::Close => return self.close(id, Closed::ByService),
            }
        }
    }

    fn close(&mut self, id: ConnectionId, why: Closed) {
        if let Some(inbox) = self.open.remove(&id) {
            inbox.id.set(None);
            self.hub.handle_closed(self.now, id, why);
        }
    }

    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let limit = self.now + PATIENCE;
        loop {
            let due = self.settle();
            if is_done(self) {
                return;
            }
            self.now = due.filter(|due| *due < limit).expect("what was waited for never came");
        }
    }
}

struct Pipe<G: Game> {
    runtime: Rc<RefCell<Runtime<G>>>,
    inbox: Rc<Inbox>,
}

impl<G: Game> Wire for Pipe<G> {
    fn write(&mut self, bytes: &[u8]) {
        let runtime = &mut *self.runtime.borrow_mut();
        for piece in bytes.chunks(MAX_READ) {
            runtime.wait_until(|it| self.inbox.id.get().is_none_or(|id| it.hub.wants_input(id)));
            let Some(id) = self.inbox.id.get() else { return };
            runtime.hub.handle_input(runtime.now, id, piece);
            runtime.settle();
        }
    }

    fn read(&mut self) -> Vec<u8> {
        let Inbox { unread, id } = &*self.inbox;
        self.runtime.borrow_mut().wait_until(|_| id.get().is_none() || !unread.borrow().is_empty());
        // The inbox keeps its capacity, so that a test can count the hub's allocations alone.
        unread.borrow_mut().split_off(0)
    }
}

impl<G: Game> Drop for Pipe<G> {
    fn drop(&mut self) {
        if let (Some(id), Ok(mut runtime)) = (self.inbox.id.get(), self.runtime.try_borrow_mut()) {
            runtime.close(id, Closed::ByPeer);
        }
    }
}
