//! The data folders at the other end of a copy.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::accounts;
use crate::data_folder::{Data, back_up};
use crate::database::DataFolder;
use crate::error::Error;
use crate::postgres::folded;

/// The file in which a folder that came from PostgreSQL has its shard's name.
pub(super) const NAME_FILE: &str = "shard.name";

/// A data folder to work in, which is removed when it is dropped.
pub(super) struct Scratch {
    pub(super) data: Data,
    pub(super) path: PathBuf,
    _parent: TempDir,
}

impl Scratch {
    /// Empty, or a copy of `original` in the current format.
    pub(super) fn new(original: Option<&Path>) -> Result<Self, Error> {
        let parent = TempDir::new().map_err(Error::file(&std::env::temp_dir()))?;
        let path = parent.path().join("data");
        original.map_or(Ok(()), |original| back_up(original, &path))?;
        Ok(Self { data: Data::open(&path)?, path, _parent: parent })
    }
}

/// A folder to copy in.
pub(super) struct Source {
    pub(super) shard: String,
    pub(super) folder: PathBuf,
    pub(super) copy: Scratch,
}

impl Source {
    pub(super) fn open(folder: &Path, shard: Option<&str>, default: &str) -> Result<Self, Error> {
        let shard = shard.map(String::from).or_else(|| name_in(folder)).unwrap_or(default.into());
        Ok(Self { shard, folder: folder.into(), copy: Scratch::new(Some(folder))? })
    }

    /// The backup itself, or the folders in a backup of several shards.
    pub(super) fn all_in(
        backup: &Path,
        shard: Option<&str>,
        default: &str,
    ) -> Result<Vec<Self>, Error> {
        let parent = DataFolder::at(backup);
        let mut names = if parent.has(&accounts::FORMAT) { Vec::new() } else { parent.names()? };
        names.sort();
        let inner = names.iter().map(|name| backup.join(name));
        let mut inner: Vec<_> =
            inner.filter_map(|folder| Some((name_in(&folder)?, folder))).collect();
        if inner.is_empty() {
            return Ok(vec![Self::open(backup, shard, default)?]);
        }
        inner.retain(|(name, _)| shard.is_none_or(|shard| folded(shard) == folded(name)));
        if let (Some(shard), []) = (shard, &inner[..]) {
            return Err(Error::file(backup)(format!("this backup has no shard named {shard:?}")));
        }
        inner.iter().map(|(_, folder)| Self::open(folder, None, default)).collect()
    }
}

fn name_in(folder: &Path) -> Option<String> {
    let text = fs::read_to_string(folder.join(NAME_FILE)).ok()?;
    text.trim_start_matches('\u{FEFF}').lines().next().map(String::from)
}
