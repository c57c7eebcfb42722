use std::io;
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
    /// A setting, name or password cannot be used, for this reason.
    #[error("{0}")]
    Invalid(String),
    /// The operating system would not start a worker thread.
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}

impl Error {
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
