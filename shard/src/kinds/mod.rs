//! Item kinds, mobile kinds and spawn points, which are data: built-in TOML, the game's own, the
//! operator's files, and the client's tile data.

mod book;
mod data;
mod door_art;
mod item;
mod item_file;
mod measures;
mod mobile;
mod names;
mod shop;
mod source;
mod spawn;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use book::Book;
pub use data::KindData;
pub use door_art::DoorArt;
pub use item::Kind;
use item_file::ItemEntry;
pub use measures::{Stats, Weight};
use mobile::MobileEntry;
pub use mobile::MobileKind;
use runewire_core::wire::{Body, Graphic};
pub use shop::{Shop, Ware};
pub use source::read_text;
use source::{Source, Table};
pub use spawn::SpawnPoint;

use crate::config::ShardConfig;
use crate::error::Error;
use crate::terrain::Terrain;

/// The TOML that a game's rules bring with them.
#[derive(Debug, Default)]
pub(crate) struct KindTexts {
    pub(crate) items: Vec<String>,
    pub(crate) mobiles: Vec<String>,
    pub(crate) spawns: Vec<String>,
}

/// All that the data files say, by key.
#[derive(Debug, Default)]
pub(crate) struct Kinds {
    items: BTreeMap<String, Arc<Kind>>,
    mobiles: BTreeMap<String, Arc<MobileKind>>,
    /// For saved creatures whose kind has gone. No new ones are made from these.
    lost_mobiles: BTreeMap<String, Arc<MobileKind>>,
    spawn_points: BTreeMap<String, SpawnPoint>,
    is_unread: bool,
}

impl Kinds {
    /// None at all, so that every saved kind gets a stand-in, and no warning.
    pub(crate) fn unread() -> Self {
        Self { is_unread: true, ..Self::default() }
    }

    /// `behaviours` are those that a double click can run.
    pub(crate) fn load(
        texts: &KindTexts,
        files: &ShardConfig,
        behaviours: &[&str],
        terrain: &dyn Terrain,
    ) -> Result<Self, Error> {
        let mut kinds = Self::default();
        for source in Source::all(include_str!("items.toml"), &texts.items, &files.item_files) {
            for table in source.tables::<ItemEntry>("item kinds")? {
                // A built-in kind's flow may have been left out on purpose.
                if !matches!(source, Source::BuiltIn(_)) {
                    report_unknown_behaviour(&table, behaviours);
                }
                kinds.items.insert(table.key.clone(), Arc::new(table.entry.into_kind(&table.key)));
            }
        }
        let built_in = include_str!("mobiles.toml");
        for source in Source::all(built_in, &texts.mobiles, &files.mobile_files) {
            for Table { key, origin, entry } in source.tables::<MobileEntry>("mobile kinds")? {
                let mut table = Table { entry: entry.into_kind(&key), key, origin };
                // An operator's item file from before there were creatures must not stop the server.
                if !matches!(source, Source::BuiltIn(_)) {
                    kinds
                        .check_goods(&mut table.entry, terrain)
                        .map_err(|why| table.fault(&why))?;
                }
                kinds.mobiles.insert(table.key, Arc::new(table.entry));
            }
        }
        for source in Source::all("", &texts.spawns, &files.spawn_files) {
            for table in source.tables("spawn points")? {
                kinds.check_spawn_point(&table.entry, terrain).map_err(|why| table.fault(&why))?;
                kinds.spawn_points.insert(table.key, table.entry);
            }
        }
        Ok(kinds)
    }

    fn check_goods(&mut self, kind: &mut MobileKind, terrain: &dyn Terrain) -> Result<(), String> {
        let mut find = |key: &String| {
            self.item(key, terrain).ok_or_else(|| format!("names {key:?}, which is no item kind"))
        };
        let mut layers = Vec::new();
        for key in &kind.wears {
            match find(key)?.layer {
                None => return Err(format!("wears {key:?}, which has no layer")),
                Some(layer) if layers.contains(&layer) => {
                    return Err(format!("wears {key:?} on a layer that is taken"));
                }
                Some(layer) => layers.push(layer),
            }
        }
        kind.shop = kind.shop.checked(&mut find)?;
        kind.carries.keys().try_for_each(|key| find(key).map(drop))
    }

    pub(crate) fn check_spawn_point(
        &self,
        point: &SpawnPoint,
        terrain: &dyn Terrain,
    ) -> Result<(), String> {
        let size = terrain.size(point.area.facet());
        if self.mobile(&point.kind).is_none() {
            Err(format!("spawns {:?}, which is no mobile kind", point.kind))
        } else if !size.is_some_and(|size| size.contains(point.area.corners().1)) {
            Err("has an area that is not on the map".into())
        } else if point.count > SpawnPoint::MOST {
            Err(format!("has a count over {}", SpawnPoint::MOST))
        } else {
            Ok(())
        }
    }

    /// The item kinds that are known by name.
    pub(crate) fn items(&self) -> impl Iterator<Item = &Arc<Kind>> {
        self.items.values().filter(|kind| graphic_in(&kind.key).is_none())
    }

    pub(crate) fn mobiles(&self) -> impl Iterator<Item = &Arc<MobileKind>> {
        self.mobiles.values()
    }

    pub(crate) fn spawn_points(&self) -> &BTreeMap<String, SpawnPoint> {
        &self.spawn_points
    }

    /// Finds a kind by its key, in any letter case, or by a graphic such as "0x0EED".
    pub(crate) fn item(&mut self, key: &str, terrain: &dyn Terrain) -> Option<Arc<Kind>> {
        let Some(graphic) = graphic_in(key) else {
            return self.items.get(&key.to_lowercase()).cloned();
        };
        Some(self.saved_item(&self.item_key(key), graphic, terrain))
    }

    /// The key of the kind that [`item`](Self::item) would find.
    pub(crate) fn item_key(&self, name: &str) -> String {
        let Some(graphic) = graphic_in(name) else { return name.to_lowercase() };
        let named = self.items().find(|kind| kind.graphic == graphic && !kind.is_concealed);
        named.map_or_else(|| format!("{:#06x}", graphic.0), |kind| kind.key.clone())
    }

    pub(crate) fn mobile(&self, key: &str) -> Option<&Arc<MobileKind>> {
        self.mobiles.get(&key.to_lowercase())
    }

    /// The kind of a saved item. One that no file defines any longer gets a stand-in, so that the
    /// item outlives the mistake.
    pub(crate) fn saved_item(
        &mut self,
        key: &str,
        graphic: Graphic,
        terrain: &dyn Terrain,
    ) -> Arc<Kind> {
        if let Some(kind) = self.items.get(key) {
            return kind.clone();
        }
        if graphic_in(key).is_none() && !self.is_unread {
            tracing::warn!(kind = key, "saved items are of a kind that no item file defines");
        }
        let door = self.items.get("door").filter(|_| DoorArt::of(graphic).is_some());
        let kind = Arc::new(match (door, terrain.tile(graphic)) {
            (Some(door), _) => Kind { key: key.into(), graphic, ..Kind::clone(door) },
            (None, Some(tile)) => Kind::from_tile(key, graphic, tile),
            (None, None) => Kind::plain(key, graphic),
        });
        self.items.insert(key.into(), kind.clone());
        kind
    }

    /// The same for a saved creature.
    pub(crate) fn saved_mobile(&mut self, key: &str, body: Body) -> Arc<MobileKind> {
        if let Some(kind) = self.mobiles.get(key) {
            return kind.clone();
        }
        let stand_in = self.lost_mobiles.entry(key.into()).or_insert_with(|| {
            if !self.is_unread {
                tracing::warn!(
                    kind = key,
                    "saved creatures are of a kind that no mobile file defines"
                );
            }
            Arc::new(MobileKind::plain(key, body))
        });
        stand_in.clone()
    }
}

/// Only a warning, as one item file may serve several games.
fn report_unknown_behaviour(table: &Table<ItemEntry>, known: &[&str]) {
    if let Some(name) = table.entry.named_behaviour().filter(|name| !known.contains(name)) {
        let why = format!("has the unknown behaviour {name:?}; there are {}", known.join(", "));
        tracing::warn!("{}", table.fault(&why));
    }
}

fn graphic_in(key: &str) -> Option<Graphic> {
    let digits = key.strip_prefix("0x").or_else(|| key.strip_prefix("0X"))?;
    u16::from_str_radix(digits, 16).ok().map(Graphic)
}
