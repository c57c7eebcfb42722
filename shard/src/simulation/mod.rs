//! The hub, the shard and a crowd of clients in one thread, on a virtual clock, from a seed.
//! See `docs/simulation.md`.

mod actor;
mod banking;
mod deals;
mod disk;
mod fault;
mod game;
mod holdings;
mod ledger;
mod link;
mod machine;
mod mischief;
mod planted;
mod play;
mod regressions;
mod run;
mod server;
mod tests;
mod town;
mod view;

use std::collections::BTreeMap;
use std::env;
use std::hash::DefaultHasher;
use std::sync::LazyLock;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

fn is_tracing() -> bool {
    static IS_SET: LazyLock<bool> = LazyLock::new(|| env::var_os("RUNEWIRE_SIM_TRACE").is_some());
    *IS_SET
}

/// What runs did.
#[derive(Default)]
struct Tally {
    /// A hash of all that clients received, and when.
    bytes: DefaultHasher,
    /// How often what a client knows was compared with the world.
    views: u64,
    /// Refusals by reason, restarts and deals by kind, and the server's packets by name.
    events: BTreeMap<&'static str, u64>,
}

/// The only source of chance.
struct Random(Xoshiro256PlusPlus);

impl Random {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit)
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn bits(&mut self) -> u64 {
        self.0.random()
    }

    fn millis(&mut self, limit: usize) -> Duration {
        Duration::from_millis(self.below(limit) as u64)
    }

    fn among<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        let mut choices = Vec::from_iter(choices);
        (!choices.is_empty()).then(|| choices.swap_remove(self.below(choices.len())))
    }
}
