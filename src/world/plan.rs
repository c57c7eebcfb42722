//! The form of a world file.

use std::collections::BTreeMap;

use runewire_core::wire::{Facet, Graphic, Point};
use runewire_shard::fixtures::{Destination, DoorArt, Lock};
use runewire_shard::{Item, Kind, Place, Saved, SpawnPoint, World};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Plan {
    #[serde(rename = "fixture", default, skip_serializing_if = "Vec::is_empty")]
    pub(super) fixtures: Vec<Fixture>,
    #[serde(rename = "spawn", default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) spawns: BTreeMap<String, SpawnPoint>,
}

/// An item on the ground that players cannot lift. What is `None` is as for a new one of its kind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Fixture {
    pub(super) id: Option<FixtureId>,
    pub(super) kind: String,
    #[serde(default)]
    pub(super) facet: u8,
    pub(super) at: (u16, u16, i8),
    pub(super) graphic: Option<u16>,
    pub(super) hue: Option<u16>,
    pub(super) amount: Option<u16>,
    pub(super) name: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) tooltip: Vec<String>,
    pub(super) destination: Option<Destination>,
    pub(super) lock: Option<Lock>,
}

/// What an import knows a fixture by, wherever it has been moved since.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct FixtureId(pub(super) String);

impl Saved for FixtureId {
    const KEY: &str = "runewire.fixture_id";
}

impl Fixture {
    /// `None` if the item is no fixture. A door is described as closed.
    pub(super) fn of(world: &World, item: &Item) -> Option<Self> {
        let (Place::Ground { facet, at }, false) = (item.place, item.is_movable) else {
            return None;
        };
        let (graphic, at) = closed(&item.kind, item.graphic, at);
        Some(Self {
            id: world.saved(item.serial).cloned(),
            kind: item.kind.key.clone(),
            facet: facet.0,
            at: (at.x, at.y, at.z),
            graphic: (graphic != item.kind.graphic).then_some(graphic.0),
            hue: Some(item.hue.0).filter(|hue| *hue != 0),
            amount: Some(item.amount).filter(|amount| *amount != 1),
            name: item.name().map(String::from),
            tooltip: item.tooltip().to_vec(),
            destination: world.saved(item.serial).copied(),
            lock: world.saved(item.serial).copied(),
        })
    }

    pub(super) fn spot(&self) -> (Facet, Point) {
        (Facet(self.facet), Point::new(self.at.0, self.at.1, self.at.2))
    }
}

/// The graphic and the spot that an item has if it is a door and is closed. Other items stay so.
pub(super) fn closed(kind: &Kind, graphic: Graphic, at: Point) -> (Graphic, Point) {
    let door = DoorArt::of(graphic).filter(|_| kind.behaviour == "door");
    door.map(|door| door.swung(at, false)).map_or((graphic, at), |(art, at)| (art.graphic(), at))
}
