//! Reading the tables of a data file.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::error::Error;

/// Where some TOML comes from.
#[derive(Clone, Copy, Debug)]
pub(super) enum Source<'a> {
    BuiltIn(&'a str),
    Rules(&'a str),
    File(&'a Path),
}

/// One top-level table.
pub(super) struct Table<T> {
    /// Its name, in lower case.
    pub(super) key: String,
    /// Its file and line, for a message.
    pub(super) origin: String,
    pub(super) entry: T,
}

impl<T> Table<T> {
    pub(super) fn fault(&self, why: &str) -> Error {
        Error::Invalid(format!("{}: [{}] {why}", self.origin, self.key))
    }
}

impl<'a> Source<'a> {
    /// In the order in which they override one another.
    pub(super) fn all(
        built_in: &'a str,
        texts: &'a [String],
        files: &'a [PathBuf],
    ) -> impl Iterator<Item = Self> {
        let texts = texts.iter().map(|text| Self::Rules(text));
        [Self::BuiltIn(built_in)]
            .into_iter()
            .chain(texts)
            .chain(files.iter().map(|f| Self::File(f)))
    }

    /// `what` names text that has no file.
    pub(super) fn tables<T: DeserializeOwned>(self, what: &str) -> Result<Vec<Table<T>>, Error> {
        let (name, text) = match self {
            Self::BuiltIn(text) | Self::Rules(text) => (what.into(), Cow::from(text)),
            Self::File(path) => (path.display().to_string(), read_text(path)?.into()),
        };
        let entries: BTreeMap<Spanned<String>, T> =
            toml::from_str(&text).map_err(|fault| match self {
                Self::File(path) => Error::file(path)(fault),
                _ => Error::Invalid(format!("{what}: {fault}")),
            })?;
        let line_ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
        let table = |(key, entry): (Spanned<String>, T)| {
            let line = 1 + line_ends.partition_point(|end| *end < key.span().start);
            Table {
                key: key.get_ref().to_lowercase(),
                origin: format!("{name}, line {line}"),
                entry,
            }
        };
        Ok(entries.into_iter().map(table).collect())
    }
}

/// Reads a text file in UTF-8, or in the UTF-16 that PowerShell's `>` writes.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let bytes = fs::read(path).map_err(Error::file(path))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, _, true) => Err(Error::file(path)("this is not UTF-8 text; save it as UTF-8")),
    }
}
