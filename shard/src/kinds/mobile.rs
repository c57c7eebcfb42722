use std::collections::BTreeMap;
use std::time::Duration;

use runewire_core::packet::mobile::Notoriety;
use runewire_core::wire::{Body, Hue};
use serde::Deserialize;

use super::names::NotorietyName;
use super::{KindData, Stats};
use super::{Shop, Ware};

/// What a new creature of one sort is like. A creature is any mobile that no account owns.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MobileKind {
    /// What saved creatures, spawn points and commands call it, in lower case.
    pub key: String,
    /// What players see it called.
    pub name: String,
    /// Its shape.
    pub body: Body,
    /// Its colour.
    pub hue: Hue,
    /// The colour of its name.
    pub notoriety: Notoriety,
    /// Its stats.
    pub stats: Stats,
    /// Its most hit points, unless they follow from its stats.
    pub hits: Option<u16>,
    /// The same for mana.
    pub mana: Option<u16>,
    /// The same for stamina.
    pub stamina: Option<u16>,
    /// The item kinds that it wears.
    pub wears: Vec<String>,
    /// The item kinds in its backpack, with their amounts.
    pub carries: BTreeMap<String, u32>,
    /// What it sells and buys. For most kinds, nothing.
    pub shop: Shop,
    /// Whether it opens players' bank boxes.
    pub is_banker: bool,
    /// Its `data` table.
    pub data: KindData,
}

impl MobileKind {
    /// A kind with nothing but a body.
    pub(super) fn plain(key: &str, body: Body) -> Self {
        Self {
            key: key.into(),
            name: key.replace('_', " "),
            body,
            hue: Hue(0),
            notoriety: Notoriety::ATTACKABLE,
            stats: Stats { strength: 10, dexterity: 10, intelligence: 10 },
            hits: None,
            mana: None,
            stamina: None,
            wears: Vec::new(),
            carries: BTreeMap::new(),
            shop: Shop::default(),
            is_banker: false,
            data: KindData::default(),
        }
    }
}

/// The form of a table in a mobile file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MobileEntry {
    name: Option<String>,
    body: u16,
    #[serde(default)]
    hue: u16,
    notoriety: Option<NotorietyName>,
    stats: Option<Stats>,
    hits: Option<u16>,
    mana: Option<u16>,
    stamina: Option<u16>,
    #[serde(default)]
    wears: Vec<String>,
    #[serde(default)]
    carries: BTreeMap<String, u32>,
    #[serde(default)]
    sells: BTreeMap<String, Ware>,
    #[serde(default)]
    buys: BTreeMap<String, u16>,
    restock_minutes: Option<u32>,
    #[serde(default)]
    banker: bool,
    #[serde(default)]
    data: KindData,
}

impl MobileEntry {
    pub(super) fn into_kind(self, key: &str) -> MobileKind {
        let plain = MobileKind::plain(key, Body(self.body));
        let restock = Duration::from_mins(self.restock_minutes.unwrap_or(60).into());
        MobileKind {
            name: self.name.unwrap_or(plain.name),
            hue: Hue(self.hue),
            notoriety: self.notoriety.map_or(plain.notoriety, |name| name.0),
            stats: self.stats.unwrap_or(plain.stats),
            hits: self.hits,
            mana: self.mana,
            stamina: self.stamina,
            wears: self.wears,
            carries: self.carries,
            shop: Shop { sells: self.sells, buys: self.buys, restock },
            is_banker: self.banker,
            data: self.data,
            ..plain
        }
    }
}
