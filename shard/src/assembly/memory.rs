//! Storage for tests.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::builder::Surroundings;
use crate::accounts::{self, AccountBook, Hasher, LocalAccounts};
use crate::config::WorldLimits;
use crate::database::Database;
use crate::error::Error;
use crate::kinds::Kinds;
use crate::store::{Batch, WorldStore, schema};
use crate::terrain::Terrain;
use crate::worker::Threading;
use crate::world::World;

/// Accounts and a world in memory, which outlast the shards that are
/// [opened](crate::Builder::open_in_memory) on them. Dropping such a shard is like `kill -9`.
pub struct MemoryStorage {
    accounts: Arc<LocalAccounts>,
    world: SharedDatabase,
    seed: u64,
    date: SystemTime,
}

impl fmt::Debug for MemoryStorage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MemoryStorage").field("seed", &self.seed).finish_non_exhaustive()
    }
}

impl MemoryStorage {
    /// An empty world. `staff` lists the names and passwords of the staff accounts that it starts with.
    pub fn new(seed: u64, staff: &[(&str, &str)]) -> Result<Self, Error> {
        let book = AccountBook::new(Database::in_memory(&accounts::FORMAT)?);
        for (name, password) in staff {
            book.add_with(&mut Hasher::token(), name, password, true)?;
        }
        Ok(Self {
            accounts: Arc::new(LocalAccounts::new(book, StdRng::seed_from_u64(seed))),
            world: SharedDatabase(Arc::new(Database::in_memory(&schema::FORMAT)?.into())),
            seed,
            date: SystemTime::UNIX_EPOCH,
        })
    }

    /// Sets the date at which the next shard starts. At first that is the start of 1970.
    pub fn set_date(&mut self, date: SystemTime) {
        self.date = date;
    }

    pub(super) fn surroundings(&self) -> Surroundings {
        Surroundings {
            accounts: self.accounts.clone(),
            hasher: Hasher::token(),
            store: Box::new(self.world.clone()),
            threading: Threading::Inline,
            started: self.date,
            seed: self.seed,
            lock: None,
        }
    }
}

#[derive(Clone)]
struct SharedDatabase(Arc<Mutex<Database>>);

impl SharedDatabase {
    fn lock(&self) -> MutexGuard<'_, Database> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl WorldStore for SharedDatabase {
    fn load(
        &self,
        limits: WorldLimits,
        kinds: &mut Kinds,
        terrain: &dyn Terrain,
    ) -> Result<World, Error> {
        self.lock().load(limits, kinds, terrain)
    }

    fn save(&mut self, batch: &Batch) -> Result<(), Error> {
        self.lock().save(batch)
    }
}
