//! Reading a world file, and naming the line of a fault in it.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use toml::de::DeTable;

use super::import::{Entry, Fault};
use super::plan::Plan;

pub(super) struct Source {
    path: PathBuf,
    text: String,
    pub(super) plan: Plan,
}

impl Source {
    pub(super) fn read(path: &Path) -> anyhow::Result<Self> {
        let text = runewire_shard::read_text(path)?;
        let plan = toml::from_str(&text).with_context(|| path.display().to_string())?;
        Ok(Self { path: path.into(), text, plan })
    }

    pub(super) fn explain(&self, fault: &Fault) -> anyhow::Error {
        let line = self.text[..self.offset_of(fault).unwrap_or(0)].matches('\n').count() + 1;
        anyhow!("{}, line {line}: {} Nothing was changed.", self.path.display(), fault.why)
    }

    /// Where the faulty key's value is, or else where its table is.
    fn offset_of(&self, fault: &Fault) -> Option<usize> {
        let tables = DeTable::parse(&self.text).ok()?.into_inner();
        let table = match &fault.entry {
            Entry::Fixture(index) => tables.get("fixture")?.get_ref().get(*index)?,
            Entry::Spawn(name) => tables.get("spawn")?.get_ref().get(name.as_str())?,
        };
        Some(table.get_ref().get(fault.key).unwrap_or(table).span().start)
    }
}
