use std::fmt;
use std::path::{Path, PathBuf};

use thiserror::Error;

/// What is odd about a file that was used all the same. The message names the file, its first
/// oddity and what was made of it.
#[derive(Clone, Debug)]
pub struct FileWarning {
    path: PathBuf,
    first: Oddity,
    has_more: bool,
}

impl FileWarning {
    /// The odd file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Keeps one warning for each file.
    pub(super) fn add(warnings: &mut Vec<Self>, path: &Path, oddity: Oddity) {
        match warnings.iter_mut().find(|warning| warning.path.as_os_str() == path.as_os_str()) {
            Some(warning) => warning.has_more |= warning.first != oddity,
            None => warnings.push(Self { path: path.to_owned(), first: oddity, has_more: false }),
        }
    }
}

impl fmt::Display for FileWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let more = if self.has_more { " (the first of several oddities)" } else { "" };
        write!(f, "{}: {}{more}", self.path.display(), self.first)
    }
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub(super) enum Oddity {
    #[error("has the same name as {} but for letter case; that one is ignored", .0.display())]
    Twin(PathBuf),
    #[error("is missing or empty; facet {0} is left out")]
    FacetLeftOut(u8),
    #[error("is missing or empty; facet 1 is a copy of facet 0")]
    FacetCopied,
    #[error("is missing; it is taken as empty")]
    Missing,
    #[error("is ignored, as {0} is missing")]
    IgnoredWithout(String),
    #[error("is truncated: it has {found} bytes and needs {needed}; the rest is taken as blank")]
    Truncated { found: usize, needed: usize },
    #[error("has {0} bytes too many at its end; they are ignored")]
    SpareBytes(usize),
    #[error("lacks part {0} of the map; that area is garbage")]
    PartMissing(usize),
    #[error("has part {0} of the map compressed, which clients cannot read; that area is garbage")]
    PartCompressed(usize),
    #[error("has too few bytes in part {0} of the map; the end of that area is garbage")]
    PartShort(usize),
    #[error("lists block {0}, beyond the end of the map; it is ignored")]
    BlockOffMap(usize),
    #[error("gives block {block} a length of {length} bytes; only whole statics count")]
    RaggedBlock { block: usize, length: usize },
    #[error("lists more than 1024 statics in block {0}; the rest are ignored")]
    CrowdedBlock(usize),
    #[error("has block {0} at offset 0, where ClassicUO does not see it; it is ignored")]
    BlockAtStart(usize),
    #[error("ends before block {0} does; the statics that are cut off are ignored")]
    BlockPastEnd(usize),
    #[error("has a static at ({x}, {y}) in block {block}, which is only 8 by 8; it is ignored")]
    StaticOffBlock { block: usize, x: u8, y: u8 },
    #[error(
        "uses graphic {graphic:#06X} in block {block}, which tiledata.mul lacks; it is ignored"
    )]
    UnknownGraphic { block: usize, graphic: u16 },
    #[error("has a patch for group {0} of the tile data that does not fit; it is ignored")]
    TilePatchMisfit(usize),
}
