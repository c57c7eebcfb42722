//! Finding and reading one file.

use std::path::{Path, PathBuf};
use std::{fs, io};

use runewire_terrain::{TerrainError, find_file};
use thiserror::Error;

/// Why one of the game's text files cannot be used.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum FileError {
    /// The folder cannot be listed.
    #[error(transparent)]
    Folder(#[from] TerrainError),
    /// The file is there, but cannot be read.
    #[error("{}: cannot be read: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    /// The file is marked as compressed, and does not unpack.
    #[error("{}: is truncated or damaged: it does not decompress", .0.display())]
    Damaged(PathBuf),
}

/// The path and contents of a file whose name may be in any letter case, if it is there.
pub(super) fn read(dir: &Path, name: &str) -> Result<Option<(PathBuf, Vec<u8>)>, FileError> {
    let Some(path) = find_file(dir, name)? else { return Ok(None) };
    match fs::read(&path) {
        Ok(bytes) => Ok(Some((path, bytes))),
        Err(error) => Err(FileError::Unreadable(path, error)),
    }
}

pub(super) fn warn_of_truncation(path: &Path) {
    tracing::warn!("{}: is truncated; its last entry is ignored", path.display());
}
