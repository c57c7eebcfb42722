use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use rand::SeedableRng;
use rand::rngs::StdRng;
use runewire_hub::Hub;

use crate::accounts::{self, Accounts, Hasher, LocalAccounts};
use crate::address::Addresses;
use crate::data_folder::Data;
use crate::database::Database;
use crate::gate::LoginChecks;
use crate::kinds::Kinds;
use crate::listeners::Conference;
use crate::player::Onlookers;
use crate::sessions::Sessions;
use crate::shard::State;
use crate::store::{Saver, WorldStore, schema};
use crate::terrain::{OpenGround, Terrain};
use crate::worker::{Mailbox, Threading, Worker};
use crate::{AccountBook, Config, Error, Rules, Shard, event};

/// Gathers what a [`Shard`] is made of.
pub struct Builder {
    config: Config,
    rules: Rules,
    terrain: Box<dyn Terrain>,
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("config", &self.config).finish_non_exhaustive()
    }
}

/// All that a shard takes from outside: storage, threads and the date.
pub(crate) struct Surroundings {
    pub(crate) accounts: Arc<dyn Accounts>,
    pub(crate) hasher: Hasher,
    pub(crate) store: Box<dyn WorldStore>,
    pub(crate) threading: Threading,
    pub(crate) started: SystemTime,
    pub(crate) lock: Option<File>,
}

impl Builder {
    pub(crate) fn new(config: Config) -> Self {
        Self { config, rules: Rules::standard(), terrain: Box::new(OpenGround) }
    }

    /// Uses these rules in place of the standard ones.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Uses this terrain in place of open ground.
    pub fn terrain(self, terrain: impl Terrain + 'static) -> Self {
        Self { terrain: Box::new(terrain), ..self }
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
            lock: Some(lock),
        })
    }

    /// Makes a shard for tests, which keeps nothing and starts no thread. The same seed, inputs
    /// and times give the same bytes, so its keys are predictable; its password hashes are cheap.
    ///
    /// `staff` lists the names and passwords of the staff accounts that it starts with.
    pub fn in_memory(self, seed: u64, staff: &[(&str, &str)]) -> Result<Hub<Shard>, Error> {
        let (book, mut hasher) =
            (AccountBook::new(Database::in_memory(&accounts::FORMAT)?), Hasher::token());
        for (name, password) in staff {
            book.add_with(&mut hasher, name, password, true)?;
        }
        self.assemble(Surroundings {
            accounts: Arc::new(LocalAccounts::new(book, StdRng::seed_from_u64(seed))),
            hasher,
            store: Box::new(Database::in_memory(&schema::FORMAT)?),
            threading: Threading::Inline,
            started: SystemTime::UNIX_EPOCH,
            lock: None,
        })
    }

    pub(crate) fn assemble(self, surroundings: Surroundings) -> Result<Hub<Shard>, Error> {
        let Self { config, rules, terrain } = self;
        let Surroundings { accounts, hasher, store, threading, started, lock } = surroundings;
        config.check().map_err(Error::Invalid)?;
        let mut kinds = Kinds::load(&rules.item_kinds, &config.shard.item_files)?;
        let world = store.load(config.world.clone(), &mut |key, graphic| {
            kinds.for_saved(key, graphic, &*terrain)
        })?;
        let mailbox = Mailbox::default();
        let limits = config.connections.clone();
        let state = State {
            addresses: Addresses::resolve(&config.shard)?,
            gate: LoginChecks::start(accounts, hasher, &config.accounts, threading, &mailbox)
                .map_err(Error::Thread)?,
            saver: Saver::new(
                Worker::start("store", store, threading, &mailbox).map_err(Error::Thread)?,
            ),
            sessions: Sessions::default(),
            onlookers: Onlookers::default(),
            conference: Conference::default(),
            commands: rules.commands,
            calls: VecDeque::new(),
            timers: BTreeMap::new(),
            cause: None,
            is_stopped: false,
            _lock: lock,
            config,
            world,
            kinds,
            terrain,
            started,
            mailbox,
        };

        let mut hub = Hub::new(Shard { state, hooks: rules.hooks }, rules.listeners, limits);
        let (shard, network) = hub.parts();
        shard.act(network, |cx| cx.emit(event::Started {}));
        // This reserves the first serials, and finds a disk that cannot be written before anyone plays.
        shard.state.saver.save_now(&mut shard.state.world)?;
        Ok(hub)
    }
}
