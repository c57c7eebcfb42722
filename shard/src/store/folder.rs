use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::{Database, Format, load, schema};
use crate::{Error, accounts};

/// The folder that holds a shard's databases.
#[derive(Debug)]
pub(crate) struct DataFolder(PathBuf);

impl DataFolder {
    pub(crate) fn create(path: &Path) -> Result<Self, Error> {
        let mut builder = fs::DirBuilder::new();
        // It holds password hashes.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(path).map_err(Error::file(path))?;

        let folder = Self(path.into());
        // New accounts would take the old ones' numbers, and with them their characters.
        if folder.has(&schema::FORMAT) && !folder.has(&accounts::FORMAT) {
            let fault = format!("its {} is missing", accounts::FORMAT.file);
            return Err(Error::damaged(path, fault));
        }
        Ok(folder)
    }

    pub(crate) fn existing(path: &Path) -> Result<Self, Error> {
        let folder = Self(path.into());
        if folder.has(&accounts::FORMAT) {
            Ok(folder)
        } else {
            Err(Error::file(path)("there is no Runewire data in this folder"))
        }
    }

    /// Keeps other servers out for as long as the file is open, however this process ends.
    pub(crate) fn lock(&self) -> Result<File, Error> {
        let path = self.0.join("server.lock");
        let file =
            File::options().create(true).append(true).open(&path).map_err(Error::file(&path))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => Err(Error::InUse(self.0.clone())),
            Err(TryLockError::Error(cause)) => Err(Error::file(&path)(cause)),
        }
    }

    /// The accounts. They are not written to unless the world is sound too.
    pub(crate) fn open_accounts(&self) -> Result<Database, Error> {
        let world = self.inspect(&schema::FORMAT)?;
        self.inspect(&accounts::FORMAT)?;
        let database = self.open_inspected(&accounts::FORMAT)?;
        if let Some(world) = world {
            accounts::reserve_through(&database, world.with(load::last_owner)?)?;
        }
        Ok(database)
    }

    /// The accounts and the world.
    pub(crate) fn open_both(&self) -> Result<(Database, Database), Error> {
        let accounts = self.open_accounts()?;
        if !self.has(&schema::FORMAT) {
            tracing::info!(folder = %self.0.display(), "no world is saved here; starting a new one");
        }
        Ok((accounts, self.open_inspected(&schema::FORMAT)?))
    }

    fn inspect(&self, format: &Format) -> Result<Option<Database>, Error> {
        self.has(format).then(|| Database::inspect(&self.0.join(format.file), format)).transpose()
    }

    fn open_inspected(&self, format: &Format) -> Result<Database, Error> {
        let path = self.0.join(format.file);
        if !self.has(format) {
            // It takes its name only once it is whole, so an empty file always means damage.
            let new = path.with_extension("new");
            drop(Database::open(&new, format)?);
            fs::rename(&new, &path).map_err(Error::file(&path))?;
        }
        Database::open(&path, format)
    }

    fn has(&self, format: &Format) -> bool {
        self.0.join(format.file).exists()
    }
}

/// Copies the data in `data` into the folder `to`, which can then be served in its place.
///
/// The copy is consistent even while a server runs. Nothing in `to` is overwritten.
pub fn back_up(data: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<(), Error> {
    let (from, to) = (DataFolder::existing(data.as_ref())?, to.as_ref());
    if fs::read_dir(to).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Error::file(to)("this folder is not empty; name a new one for the backup"));
    }
    DataFolder::create(to)?;
    // Accounts are never deleted, so a later copy of them covers every character in the world's.
    for format in [&schema::FORMAT, &accounts::FORMAT] {
        let Some(database) = from.inspect(format)? else { continue };
        let (partial, whole) = (to.join("partial"), to.join(format.file));
        let name = partial.to_str().ok_or_else(|| Error::file(to)("this name is not UTF-8"))?;
        database.with(|db| db.execute("VACUUM INTO ?1", [name]))?;
        File::open(&partial)
            .and_then(|copy| copy.sync_all())
            .and_then(|()| fs::rename(&partial, &whole))
            .map_err(Error::file(&whole))?;
    }
    Ok(())
}
