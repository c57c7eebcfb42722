use std::fmt;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use runewire_hub::Hub;

use super::MemoryStorage;
use crate::accounts::{AccountBook, Accounts, Cost, Hashers};
use crate::address::{Addresses, Redirects};
use crate::admission::Authenticator;
use crate::api::{LoginChecks, Parts, Rules, Shard};
use crate::config::Config;
use crate::data_folder::Data;
use crate::directory::{Keys, LocalDirectory};
use crate::error::Error;
use crate::health::Health;
use crate::kinds::Kinds;
use crate::store::{self, Nowhere, Saver, WorldStore};
use crate::terrain::{OpenGround, Terrain};
use crate::worker::{Mailbox, Threading};

/// Gathers what a [`Shard`] is made of.
pub struct Builder {
    pub(super) config: Config,
    rules: Rules,
    terrain: Box<dyn Terrain>,
    seed: Option<u64>,
    defers_first_save: bool,
    pub(super) store: Option<Box<dyn WorldStore>>,
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("config", &self.config).finish_non_exhaustive()
    }
}

/// All that a shard takes from outside: storage, threads, the date and chance.
pub(crate) struct Surroundings {
    pub(crate) accounts: Arc<dyn Accounts>,
    pub(crate) keys: Arc<Keys>,
    pub(crate) cost: Cost,
    /// `None` for a process that starts with no world.
    pub(crate) store: Option<Box<dyn WorldStore>>,
    pub(crate) health: Arc<Health>,
    pub(crate) threading: Threading,
    pub(crate) started: SystemTime,
    pub(crate) seed: u64,
    pub(crate) lock: Option<File>,
}

impl Shard {
    /// Starts building a shard, with the standard rules on open ground.
    pub fn builder(config: Config) -> Builder {
        Builder {
            config,
            rules: Rules::standard(),
            terrain: Box::new(OpenGround),
            seed: None,
            store: None,
            defers_first_save: false,
        }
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

    /// Keeps the world in this store, in place of a data folder or memory.
    pub fn world_store(self, store: impl WorldStore + 'static) -> Self {
        Self { store: Some(Box::new(store)), ..self }
    }

    /// For a tool that has no clients: nothing is written until the hub is polled, so dropping it
    /// changes nothing. The shard is not listed, and admits no player.
    pub fn defer_first_save(self) -> Self {
        Self { defers_first_save: true, ..self }
    }

    /// Loads the shard that is kept in the folder `data`, which is created if need be.
    pub fn open(self, data: impl AsRef<Path>) -> Result<Hub<Shard>, Error> {
        let Data { accounts, world, lock } = Data::open(data.as_ref())?;
        self.assemble(Surroundings {
            accounts: Arc::new(AccountBook::new(accounts, Cost::Full)),
            keys: Arc::new(Keys::new(Arc::new(LocalDirectory::default()), rand::make_rng())),
            cost: Cost::Full,
            store: Some(Box::new(world)),
            health: Arc::default(),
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
        let Self {
            config,
            mut rules,
            terrain,
            seed: chosen_seed,
            store: own_store,
            defers_first_save,
        } = self;
        let Surroundings { accounts, keys, cost, store, health, threading, started, seed, lock } =
            surroundings;
        config.check().map_err(Error::Invalid)?;
        let mut kinds = Kinds::load(&rules.kinds, &config.shard, &rules.behaviours(), &*terrain)?;
        let authenticator = Authenticator {
            is_remote: rules.accounts.is_some() || keys.directory.is_shared(),
            accounts: rules.accounts.take().unwrap_or(accounts),
            keys,
            hashers: Hashers::new(cost),
            shard: config.shard.name.clone(),
            config: config.accounts.clone(),
        };
        let mailbox = Mailbox::default();
        let parts = Parts {
            world: store::load(&mut Nowhere, config.world.clone(), &mut kinds, &*terrain)?,
            redirects: Redirects::new(Addresses::resolve(&config.shard)?),
            logins: LoginChecks::start(authenticator, threading, &mailbox)
                .map_err(Error::Thread)?,
            saver: Saver::start(health.clone(), threading).map_err(Error::Thread)?,
            seed: chosen_seed.unwrap_or(seed),
            config,
            kinds,
            terrain,
            health,
            mailbox,
            threading,
            started,
            lock,
        };

        let mut hub = Shard::in_hub(rules, parts);
        if let Some(store) = own_store.or(store) {
            let (shard, network) = hub.parts();
            shard.act(network, |cx| cx.load_world(store))?;
            if !defers_first_save {
                shard.act(network, |cx| cx.open_world())?;
            }
        }
        Ok(hub)
    }
}
