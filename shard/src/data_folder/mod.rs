//! What concerns the accounts and the world together: opening, backing up and restoring them.

mod backup;

use std::fs::File;
use std::path::Path;

pub use backup::{back_up, restore};
#[cfg(feature = "postgres")]
pub(crate) use backup::{empty, place_for_replaced};

use crate::accounts::{self, AccountBook, AccountFile, Cost};
use crate::database::{DataFolder, Database};
use crate::error::Error;
use crate::ids::AccountId;
use crate::store::{check_loads, last_owner, schema};

/// A file that is there while a restore has the databases half replaced.
const RESTORING: &str = "restore.unfinished";

/// All that a server keeps in its folder.
pub(crate) struct Data {
    pub(crate) accounts: AccountFile,
    pub(crate) world: Database,
    pub(crate) lock: File,
}

impl Data {
    /// Opens or creates the data. Neither database is written to unless both are sound.
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let folder = complete(DataFolder::create(path)?)?;
        let lock = folder.lock()?;
        let last = folder.inspect(&schema::FORMAT)?.map(|mut world| {
            world.check_before_change(&schema::FORMAT, |world| check_loads(world))?;
            world.with(last_owner)
        });
        let last = last.transpose()?;
        let accounts = AccountFile::new(open_accounts(&folder)?);
        match last {
            Some(last) => accounts.reserve_through(last)?,
            None => {
                tracing::info!(folder = %path.display(), "no world is saved here; starting a new one")
            }
        }
        Ok(Self { accounts, world: folder.open_inspected(&schema::FORMAT)?, lock })
    }
}

impl AccountBook {
    /// Opens the accounts in `data`, creating the folder and the file if need be.
    pub fn open(data: impl AsRef<Path>) -> Result<Self, Error> {
        Self::in_folder(complete(DataFolder::create(data.as_ref())?)?)
    }

    /// Opens the accounts in `data`, which must exist.
    pub fn open_existing(data: impl AsRef<Path>) -> Result<Self, Error> {
        Self::in_folder(existing(data.as_ref())?)
    }

    fn in_folder(folder: DataFolder) -> Result<Self, Error> {
        // A world that cannot be read is the server's to refuse, and must not block the accounts.
        let last_owner = |folder: &DataFolder| last_owner_in(folder).ok().flatten();
        let file = AccountFile::new(open_accounts(&folder)?).beside_world(folder, last_owner);
        Ok(Self::new(file, Cost::Full))
    }
}

fn open_accounts(folder: &DataFolder) -> Result<Database, Error> {
    folder.inspect(&accounts::FORMAT)?;
    folder.open_inspected(&accounts::FORMAT)
}

/// The highest account that has a character, if there is a world.
fn last_owner_in(folder: &DataFolder) -> Result<Option<AccountId>, Error> {
    folder.inspect(&schema::FORMAT)?.map(|world| world.with(last_owner)).transpose()
}

pub(crate) fn existing(path: &Path) -> Result<DataFolder, Error> {
    let folder = complete(DataFolder::at(path))?;
    match folder.has(&accounts::FORMAT) {
        true => Ok(folder),
        false => Err(Error::file(path)("there is no Runewire data in this folder")),
    }
}

/// Refuses a folder that holds only part of a shard.
fn complete(folder: DataFolder) -> Result<DataFolder, Error> {
    if folder.path().join(RESTORING).exists() {
        return Err(Error::file(folder.path())("a restore did not finish here; run it again"));
    }
    // New accounts would take the old ones' numbers, and with them their characters.
    if folder.has(&schema::FORMAT) && !folder.has(&accounts::FORMAT) {
        let fault = format!("its {} is missing", accounts::FORMAT.file);
        return Err(Error::damaged(folder.path(), fault));
    }
    Ok(folder)
}
