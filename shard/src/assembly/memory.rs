//! Storage for tests.

use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::builder::Surroundings;
use crate::accounts::{self, AccountBook, AccountFile, Cost};
use crate::database::Database;
use crate::directory::{Keys, LocalDirectory};
use crate::error::Error;
use crate::store::{Batch, Table, TakeRow, WorldStore, schema};
use crate::worker::{Threading, lock};

/// Accounts and a world in memory, which outlast the shards that are
/// [opened](crate::Builder::open_in_memory) on them. Dropping such a shard is like `kill -9`.
pub struct MemoryStorage {
    accounts: Arc<AccountBook>,
    keys: Arc<Keys>,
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
        let file = AccountFile::new(Database::in_memory(&accounts::FORMAT)?);
        let book = AccountBook::new(file, Cost::Token);
        for (name, password) in staff {
            book.add(name, password, true)?;
        }
        Ok(Self {
            accounts: Arc::new(book),
            keys: Arc::new(Keys::new(
                Arc::new(LocalDirectory::default()),
                StdRng::seed_from_u64(seed),
            )),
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
            keys: self.keys.clone(),
            cost: Cost::Token,
            store: Some(Box::new(self.world.clone())),
            health: Arc::default(),
            threading: Threading::Inline,
            started: self.date,
            seed: self.seed,
            lock: None,
        }
    }
}

#[derive(Clone)]
struct SharedDatabase(Arc<Mutex<Database>>);

impl WorldStore for SharedDatabase {
    fn read(&mut self, table: Table, take: &mut TakeRow<'_>) -> Result<(), Error> {
        lock(&self.0).read(table, take)
    }

    fn write(&mut self, batch: &Batch) -> Result<(), Error> {
        lock(&self.0).write(batch)
    }
}
