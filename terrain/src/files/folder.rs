//! Finds files the way Windows does, without regard to letter case, and notes their oddities.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::{fs, io};

use bytes::Buf;

use crate::error::{Fault, TerrainError};
use crate::warning::{FileWarning, Oddity};

pub(super) const INDEX_ENTRY: usize = 12;

/// The path of one of the game's files in `dir`, whatever the letter case of its name.
///
/// # Errors
///
/// If the folder cannot be listed.
pub fn find_file(dir: impl AsRef<Path>, name: &str) -> Result<Option<PathBuf>, TerrainError> {
    Ok(Folder::list(dir.as_ref())?.find(name).map(Path::to_owned))
}

type Reader<'a> = Box<dyn Fn(&Path) -> io::Result<Vec<u8>> + 'a>;

pub(super) struct Folder<'a> {
    dir: PathBuf,
    paths: Vec<PathBuf>,
    reader: Reader<'a>,
    warnings: RefCell<Vec<FileWarning>>,
}

impl<'a> Folder<'a> {
    pub(super) fn list(dir: &Path) -> Result<Self, TerrainError> {
        let paths = fs::read_dir(dir).and_then(|list| list.map(|it| Ok(it?.path())).collect());
        let mut paths: Vec<PathBuf> = paths.map_err(|error| Fault::Unreadable(error).at(dir))?;
        paths.retain(|path| path.is_file());
        paths.sort();
        let reader = Box::new(|path: &Path| fs::read(path));
        Ok(Self { dir: dir.to_owned(), paths, reader, warnings: RefCell::default() })
    }

    /// A folder in memory.
    pub(super) fn holding(files: &'a [(&str, &[u8])]) -> Self {
        let paths = files.iter().map(|(name, _)| name.into()).collect();
        let reader = Box::new(|path: &Path| {
            let file = files.iter().find(|(name, _)| Path::new(name) == path);
            Ok(file.ok_or(io::ErrorKind::NotFound)?.1.to_vec())
        });
        Self { dir: PathBuf::new(), paths, reader, warnings: RefCell::default() }
    }

    pub(super) fn dir(&self) -> &Path {
        &self.dir
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.named(name).next().is_some()
    }

    pub(super) fn read(&self, name: &str) -> Result<Option<File<'_>>, TerrainError> {
        let Some(path) = self.find(name) else { return Ok(None) };
        let bytes = (self.reader)(path).map_err(|error| Fault::Unreadable(error).at(path))?;
        Ok(Some(File { path: path.to_owned(), bytes, warnings: &self.warnings }))
    }

    /// A missing file reads as an empty one, with a warning.
    pub(super) fn read_or_empty(&self, name: &str) -> Result<File<'_>, TerrainError> {
        Ok(self.read(name)?.unwrap_or_else(|| {
            let file = self.empty(name);
            file.warn(Oddity::Missing);
            file
        }))
    }

    pub(super) fn empty(&self, name: &str) -> File<'_> {
        File { path: self.dir.join(name), bytes: Vec::new(), warnings: &self.warnings }
    }

    /// A file that must be there, and not empty.
    pub(super) fn require(&self, name: &str) -> Result<File<'_>, TerrainError> {
        let file = self.read(name)?.ok_or_else(|| self.blame(name, Fault::Missing))?;
        if file.bytes.is_empty() { Err(file.blame(Fault::Empty)) } else { Ok(file) }
    }

    pub(super) fn blame(&self, name: &str, fault: Fault) -> TerrainError {
        fault.at(self.dir.join(name))
    }

    pub(super) fn warn(&self, path: &Path, oddity: Oddity) {
        FileWarning::add(&mut self.warnings.borrow_mut(), path, oddity);
    }

    pub(super) fn warnings(&self) -> Vec<FileWarning> {
        self.warnings.take()
    }

    /// Among several spellings, ClassicUO prefers the one that it asks for.
    pub(super) fn find(&self, name: &str) -> Option<&Path> {
        let path = self.named(name).max_by_key(|path| path.ends_with(name))?;
        if let Some(twin) = self.named(name).find(|&other| other != path) {
            self.warn(path, Oddity::Twin(twin.to_owned()));
        }
        Some(path)
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Path> {
        let paths = self.paths.iter().map(PathBuf::as_path);
        paths.filter(move |path| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name)))
    }
}

/// A file's contents, and its path for messages.
pub(super) struct File<'a> {
    path: PathBuf,
    pub(super) bytes: Vec<u8>,
    warnings: &'a RefCell<Vec<FileWarning>>,
}

impl File<'_> {
    pub(super) fn blame(&self, fault: Fault) -> TerrainError {
        fault.at(&self.path)
    }

    pub(super) fn warn(&self, oddity: Oddity) {
        FileWarning::add(&mut self.warnings.borrow_mut(), &self.path, oddity);
    }

    /// Warns of any other length.
    pub(super) fn expect_length(&self, needed: usize) {
        let found = self.bytes.len();
        match found.checked_sub(needed) {
            None => self.warn(Oddity::Truncated { found, needed }),
            Some(0) => {}
            Some(spare) => self.warn(Oddity::SpareBytes(spare)),
        }
    }

    /// The bytes that the file must have at `start`.
    pub(super) fn span(&self, start: usize, length: usize) -> Result<&[u8], TerrainError> {
        let (found, needed) = (self.bytes.len(), start.saturating_add(length));
        self.bytes.get(start..needed).ok_or_else(|| self.blame(Fault::Truncated { found, needed }))
    }

    /// As many of these bytes as there are.
    pub(super) fn up_to(&self, start: usize, length: usize) -> &[u8] {
        let rest = self.bytes.get(start..).unwrap_or_default();
        &rest[..length.min(rest.len())]
    }

    /// Past the end of the file the client reads zeros.
    pub(super) fn copy_into(&self, start: usize, into: &mut [u8]) {
        let bytes = self.up_to(start, into.len());
        if bytes.len() < into.len() {
            self.expect_length(start.saturating_add(into.len()));
        }
        into[..bytes.len()].copy_from_slice(bytes);
        into[bytes.len()..].fill(0);
    }

    /// Reads the file as an index: the offset and length of each entry that is in use.
    pub(super) fn index(&self) -> impl Iterator<Item = Option<(usize, usize)>> {
        self.bytes.chunks(INDEX_ENTRY).map(|mut entry| {
            let offset = entry.try_get_u32_le().ok().filter(|&offset| offset != u32::MAX)?;
            let length = entry.get_uint_le(entry.len().min(4));
            (length > 0).then_some((offset as usize, length as usize))
        })
    }
}
