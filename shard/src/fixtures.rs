//! What the built-in doors, keys, teleporters and vendors know of an item. Give one of these to an
//! item with [`set_saved`](crate::Context::set_saved).
//!
//! A `sign` needs none: its text is its name. A `door` is open or closed by its [`DoorArt`].

use runewire_core::wire::{Facet, Point};
use serde::{Deserialize, Serialize};

pub use crate::kinds::DoorArt;
use crate::world::Saved;

/// Where a `teleporter` takes a player who steps on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Coordinates", into = "Coordinates")]
pub struct Destination {
    /// On which facet.
    pub facet: Facet,
    /// Where.
    pub at: Point,
}

impl Saved for Destination {
    const KEY: &str = "runewire.destination";
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Coordinates {
    #[serde(default)]
    facet: u8,
    at: (u16, u16, i8),
}

impl From<Coordinates> for Destination {
    fn from(Coordinates { facet, at: (x, y, z) }: Coordinates) -> Self {
        Self { facet: Facet(facet), at: Point::new(x, y, z) }
    }
}

impl From<Destination> for Coordinates {
    fn from(Destination { facet, at }: Destination) -> Self {
        Self { facet: facet.0, at: (at.x, at.y, at.z) }
    }
}

/// The cut of a `key`. One without it is blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Key(pub u32);

impl Saved for Key {
    const KEY: &str = "runewire.key";
}

/// The lock of a `door`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lock {
    /// The cut of the keys that fit it.
    pub key: Key,
    /// Whether only those who carry such a key can open the door.
    #[serde(rename = "locked")]
    pub is_locked: bool,
}

impl Saved for Lock {
    const KEY: &str = "runewire.lock";
}

/// Marks an item that no vendor buys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unsellable;

impl Saved for Unsellable {
    const KEY: &str = "runewire.unsellable";
}
