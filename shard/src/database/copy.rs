//! Copies that take their name only once they are whole and on disk.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rusqlite::OpenFlags;

use super::{Database, log, with_suffix};
use crate::error::Error;

/// A whole copy that does not have its name yet. Dropping it removes it.
#[derive(Debug)]
pub(crate) struct PartialCopy {
    partial: PathBuf,
    whole: PathBuf,
}

impl Database {
    /// Copies one moment of a database, which others may be writing to.
    pub(crate) fn copy_to(&self, to: &Path) -> Result<PartialCopy, Error> {
        let copy = PartialCopy { partial: with_suffix(to, ".partial"), whole: to.into() };
        copy.remove();
        let name =
            copy.partial.to_str().ok_or_else(|| Error::file(to)("this name is not UTF-8"))?;
        // The source has passed its checks, so a fault is the copy's.
        self.connection.execute("VACUUM INTO ?1", [name]).map_err(Error::file(to))?;
        // Its pages are laid out anew, so the source's log must not pass for its own.
        copy.open()?.with(log::stamp)?;
        // Windows syncs only a handle that may write.
        let file = File::options().write(true).open(&copy.partial);
        file.and_then(|file| file.sync_all()).map_err(Error::file(to))?;
        Ok(copy)
    }
}

impl PartialCopy {
    /// Whether a file is what a copy leaves when it is killed.
    pub(crate) fn is_leftover(name: &str) -> bool {
        name.trim_end_matches("-journal").rsplit('.').next() == Some("partial")
    }

    /// It needs no journal on disk, since a kill leaves it without its name.
    pub(super) fn open(&self) -> Result<Database, Error> {
        let copy = Database::connect(&self.partial, OpenFlags::default())?;
        copy.with(|db| db.execute_batch("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF"))?;
        Ok(copy)
    }

    pub(crate) fn finish(self) -> Result<(), Error> {
        rename(&self.partial, &self.whole)
    }

    fn remove(&self) {
        for suffix in ["", "-journal"] {
            // There may be none.
            let _ = fs::remove_file(with_suffix(&self.partial, suffix));
        }
    }
}

impl Drop for PartialCopy {
    fn drop(&mut self) {
        self.remove();
    }
}

/// Renames a file for good.
pub(super) fn rename(from: &Path, to: &Path) -> Result<(), Error> {
    fs::rename(from, to).map_err(Error::file(to))?;
    to.parent().map_or(Ok(()), sync_folder)
}

/// Puts a folder's list of names on disk. Windows has no such call.
pub(crate) fn sync_folder(folder: &Path) -> Result<(), Error> {
    if cfg!(unix) {
        let opened = File::open(Path::new(".").join(folder));
        opened.and_then(|opened| opened.sync_all()).map_err(Error::file(folder))?;
    }
    Ok(())
}
