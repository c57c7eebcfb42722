use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

/// Why a client's folder cannot be used. The message names the file and the fault.
#[derive(Debug, Error)]
#[error("{}: {fault}", path.display())]
pub struct TerrainError {
    path: PathBuf,
    fault: Fault,
}

impl TerrainError {
    /// Whether a file is missing or empty, which spoils no facet but its own.
    pub(super) fn is_absence(&self) -> bool {
        matches!(self.fault, Fault::Missing | Fault::MissingMap(_) | Fault::Empty)
    }

    /// The file or folder at fault.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

#[derive(Debug, Error)]
pub(super) enum Fault {
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("is missing")]
    Missing,
    #[error("is missing, and so is {0}, though the facet's statics are there")]
    MissingMap(String),
    #[error("holds no map (map0.mul to map5.mul, or map0LegacyMUL.uop to map5LegacyMUL.uop)")]
    NoMaps,
    #[error("is truncated: it is empty")]
    Empty,
    #[error("is truncated: it has {found} bytes and needs {needed}")]
    Truncated { found: usize, needed: usize },
    #[error("is not a UOP archive")]
    NotUop,
    #[error("is damaged: its tables run in a circle")]
    TablesLoop,
    #[error("lists blocks that overlap, by more than {0} statics in all")]
    BlocksOverlap(usize),
}

impl Fault {
    pub(super) fn at(self, path: impl Into<PathBuf>) -> TerrainError {
        TerrainError { path: path.into(), fault: self }
    }
}
