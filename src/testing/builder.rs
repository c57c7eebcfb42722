//! What a test shard is made of.

use std::fmt;
use std::num::NonZeroU32;

use runewire_hub::Hub;
use runewire_shard::{Builder, Config, Error, MemoryStorage, Rules, Shard};
use runewire_terrain::Terrain;

use super::{PASSWORD, STAFF, TestShard};

/// Gathers what a [`TestShard`] is made of. Rules and terrain come from closures, since every
/// restart needs new ones.
#[must_use]
pub struct TestShardBuilder {
    config: Config,
    rules: Box<dyn Fn() -> Rules>,
    add_terrain: Box<dyn Fn(Builder) -> Builder>,
    seed: u64,
}

impl fmt::Debug for TestShardBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TestShardBuilder").field("config", &self.config).finish_non_exhaustive()
    }
}

impl TestShardBuilder {
    pub(super) fn new() -> Self {
        let mut config = Config::default();
        config.connections.world_idle_seconds = NonZeroU32::MAX;
        Self { config, rules: Box::new(Rules::standard), add_terrain: Box::new(|it| it), seed: 1 }
    }

    /// Uses these rules in place of the standard ones.
    pub fn rules(self, rules: impl Fn() -> Rules + 'static) -> Self {
        Self { rules: Box::new(rules), ..self }
    }

    /// Adds to the rules so far.
    pub fn extend(self, extend: impl Fn(&mut Rules) + 'static) -> Self {
        let make = self.rules;
        let rules = Box::new(move || {
            let mut rules = make();
            extend(&mut rules);
            rules
        });
        Self { rules, ..self }
    }

    /// Changes the config. It starts as the default, except that a player who is silent while time
    /// passes stays connected.
    pub fn configure(mut self, configure: impl FnOnce(&mut Config)) -> Self {
        configure(&mut self.config);
        self
    }

    /// Uses this terrain in place of open ground.
    pub fn terrain<T: Terrain + 'static>(self, terrain: impl Fn() -> T + 'static) -> Self {
        Self { add_terrain: Box::new(move |shard| shard.terrain(terrain())), ..self }
    }

    /// Seeds all that the shard draws at random. It is 1 unless set.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Starts the shard.
    #[track_caller]
    pub fn start(self) -> TestShard {
        match self.try_start() {
            Ok(shard) => shard,
            Err(error) => panic!("the shard did not start: {error}"),
        }
    }

    /// The same, for a test of what stops a shard from starting.
    pub fn try_start(self) -> Result<TestShard, Error> {
        let storage = MemoryStorage::new(self.seed, &[(STAFF, PASSWORD)])?;
        Ok(TestShard::of(self.open(&storage)?, self, storage))
    }

    pub(super) fn open(&self, storage: &MemoryStorage) -> Result<Hub<Shard>, Error> {
        let shard = Shard::builder(self.config.clone()).rules((self.rules)());
        (self.add_terrain)(shard).open_in_memory(storage)
    }
}
