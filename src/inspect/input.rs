//! A file, or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::Context;

#[derive(Debug, clap::Args)]
pub(super) struct Input {
    /// What to read [default: standard input]
    file: Option<PathBuf>,
}

impl Input {
    pub(super) fn open(&self) -> anyhow::Result<Box<dyn Read>> {
        Ok(match self.path() {
            Some(path) => Box::new(self.blame(File::open(path))?),
            None => Box::new(io::stdin()),
        })
    }

    /// What comes down a pipe may be happening now.
    pub(super) fn is_live(&self) -> bool {
        !self.path().is_some_and(|path| path.is_file())
    }

    /// Names the input in an error that came of reading it.
    pub(super) fn blame<T>(&self, outcome: io::Result<T>) -> anyhow::Result<T> {
        outcome.with_context(|| match self.path() {
            Some(path) => format!("cannot read {}", path.display()),
            None => "cannot read standard input".to_owned(),
        })
    }

    fn path(&self) -> Option<&PathBuf> {
        self.file.as_ref().filter(|path| *path != "-")
    }
}
