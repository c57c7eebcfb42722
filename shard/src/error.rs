use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

/// Why a shard or its data could not be opened or changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Another server has this data folder open.
    #[error("another server is already using {}; stop it, or choose another data folder", .0.display())]
    InUse(PathBuf),
    /// A database is not as it was written.
    #[error("{} is damaged ({fault}); it was left untouched, so restore a backup", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: String,
    },
    /// A database was written by a later release.
    #[error(
        "{} has format {found}, from a newer Runewire; this one reads up to format {supported} and left it untouched",
        path.display()
    )]
    #[non_exhaustive]
    Newer {
        /// The file.
        path: PathBuf,
        /// Its format version.
        found: u32,
        /// The latest that this release reads.
        supported: u32,
    },
    /// The write-ahead log beside a database was left by another, and would damage it.
    #[error(
        "{} was left by a different {}, so nothing was touched; put back the file that it belongs to, or move the log away to go on without it (`runewire restore` does this for a backup)",
        log.display(),
        database.file_name().unwrap_or_default().display()
    )]
    #[non_exhaustive]
    ForeignLog {
        /// The log.
        log: PathBuf,
        /// The database, which may be missing.
        database: PathBuf,
    },
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
    /// A database server, or a store of your own, did not do what it was asked.
    #[error("{cause}")]
    #[non_exhaustive]
    Storage {
        /// What went wrong.
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
    /// A live process holds the world of this name.
    #[error(
        "another server is already running the shard {0:?}; stop it, choose another name, or wait for it with --standby"
    )]
    Claimed(String),
    /// This process was silent for so long that another took the world of this name.
    #[error(
        "this process has lost its claim to the shard {0:?}: another took it over while this one was frozen or cut off"
    )]
    ClaimLost(String),
    /// A setting, name or password cannot be used, for this reason.
    #[error("{0}")]
    Invalid(String),
    /// The operating system would not start a worker thread.
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}

impl Error {
    /// The error of your own [accounts](crate::accounts::Accounts) or
    /// [store](crate::store::WorldStore). Its text is logged.
    pub fn storage(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Storage { cause: cause.into() }
    }

    /// For `map_err`: blames a file.
    pub(crate) fn file<E>(path: &Path) -> impl Fn(E) -> Self
    where
        E: Into<Box<dyn std::error::Error + Send + Sync>>,
    {
        move |cause| Self::File { path: path.into(), cause: cause.into() }
    }

    pub(crate) fn damaged(path: &Path, fault: impl ToString) -> Self {
        Self::Damaged { path: path.into(), fault: fault.to_string() }
    }
}

/// Calls a store that may be a user's, so that a panic in it does not end a worker.
pub(crate) fn catch_panic<T>(call: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|_| Err(Error::storage("it panicked")))
}
