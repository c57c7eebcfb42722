//! Finds files the way Windows does: without regard to letter case.

use std::fs;
use std::path::{Path, PathBuf};

use bytes::Buf;

use crate::TerrainError;
use crate::error::Fault;

pub(super) struct Folder {
    dir: PathBuf,
    entries: Vec<fs::DirEntry>,
}

impl Folder {
    pub(super) fn list(dir: &Path) -> Result<Self, TerrainError> {
        let entries = fs::read_dir(dir).and_then(Iterator::collect);
        let entries = entries.map_err(|error| Fault::Unreadable(error).at(dir))?;
        Ok(Self { dir: dir.to_owned(), entries })
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.named(name).next().is_some()
    }

    pub(super) fn read(&self, name: &str) -> Result<Option<File>, TerrainError> {
        let mut matches = self.named(name);
        match (matches.next(), matches.next()) {
            (None, _) => Ok(None),
            (Some(path), Some(twin)) => Err(Fault::Twin(twin).at(path)),
            (Some(path), None) => match fs::read(&path) {
                Ok(bytes) => Ok(Some(File { path, bytes })),
                Err(error) => Err(Fault::Unreadable(error).at(path)),
            },
        }
    }

    pub(super) fn require(&self, name: &str) -> Result<File, TerrainError> {
        self.read(name)?.ok_or_else(|| self.blame(name, Fault::Missing))
    }

    pub(super) fn blame(&self, name: &str, fault: Fault) -> TerrainError {
        fault.at(self.dir.join(name))
    }

    fn named(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        let matches = move |entry: &&fs::DirEntry| entry.file_name().eq_ignore_ascii_case(name);
        self.entries.iter().filter(matches).map(fs::DirEntry::path)
    }
}

/// A file's contents, and its path for messages.
pub(super) struct File {
    pub(super) path: PathBuf,
    pub(super) bytes: Vec<u8>,
}

impl File {
    pub(super) fn blame(&self, fault: Fault) -> TerrainError {
        fault.at(&self.path)
    }

    /// The bytes that the file is meant to have at `start`.
    pub(super) fn span(&self, start: usize, length: usize) -> Result<&[u8], TerrainError> {
        let (found, needed) = (self.bytes.len(), start.saturating_add(length));
        self.bytes.get(start..needed).ok_or_else(|| self.blame(Fault::Truncated { found, needed }))
    }

    /// Reads the file as an index: the offset and length of each entry that is in use.
    pub(super) fn index(&self) -> impl Iterator<Item = Option<(usize, usize)>> {
        self.bytes.chunks_exact(INDEX_ENTRY).map(|mut entry| {
            let offset = usize::try_from(entry.get_i32_le()).ok()?;
            let length = usize::try_from(entry.get_i32_le()).ok()?;
            (length > 0).then_some((offset, length))
        })
    }
}

pub(super) const INDEX_ENTRY: usize = 12;
