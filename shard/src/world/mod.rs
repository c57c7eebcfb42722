//! Mobiles, items, saved data, and where they are. Nothing here knows of connections or of SQL.
//!
//! Every function that changes something records a [`Change`].

#[cfg(test)]
pub(crate) mod audit;
mod changes;
mod contents;
mod data;
mod gauge;
mod grid;
mod heaps;
mod item;
mod items;
mod misfit;
mod mobile;
mod mobiles;
mod names;
mod placement;
mod posts;
mod restore;
mod serials;
mod skills;

use std::collections::BTreeMap;

pub(crate) use changes::{Change, End, Gait};
use data::Data;
pub(crate) use data::DataKey;
pub use data::{Owner, Saved};
pub use gauge::Gauge;
pub(crate) use grid::{Grid, Sector};
use heaps::Heaps;
pub use item::{Item, Place};
pub(crate) use items::{check_amount, largest_pile};
pub use misfit::Misfit;
pub(crate) use mobile::Identity;
pub use mobile::{HealthBar, Mobile, Position};
use names::Names;
pub(crate) use posts::Post;
pub(crate) use restore::Stored;
use runewire_core::wire::Serial;
use rustc_hash::FxHashMap;
pub(crate) use serials::{Reservation, Serials, Unused};
pub(crate) use skills::SkillRow;
pub use skills::Skills;

use crate::config::WorldLimits;
use crate::ids::AccountId;

/// Every mobile, item and saved value. Change it through a [`Context`](crate::Context).
#[derive(Debug)]
pub struct World {
    mobiles: FxHashMap<Serial, Mobile>,
    characters: BTreeMap<(AccountId, u8), Serial>,
    names: Names,
    /// The mobiles that are on the map.
    standing: Grid<Serial>,
    items: FxHashMap<Serial, Item>,
    ground: Grid<Serial>,
    /// The solid items on the ground, apart from the rest so that a step need not look at those.
    solids: Grid<Serial>,
    heaps: Heaps,
    boards: FxHashMap<Serial, Vec<Post>>,
    data: Data,
    changes: Vec<Change>,
    limits: WorldLimits,
    is_new: bool,
    pub(crate) serials: Serials,
}
