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
    #[error("has the same name as {} but for letter case; remove one", .0.display())]
    Twin(PathBuf),
    #[error("is truncated: it has {found} bytes and needs {needed}")]
    Truncated { found: usize, needed: usize },
    #[error("is too long: it has {found} bytes where this facet has {needed}")]
    TooLong { found: usize, needed: usize },
    #[error("is truncated or not tile data: no layout has {0} bytes")]
    UnknownLayout(usize),
    #[error("is not a UOP archive")]
    NotUop,
    #[error("is damaged: its tables run in a circle")]
    TablesLoop,
    #[error("lacks part {0} of the map")]
    PartMissing(usize),
    #[error("has part {0} of the map compressed, which clients cannot read")]
    PartCompressed(usize),
    #[error("has {found} bytes in part {part} of the map, which needs {needed}")]
    PartShort { part: usize, found: usize, needed: usize },
    #[error("gives block {block} a length of {length} bytes, not a whole number of statics")]
    RaggedBlock { block: usize, length: usize },
    #[error("lists statics in block {0}, beyond the end of the map")]
    BlockOffMap(usize),
    #[error("lists blocks of statics that overlap")]
    BlocksOverlap,
    #[error("is truncated, or {index} is not its index: it ends before block {block} does")]
    BlockPastEnd { index: String, block: usize },
    #[error("has a static at ({x}, {y}) in block {block}, which is only 8 by 8")]
    StaticOffBlock { block: usize, x: u8, y: u8 },
    #[error("uses graphic {graphic:#06X} in block {block}, beyond the end of tiledata.mul")]
    UnknownGraphic { block: usize, graphic: u16 },
}

impl Fault {
    pub(super) fn at(self, path: impl Into<PathBuf>) -> TerrainError {
        TerrainError { path: path.into(), fault: self }
    }
}
