use std::fmt;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use runewire_hub::Hub;

use super::MemoryStorage;
use crate::accounts::{Accounts, Hasher, LocalAccounts};
use crate::address::Addresses;
use crate::api::{LoginChecks, Parts, Rules, Shard};
use crate::config::Config;
use crate::data_folder::Data;
use crate::error::Error;
use crate::event::Started;
use crate::kinds::Kinds;
use crate::store::{Saver, WorldStore};
use crate::terrain::{OpenGround, Terrain};
use crate::worker::{Mailbox, Threading};

/// Gathers what a [`Shard`] is made of.
pub struct Builder {
    config: Config,
    rules: Rules,
    terrain: Box<dyn Terrain>,
    seed: Option<u64>,
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("config", &self.config).finish_non_exhaustive()
    }
}

/// All that a shard takes from outside: storage, threads, the date and chance.
pub(crate) struct Surroundings {
    pub(crate) accounts: Arc<dyn Accounts>,
    pub(crate) hasher: Hasher,
    pub(crate) store: Box<dyn WorldStore>,
    pub(crate) threading: Threading,
    pub(crate) started: SystemTime,
    pub(crate) seed: u64,
    pub(crate) lock: Option<File>,
}

impl Shard {
    /// Starts building a shard, with the standard rules on open ground.
    pub fn builder(config: Config) -> Builder {
        Builder { config, rules: Rules::standard(), terrain: Box::new(OpenGround), seed: None }
    }
}

impl Builder {
    /// Uses these rules in place of the standard ones.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Uses this terrain in place of open ground.
    pub fn terrain(self, terrain: impl Terrain + 'static) -> Self {
        Self { terrain: Box::new(terrain), ..self }
    }

    /// Starts its [source of chance](crate::Context::random) from this seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Loads the shard that is kept in the folder `data`, which is created if need be.
    pub fn open(self, data: impl AsRef<Path>) -> Result<Hub<Shard>, Error> {
        let Data { accounts, world, lock } = Data::open(data.as_ref())?;
        self.assemble(Surroundings {
            accounts: Arc::new(LocalAccounts::new(accounts, rand::make_rng())),
            hasher: Hasher::full_strength(),
            store: Box::new(world),
            threading: Threading::Threads,
            started: SystemTime::now(),
            seed: rand::random(),
            lock: Some(lock),
        })
    }

    /// Makes a shard for tests, which keeps nothing and starts no thread. The same seed, inputs
    /// and times give the same bytes, so its keys are predictable; its password hashes are cheap.
    ///
    /// `staff` lists the names and passwords of the staff accounts that it starts with.
    pub fn in_memory(self, seed: u64, staff: &[(&str, &str)]) -> Result<Hub<Shard>, Error> {
        self.open_in_memory(&MemoryStorage::new(seed, staff)?)
    }

    /// The same, on storage that keeps what was saved for the next shard.
    pub fn open_in_memory(self, storage: &MemoryStorage) -> Result<Hub<Shard>, Error> {
        self.assemble(storage.surroundings())
    }

    pub(crate) fn assemble(self, surroundings: Surroundings) -> Result<Hub<Shard>, Error> {
        let Self { config, rules, terrain, seed: chosen_seed } = self;
        let Surroundings { accounts, hasher, store, threading, started, seed, lock } = surroundings;
        config.check().map_err(Error::Invalid)?;
        let mut kinds = Kinds::load(&rules.kinds, &config.shard, &rules.behaviours(), &*terrain)?;
        let world = store.load(config.world.clone(), &mut kinds, &*terrain)?;
        let mailbox = Mailbox::default();
        let parts = Parts {
            addresses: Addresses::resolve(&config.shard)?,
            logins: LoginChecks::start(accounts, hasher, &config.accounts, threading, &mailbox)
                .map_err(Error::Thread)?,
            saver: Saver::start(store, threading).map_err(Error::Thread)?,
            seed: chosen_seed.unwrap_or(seed),
            config,
            world,
            kinds,
            terrain,
            mailbox,
            threading,
            started,
            lock,
        };

        let mut hub = Shard::in_hub(rules, parts);
        let (shard, network) = hub.parts();
        shard.act(network, |cx| {
            cx.emit(Started {});
            cx.empty_all_cursors();
        });
        // This reserves the first serials, and finds a disk that cannot be written before anyone plays.
        shard.act(network, |cx| cx.save_now())?;
        Ok(hub)
    }
}
