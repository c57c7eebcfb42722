//! Reading a config file, which may hold a table of the game's own beside ours.

use std::fs;
use std::marker::PhantomData;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Settings;

/// The table that a game adds to the config file, whose values are a `T`.
pub(crate) struct OwnTable<T> {
    name: Option<&'static str>,
    values: PhantomData<T>,
}

/// What the values of a game's table must be.
pub(crate) trait Values: Default + Serialize + DeserializeOwned {}

impl<T: Default + Serialize + DeserializeOwned> Values for T {}

impl OwnTable<()> {
    pub(crate) fn none() -> Self {
        Self { name: None, values: PhantomData }
    }
}

impl<T: Values> OwnTable<T> {
    pub(crate) fn named(name: &'static str) -> Self {
        Self { name: Some(name), values: PhantomData }
    }

    /// A whole config file, with every setting at its default.
    pub(crate) fn default_file(&self) -> anyhow::Result<String> {
        let ours = include_str!("../default.toml");
        let Some(name) = self.name else { return Ok(ours.into()) };
        ensure!(
            !DeTable::parse(ours)?.get_ref().contains_key(name),
            "the table [{name}] is Runewire's; give the game's own another name"
        );
        let table = std::collections::BTreeMap::from([(name, T::default())]);
        Ok(format!("{ours}\n{}", toml::to_string(&table)?))
    }

    pub(super) fn read(&self, file: &Path) -> anyhow::Result<(Settings, T)> {
        let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        // A byte order mark chooses UTF-16, which is what PowerShell's `>` writes.
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(!is_malformed, "{} is neither UTF-8 nor UTF-16; save it as UTF-8", file.display());
        self.parse(&text).with_context(|| file.display().to_string())
    }

    pub(super) fn parse(&self, text: &str) -> anyhow::Result<(Settings, T)> {
        let with_line = |mut error: toml::de::Error| {
            error.set_input(Some(text));
            anyhow!(error)
        };
        let mut tables = DeTable::parse(text)?;
        let own = self.name.and_then(|name| Some((name, tables.get_mut().remove(name)?)));
        let settings = Settings::deserialize(tables.into_deserializer()).map_err(with_line)?;
        let Some((name, own)) = own else { return Ok((settings, T::default())) };

        let mut unknown = None;
        let values = serde_ignored::deserialize(own.clone().into_deserializer(), |path| {
            unknown.get_or_insert_with(|| (path.to_string(), locate(&own, &path).span()));
        });
        if let Some((key, Range { start, .. })) = unknown {
            let line = text[..start].matches('\n').count() + 1;
            bail!("line {line}: unknown key `{}` in [{name}]", key.replace("?.", ""));
        }
        Ok((settings, values.map_err(with_line)?))
    }
}

/// The value at `path`, or the nearest one around it.
fn locate<'a, 'i>(
    root: &'a Spanned<DeValue<'i>>,
    path: &serde_ignored::Path<'_>,
) -> &'a Spanned<DeValue<'i>> {
    use serde_ignored::Path::{Map, NewtypeStruct, NewtypeVariant, Root, Seq, Some};

    match path {
        Root => root,
        Map { parent, key } => {
            let table = locate(root, parent);
            table.get_ref().get(key).unwrap_or(table)
        }
        Seq { parent, index } => {
            let array = locate(root, parent);
            array.get_ref().get(index).unwrap_or(array)
        }
        Some { parent } | NewtypeStruct { parent } | NewtypeVariant { parent } => {
            locate(root, parent)
        }
    }
}
