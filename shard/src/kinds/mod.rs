//! Item kinds, which are data: a built-in TOML file, operators' own, and the client's tile data.

mod file;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fs, iter, ops};

use runewire_core::packet::gump::GumpArt;
use runewire_core::wire::{Graphic, Layer};
use serde::Deserialize;

use crate::terrain::{Terrain, TileInfo};
use crate::world::Book;
use crate::{Error, Item, Misfit};

/// What all items of one sort have in common.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Kind {
    /// What saved items and commands call it, in lower case.
    pub key: String,
    /// What players see it called.
    pub name: String,
    /// What players see several called.
    pub plural: String,
    /// The art of a new item.
    pub graphic: Graphic,
    /// The weight of one.
    pub weight: Weight,
    /// Where it is worn, if it can be.
    pub layer: Option<Layer>,
    /// Whether several make one pile.
    pub stacks: bool,
    /// Whether players can lift it.
    pub is_movable: bool,
    /// The art of its window, if it is a container.
    pub container_gump: Option<GumpArt>,
    /// What wearing it adds.
    pub bonus: Stats,
    /// Which of [`Rules::on_use`](crate::Rules::on_use)'s behaviours a double click runs.
    pub behaviour: String,
    /// What a new item holds, if it is a book.
    pub(crate) book: Option<Book>,
}

/// A weight, to a hundredth of a stone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Weight(u64);

impl Weight {
    const PER_STONE: u16 = 100;

    /// In whole stones, rounded up as the client shows it.
    pub fn stones(self) -> u16 {
        self.0.div_ceil(Self::PER_STONE.into()).try_into().unwrap_or(u16::MAX)
    }

    pub(crate) fn times(self, amount: u16) -> Self {
        Self(self.0 * u64::from(amount))
    }
}

impl iter::Sum for Weight {
    fn sum<I: Iterator<Item = Self>>(weights: I) -> Self {
        Self(weights.map(|weight| weight.0).sum())
    }
}

/// Strength, dexterity and intelligence, or a change to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stats {
    /// Sets hit points and what can be carried.
    pub strength: i16,
    /// Sets stamina.
    pub dexterity: i16,
    /// Sets mana.
    pub intelligence: i16,
}

impl ops::Add for Stats {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            strength: self.strength.saturating_add(other.strength),
            dexterity: self.dexterity.saturating_add(other.dexterity),
            intelligence: self.intelligence.saturating_add(other.intelligence),
        }
    }
}

impl Kind {
    pub(crate) fn check_amount(&self, amount: u16) -> Result<(), Misfit> {
        let most = if self.stacks { Item::MAX_AMOUNT } else { 1 };
        if (1..=most).contains(&amount) { Ok(()) } else { Err(Misfit::BadAmount) }
    }

    /// A kind with nothing but a graphic.
    fn plain(key: &str, graphic: Graphic) -> Self {
        let name = key.replace('_', " ");
        Self {
            key: key.into(),
            plural: name.clone(),
            name,
            graphic,
            weight: Weight::default(),
            layer: None,
            stacks: false,
            is_movable: true,
            container_gump: None,
            bonus: Stats::default(),
            behaviour: key.into(),
            book: None,
        }
    }

    fn from_tile(key: &str, graphic: Graphic, tile: TileInfo) -> Self {
        let name = if tile.name.is_empty() { key.into() } else { tile.name };
        Self {
            plural: name.clone(),
            name,
            weight: Weight(Weight::PER_STONE.into()).times(tile.weight.unwrap_or(0).into()),
            is_movable: tile.weight.is_some(),
            layer: tile.layer,
            stacks: tile.stacks,
            ..Self::plain(key, graphic)
        }
    }
}

/// Every kind, by key.
#[derive(Debug)]
pub(crate) struct Kinds(BTreeMap<String, Arc<Kind>>);

impl Kinds {
    /// The built-in kinds, then those of each text, then those of each file.
    pub(crate) fn load(texts: &[String], files: &[PathBuf]) -> Result<Self, Error> {
        let mut kinds = Self(BTreeMap::new());
        for text in
            iter::once(include_str!("built_in.toml")).chain(texts.iter().map(String::as_str))
        {
            kinds.extend(text).map_err(|fault| Error::Invalid(format!("item kinds: {fault}")))?;
        }
        for path in files {
            let text = fs::read_to_string(path).map_err(Error::file(path))?;
            kinds.extend(&text).map_err(Error::file(path))?;
        }
        Ok(kinds)
    }

    fn extend(&mut self, text: &str) -> Result<(), toml::de::Error> {
        self.0.extend(file::parse(text)?.map(|kind| (kind.key.clone(), Arc::new(kind))));
        Ok(())
    }

    /// The kinds that a file defines.
    pub(crate) fn defined(&self) -> impl Iterator<Item = &Arc<Kind>> {
        self.0.values().filter(|kind| graphic_in(&kind.key).is_none())
    }

    /// Finds a kind by its key, in any letter case, or by a graphic such as "0x0EED".
    pub(crate) fn find(&mut self, key: &str, terrain: &dyn Terrain) -> Option<Arc<Kind>> {
        let Some(graphic) = graphic_in(key) else {
            return self.0.get(&key.to_lowercase()).cloned();
        };
        let defined = self.defined().find(|kind| kind.graphic == graphic).cloned();
        defined.or_else(|| Some(self.for_saved(&format!("{:#06x}", graphic.0), graphic, terrain)))
    }

    /// The kind of a saved item. One that no file defines any longer gets a stand-in, so that the
    /// item outlives the mistake.
    pub(crate) fn for_saved(
        &mut self,
        key: &str,
        graphic: Graphic,
        terrain: &dyn Terrain,
    ) -> Arc<Kind> {
        if let Some(kind) = self.0.get(key) {
            return kind.clone();
        }
        if graphic_in(key).is_none() {
            tracing::warn!(kind = key, "saved items are of a kind that no item file defines");
        }
        let kind = Arc::new(match terrain.tile(graphic) {
            Some(tile) => Kind::from_tile(key, graphic, tile),
            None => Kind::plain(key, graphic),
        });
        self.0.insert(key.into(), kind.clone());
        kind
    }
}

fn graphic_in(key: &str) -> Option<Graphic> {
    let digits = key.strip_prefix("0x").or_else(|| key.strip_prefix("0X"))?;
    u16::from_str_radix(digits, 16).ok().map(Graphic)
}
