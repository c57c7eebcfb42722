//! A store that can fail and outlives its servers, and what it must have kept of one.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard};

use super::fault::{Checked, ensure};
use super::ledger::{Ledger, SharedLedger};
use crate::database::Database;
use crate::kinds::Kinds;
use crate::store::{Batch, Table, TakeRow, WorldStore, load, schema};
use crate::terrain::OpenGround;
use crate::world::audit::{RowKey, Rows};
use crate::{Config, Error, Rules, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Health {
    Sound,
    FailsBeforeCommit,
    FailsAfterCommit,
    /// Drops each batch and reports success, which only a planted bug does.
    Lies,
}

#[derive(Clone)]
pub(super) struct Disk(Arc<Mutex<DiskContents>>);

pub(super) struct DiskContents {
    database: Database,
    pub(super) health: Health,
    pub(super) failures: u64,
    ledger: SharedLedger,
    saved_ledger: Ledger,
    /// What the last start found, before any listener ran.
    pub(super) loaded: Rows,
}

impl Disk {
    pub(super) fn new(ledger: SharedLedger) -> Self {
        Self(Arc::new(Mutex::new(DiskContents {
            database: Database::in_memory(&schema::FORMAT).unwrap(),
            health: Health::Sound,
            failures: 0,
            ledger,
            saved_ledger: Ledger::default(),
            loaded: Rows::new(),
        })))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, DiskContents> {
        self.0.lock().unwrap()
    }
}

impl DiskContents {
    /// Notes what a start will find, and takes the ledger back to that.
    pub(super) fn prepare_start(&mut self, config: &Config, rules: &Rules) -> Result<(), Error> {
        let mut kinds = Kinds::load(&rules.kinds, &config.shard, &rules.behaviours(), &OpenGround)?;
        self.loaded =
            load(&mut self.database, config.world.clone(), &mut kinds, &OpenGround)?.rows();
        self.ledger.lock().clone_from(&self.saved_ledger);
        Ok(())
    }
}

impl WorldStore for Disk {
    fn read(&mut self, table: Table, take: &mut TakeRow<'_>) -> Result<(), Error> {
        self.lock().database.read(table, take)
    }

    fn write(&mut self, batch: &Batch) -> Result<(), Error> {
        let disk = &mut *self.lock();
        if matches!(disk.health, Health::Sound | Health::FailsAfterCommit) {
            disk.database.write(batch)?;
            disk.saved_ledger.clone_from(&disk.ledger.lock());
        }
        if matches!(disk.health, Health::Sound | Health::Lies) {
            return Ok(());
        }
        disk.failures += 1;
        Err(Error::Invalid("the simulated disk is full".into()))
    }
}

/// All that has not changed since some moment, and so must be found again after a restart.
pub(super) struct Settled {
    unchanged: Rows,
    existed: BTreeSet<RowKey>,
}

impl Settled {
    pub(super) fn from_now(world: &World) -> Self {
        Self { unchanged: world.rows(), existed: world.rows().into_keys().collect() }
    }

    pub(super) fn observe(&mut self, world: &World) {
        let rows = world.rows();
        self.unchanged.retain(|serial, row| rows.get(serial) == Some(row));
        self.existed.extend(rows.into_keys());
    }

    pub(super) fn check(&self, loaded: &Rows) -> Checked {
        for (serial, row) in &self.unchanged {
            let found = loaded.get(serial);
            ensure!(Durability, found == Some(row), "{row:?} came back as {found:?}");
        }
        for (serial, row) in loaded {
            ensure!(Durability, self.existed.contains(serial), "{row:?} was gone, and is back");
        }
        Ok(())
    }
}
