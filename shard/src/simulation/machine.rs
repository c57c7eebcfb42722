//! What outlasts a restart of the shard under test: its settings, accounts and disk.

use std::num::NonZeroU32;

use runewire_core::wire::{Facet, Point};
use runewire_hub::Hub;

use super::deals::Deals;
use super::disk::Disk;
use super::fault::{Check, Checked, Fault};
use super::ledger::{Ledger, SharedLedger};
use super::{banking, game};
use crate::{City, Config, MemoryStorage, Rules, Shard};

pub(super) const STAFF: &str = "keeper";
pub(super) const PASSWORD: &str = "tinderbox";
/// One is against the map's edge, which refuses steps, and two are just in view of each other.
pub(super) const CITIES: [(&str, Facet, Point); 3] = [
    ("Edge", Facet(0), Point::new(2, 30, 0)),
    ("Yonder", Facet(0), Point::new(19, 33, 0)),
    ("Abroad", Facet(1), Point::new(3, 31, 0)),
];

/// Adds a deliberate bug to the rules.
pub(super) type PlantedBug = fn(&mut Rules);

/// All that outlasts a restart.
pub(super) struct Machine {
    pub(super) disk: Disk,
    accounts: MemoryStorage,
    pub(super) ledger: SharedLedger,
    plant: PlantedBug,
}

impl Machine {
    pub(super) fn new(seed: u64, plant: PlantedBug) -> Self {
        let accounts = MemoryStorage::new(seed, &[(STAFF, PASSWORD)]).unwrap();
        let ledger = SharedLedger::default();
        Self { disk: Disk::new(ledger.clone()), accounts, ledger, plant }
    }

    pub(super) fn boot(&self) -> Checked<Hub<Shard>> {
        let (config, rules) = (config(), self.rules());
        let prepared = self.disk.lock().prepare_start(&config, &rules);
        let shard = Shard::builder(config).rules(rules).seed(1).world_store(self.disk.clone());
        let hub = prepared.and_then(|()| shard.open_in_memory(&self.accounts));
        hub.map_err(|why| Fault { check: Check::Durability, detail: why.to_string() })
    }

    fn rules(&self) -> Rules {
        let mut rules = Rules::standard();
        game::register(&mut rules, &self.ledger);
        Ledger::listen(&mut rules, &self.ledger);
        Deals::listen(&mut rules, &self.ledger);
        banking::listen(&mut rules);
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
    // What is dropped gets its clock, but the ledger knows nothing of decay.
    world.decay_minutes = u32::MAX;
    connections.trade_delay_ms = 100;
    let positive = |number| NonZeroU32::new(number).unwrap();
    connections.stall_seconds = positive(8);
    connections.lobby_idle_seconds = positive(15);
    connections.world_idle_seconds = positive(15);
    connections.packet_burst = positive(60);
    connections.inbox_bytes = positive(4096);
    connections.outbox_bytes = positive(1 << 16);
    config
}
