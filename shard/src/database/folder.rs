use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use rusqlite::OpenFlags;

use super::{Database, Format, copy, log, sync_folder};
use crate::error::Error;

/// A folder of databases.
#[derive(Clone, Debug)]
pub(crate) struct DataFolder(PathBuf);

impl DataFolder {
    /// A folder that may not exist.
    pub(crate) fn at(path: &Path) -> Self {
        Self(path.into())
    }

    pub(crate) fn create(path: &Path) -> Result<Self, Error> {
        let is_new = |folder: &&Path| !folder.exists();
        let parents: Vec<_> = path.ancestors().take_while(is_new).flat_map(Path::parent).collect();
        let mut builder = fs::DirBuilder::new();
        // It holds password hashes.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(path).map_err(Error::file(path))?;
        parents.into_iter().try_for_each(sync_folder)?;
        Ok(Self::at(path))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn file(&self, format: &Format) -> PathBuf {
        self.0.join(format.file)
    }

    pub(crate) fn has(&self, format: &Format) -> bool {
        self.file(format).exists()
    }

    /// The names of all that it holds.
    pub(crate) fn names(&self) -> Result<Vec<String>, Error> {
        let name = |entry: fs::DirEntry| entry.file_name().to_string_lossy().into_owned();
        fs::read_dir(&self.0)
            .and_then(|entries| entries.map(|entry| entry.map(name)).collect())
            .map_err(Error::file(&self.0))
    }

    /// Keeps other servers out for as long as the file is open, however this process ends.
    pub(crate) fn lock(&self) -> Result<File, Error> {
        let path = self.0.join("server.lock");
        // Windows cannot lock a handle that may only append.
        let file = File::options().create(true).write(true).truncate(false).open(&path);
        let file = file.map_err(Error::file(&path))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => Err(Error::InUse(self.0.clone())),
            Err(TryLockError::Error(cause)) => Err(Error::file(&path)(cause)),
        }
    }

    /// Checks a database, if there is one, and opens it for reading only.
    pub(crate) fn inspect(&self, format: &Format) -> Result<Option<Database>, Error> {
        let path = self.file(format);
        match path.exists() {
            true => Database::inspect(&path, format).map(Some),
            false => log::read_own(&path).map(|_| None),
        }
    }

    /// Opens for writing, or creates, a database that [`Self::inspect`] has passed.
    pub(crate) fn open_inspected(&self, format: &Format) -> Result<Database, Error> {
        let path = self.file(format);
        if !path.exists() {
            // It takes its name only once it is whole, so an empty file always means damage.
            let new = path.with_extension("new");
            let database = Database::connect(&new, OpenFlags::default())?;
            database.with(|db| db.execute_batch("PRAGMA fullfsync = ON"))?;
            database.migrate(format)?;
            drop(database);
            copy::rename(&new, &path)?;
        }
        Database::open(&path, format)
    }
}
