//! SQLite files, whatever they hold: checking, migrating and copying them.

mod copy;
mod folder;
mod log;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior};

pub(crate) use copy::{PartialCopy, sync_folder};
pub(crate) use folder::DataFolder;

use crate::error::Error;

/// How long to wait for another process, such as `runewire account`, to finish a write.
const PATIENCE: Duration = Duration::from_secs(5);

/// One kind of database file.
#[derive(Debug)]
pub(crate) struct Format {
    pub(crate) file: &'static str,
    pub(crate) application_id: [u8; 4],
    /// The SQL that takes format `n` to `n + 1`. Released entries never change.
    pub(crate) migrations: &'static [&'static str],
}

impl Format {
    fn version(&self) -> u32 {
        self.migrations.len() as u32
    }
}

/// An SQLite file whose errors name it.
#[derive(Debug)]
pub(crate) struct Database {
    connection: Connection,
    path: PathBuf,
    has_log: bool,
}

impl Database {
    /// Opens a file for reading only, having checked that it is sound and not too new.
    fn inspect(path: &Path, format: &Format) -> Result<Self, Error> {
        let length = fs::metadata(path).map_err(Error::file(path))?.len();
        // SQLite would delete the log of an empty file.
        if length == 0 {
            return Err(Error::damaged(path, "it is empty"));
        }
        let log = log::read_own(path)?;
        let database = Self::connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let found = database.with(version)?;
        let application_id: i32 = database.pragma("application_id")?;
        if found == 0 || application_id.to_be_bytes() != format.application_id {
            return Err(Error::damaged(path, format!("it is not a Runewire {}", format.file)));
        }
        if found > format.version() {
            return Err(Error::Newer { path: path.into(), found, supported: format.version() });
        }
        // SQLite pads a short page with zeros. A full disk may leave one, but then it is in the log.
        let page = u64::from(database.pragma::<u32>("page_size")?);
        if length % page != 0 && !log.holds_page(length.div_ceil(page)) {
            return Err(Error::damaged(path, "it is cut short"));
        }
        match database.pragma::<String>("quick_check")?.as_str() {
            "ok" => Ok(database),
            fault => Err(Error::damaged(path, fault.lines().last().unwrap_or(fault))),
        }
    }

    /// Opens or creates a file for writing, and brings it to the current format.
    fn open(path: &Path, format: &Format) -> Result<Self, Error> {
        let mut database = Self::connect(path, OpenFlags::default())?;
        // Without `fullfsync`, macOS leaves a commit in the drive's cache.
        database.with(|db| db.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"))?;
        let found = database.with(version)?;
        if (1..format.version()).contains(&found) {
            database.copy_beside(found)?.finish()?;
        }
        database.with(log::enable)?;
        database.has_log = true;
        database.migrate(format)?;
        Ok(database)
    }

    /// If opening this file for writing would change it, runs `check` on what it would become.
    pub(crate) fn check_before_change(
        &mut self,
        format: &Format,
        check: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let found = self.with(version)?;
        if found == format.version() {
            return if self.with(log::is_enabled)? { Ok(()) } else { check(self) };
        }
        let copy = self.copy_beside(found)?;
        // Its faults are the original's, so they go by that name.
        let mut trial = Self { path: self.path.clone(), ..copy.open()? };
        trial.migrate(format)?;
        check(&mut trial)
    }

    fn copy_beside(&self, version: u32) -> Result<PartialCopy, Error> {
        self.copy_to(&with_suffix(&self.path, &format!(".format-{version}")))
    }

    pub(crate) fn in_memory(format: &Format) -> Result<Self, Error> {
        let database = Self::connect(Path::new(":memory:"), OpenFlags::default())?;
        database.migrate(format)?;
        Ok(database)
    }

    fn connect(path: &Path, flags: OpenFlags) -> Result<Self, Error> {
        let connection = Connection::open_with_flags(path, flags).map_err(Error::file(path))?;
        connection.busy_timeout(PATIENCE).map_err(Error::file(path))?;
        Ok(Self { connection, path: path.into(), has_log: false })
    }

    fn migrate(&self, format: &Format) -> Result<(), Error> {
        if self.with(version)? == format.version() {
            return Ok(());
        }
        self.transact(|db| {
            for sql in format.migrations.iter().skip(version(db)? as usize) {
                db.execute_batch(sql)?;
            }
            db.pragma_update(None, "application_id", i32::from_be_bytes(format.application_id))?;
            db.pragma_update(None, "user_version", format.version())
        })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// For reading. Writes go through [`Self::transact`], which ties the log to its file.
    pub(crate) fn with<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Error> {
        work(&self.connection).map_err(|error| blame(&self.path, error))
    }

    /// Does all of `work` or none of it.
    pub(crate) fn transact<T>(
        &self,
        work: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T>,
    ) -> Result<T, Error> {
        self.with(|db| {
            let transaction = Transaction::new_unchecked(db, TransactionBehavior::Immediate)?;
            let is_first_stamp = self.has_log && log::stamp(db)?;
            let result = work(&transaction)?;
            transaction.commit()?;
            if is_first_stamp {
                log::empty_into_file(db);
            }
            Ok(result)
        })
    }

    pub(crate) fn pragma<T: rusqlite::types::FromSql>(&self, name: &str) -> Result<T, Error> {
        self.with(|db| db.pragma_query_value(None, name, |row| row.get(0)))
    }
}

fn version(db: &Connection) -> rusqlite::Result<u32> {
    db.pragma_query_value(None, "user_version", |row| row.get(0))
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

fn blame(path: &Path, error: rusqlite::Error) -> Error {
    match error.sqlite_error_code() {
        // With no code, SQLite was content but a stored value was not what we write.
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) | None => {
            Error::damaged(path, error)
        }
        Some(_) => Error::file(path)(error),
    }
}
