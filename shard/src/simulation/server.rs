//! The shard under test, and the part of a runtime that drives it.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};
use std::task::Waker;
use std::time::{Duration, SystemTime};

use rand::SeedableRng;
use rand::rngs::StdRng;
use runewire_core::Instant;
use runewire_core::service::{Closed, ConnectionId, Output, Service};
use runewire_core::wire::{Facet, Point, Serial};
use runewire_hub::Hub;
use rustc_hash::FxHashSet;

use super::disk::{Disk, Settled};
use super::fault::{Check, Checked, Fault, ensure, take_panic};
use super::ledger::{Ledger, Wealth};
use crate::accounts::{self, Hasher, LocalAccounts};
use crate::builder::Surroundings;
use crate::event::{Created, Started};
use crate::store::Database;
use crate::worker::Threading;
use crate::{AccountBook, City, Config, Order, Place, Rules, Shard, World};

pub(super) const STAFF: &str = "keeper";
pub(super) const PASSWORD: &str = "tinderbox";
/// One is against the map's edge, which refuses steps, and two are just in view of each other.
pub(super) const CITIES: [(&str, Facet, Point); 3] = [
    ("Edge", Facet(0), Point::new(2, 30, 0)),
    ("Yonder", Facet(0), Point::new(19, 33, 0)),
    ("Abroad", Facet(1), Point::new(3, 31, 0)),
];

/// Adds a deliberate bug to the rules.
pub(super) type Plant = fn(&mut Rules);

/// All that outlasts a restart.
pub(super) struct Machine {
    pub(super) disk: Disk,
    accounts: Arc<LocalAccounts>,
    ledger: Arc<Mutex<Ledger>>,
    plant: Plant,
}

impl Machine {
    pub(super) fn new(seed: u64, plant: Plant) -> Self {
        let book = AccountBook::new(Database::in_memory(&accounts::FORMAT).unwrap());
        book.add_with(&mut Hasher::token(), STAFF, PASSWORD, true).unwrap();
        let accounts = Arc::new(LocalAccounts::new(book, StdRng::seed_from_u64(seed)));
        let ledger = Arc::<Mutex<Ledger>>::default();
        Self { disk: Disk::new(ledger.clone()), accounts, ledger, plant }
    }

    pub(super) fn start(&self, now: Instant, highest_seen: [Serial; 2]) -> Checked<Server> {
        let surroundings = Surroundings {
            accounts: self.accounts.clone(),
            hasher: Hasher::token(),
            store: Box::new(self.disk.clone()),
            threading: Threading::Inline,
            started: SystemTime::UNIX_EPOCH,
            lock: None,
        };
        let hub = Shard::builder(config()).rules(self.rules()).assemble(surroundings);
        let hub = hub.map_err(|why| Fault { check: Check::Durability, detail: why.to_string() })?;
        let mut server = Server {
            hub,
            now,
            sockets: BTreeMap::new(),
            highest_seen,
            settled: None,
            is_finished: false,
            wake_at: None,
            ledger: self.ledger.clone(),
            known: self.disk.lock().loaded.keys().copied().collect(),
        };
        server.poll()?;
        Ok(server)
    }

    fn rules(&self) -> Rules {
        let (mut rules, ledger) = (Rules::standard(), self.ledger.clone());
        rules.on_event::<Started>(Order::First, move |cx, _| {
            if cx.world().items().len() > 0 {
                return;
            }
            let litter = [("chest", 1), ("bag", 1), ("bag", 1), ("gold", 59_500), ("guide", 1)];
            let (_, facet, at) = CITIES[0];
            for (x, (kind, amount)) in (0..).zip(litter) {
                cx.create_item(kind, amount, Place::Ground { facet, at: Point { x, ..at } })
                    .unwrap();
            }
            ledger.lock().unwrap().wealth = Wealth::of(cx.world().items());
        });
        rules.on_event::<Created>(Order::Normal, |cx, created| {
            let spot = cx.world().spot_in_backpack(created.mobile).unwrap();
            cx.create_item("bag", 1, spot).unwrap();
        });
        Ledger::listen(&self.ledger, &mut rules);
        (self.plant)(&mut rules);
        rules
    }
}

/// Limits so low that a short run meets them.
fn config() -> Config {
    let cities = CITIES.map(|(name, facet, at)| City::new(name, facet, at)).into();
    let mut config = Config { cities, ..Config::default() };
    let (world, connections) = (&mut config.world, &mut config.connections);
    (world.container_items, world.container_depth, world.tile_items) = (9, 2, 2);
    (world.board_posts, world.board_posts_per_author, world.chat_channels) = (4, 2, 2);
    let positive = |number| NonZeroU32::new(number).unwrap();
    connections.stall_seconds = positive(8);
    connections.lobby_idle_seconds = positive(15);
    connections.world_idle_seconds = positive(15);
    connections.packet_burst = positive(60);
    connections.inbox_bytes = positive(4096);
    connections.outbox_bytes = positive(1 << 16);
    config
}

pub(super) struct Server {
    pub(super) hub: Hub<Shard>,
    pub(super) now: Instant,
    /// The open sockets, and whether each has been announced as ready.
    pub(super) sockets: BTreeMap<ConnectionId, bool>,
    /// Of the mobiles, then of the items, that any client was ever shown.
    pub(super) highest_seen: [Serial; 2],
    pub(super) settled: Option<Settled>,
    pub(super) is_finished: bool,
    wake_at: Option<Instant>,
    ledger: Arc<Mutex<Ledger>>,
    known: FxHashSet<Serial>,
}

impl Server {
    pub(super) fn world(&self) -> &World {
        self.hub.game().world()
    }

    pub(super) fn close(&mut self, id: ConnectionId, why: Closed) -> Checked {
        if self.sockets.remove(&id).is_some() {
            self.hub.handle_closed(self.now, id, why);
        }
        self.poll()
    }

    /// Lets time pass, waking the hub only when it asked to be.
    pub(super) fn wait(&mut self, time: Duration) -> Checked {
        let end = self.now + time;
        while let Some(due) = self.wake_at.filter(|due| *due <= end) {
            self.now = due;
            self.poll()?;
        }
        self.now = end;
        Ok(())
    }

    /// Lets the hub finish what an input began, then checks everything.
    pub(super) fn poll(&mut self) -> Checked {
        self.wake_at = loop {
            match self.hub.poll(self.now, Waker::noop()) {
                Output::Ready(id) => {
                    self.sockets.entry(id).and_modify(|is_ready| *is_ready = true);
                }
                Output::Abort(id) => {
                    if self.sockets.remove(&id).is_some() {
                        self.hub.handle_closed(self.now, id, Closed::ByService);
                    }
                }
                Output::Wait(until) => break until,
                Output::Finished => {
                    self.is_finished = true;
                    break None;
                }
            }
        };
        ensure!(Panic, !take_panic(), "a listener panicked");
        ensure!(Service, self.wake_at.is_none_or(|due| due > self.now), "the hub would spin");
        let world = self.hub.game().world();
        world.audit().map_err(|detail| Fault { check: Check::Placement, detail })?;
        self.ledger.lock().unwrap().check(world)?;
        if let Some(settled) = &mut self.settled {
            settled.observe(world);
        }
        self.check_serials()?;
        self.check_sessions()
    }

    fn check_serials(&mut self) -> Checked {
        let world = self.hub.game().world();
        let (mut count, mut has_new) = (0, false);
        for serial in world.serials_in_use() {
            count += 1;
            if !self.known.contains(&serial) {
                let seen = self.highest_seen[usize::from(serial.is_item())];
                ensure!(Serials, serial > seen, "{serial} is new, but a client has seen {seen}");
                has_new = true;
            }
        }
        if has_new || count != self.known.len() {
            self.known = world.serials_in_use().collect();
        }
        Ok(())
    }

    fn check_sessions(&mut self) -> Checked {
        let (shard, network) = self.hub.parts();
        let (sessions, world) = (&shard.state.sessions, &shard.state.world);
        let mut accounts = Vec::new();
        for session in sessions.iter() {
            let id = session.id;
            let is_open = self.sockets.contains_key(&id) && network.connection(id).is_some();
            ensure!(Sessions, is_open, "session {id} outlives its connection");
            let Some(serial) = session.player else { continue };
            let account = world.played(serial).account;
            ensure!(Sessions, sessions.playing(serial) == Some(id), "{serial} is played twice");
            ensure!(Sessions, !accounts.contains(&account), "{account:?} plays two characters");
            accounts.push(account);
        }
        ensure!(
            Sessions,
            accounts.len() == sessions.players().len(),
            "a character is stuck online"
        );
        for mobile in world.mobiles().filter(|mobile| sessions.playing(mobile.serial).is_none()) {
            let is_held = |place| matches!(place, Place::Held { .. });
            let holds = world.contents(mobile.serial).any(|item| is_held(item.place));
            ensure!(Placement, !holds, "{} is offline with an item in hand", mobile.serial);
        }
        Ok(())
    }
}
