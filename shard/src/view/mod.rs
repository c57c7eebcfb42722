//! Who sees what, and which packets a change becomes. It does not know why anything changed.
//!
//! A client has exactly what is within its view range, and itself forgets whatever falls beyond.
//! So who must be told what follows from positions, and no list of known things is kept.

mod containers;
mod items;
mod mobiles;
mod moving;
mod packets;
mod sight;
mod sky;
mod status;
mod surroundings;
mod tooltips;

pub(crate) use packets::{GREY, name_hue, post_as_item};
use runewire_core::wire::Serial;
use runewire_hub::Network;
pub use sight::Access;
use sight::Onlookers;
pub(crate) use sight::{FURTHEST_VIEW, Sight, Viewer};
pub use sky::{LocalSky, Sky};
pub(crate) use status::short_name;

use crate::terrain::Terrain;
use crate::world::{Change, World};

/// What the view remembers.
#[derive(Debug, Default)]
pub(crate) struct View {
    pub(crate) sight: Sight,
    sky: Sky,
    /// Empty between steps, and kept only for its memory.
    onlookers: Onlookers,
    /// The players whose weight or gold may have changed.
    stale_status: Vec<Serial>,
}

impl View {
    pub(crate) fn sky(&self) -> Sky {
        self.sky
    }

    #[inline]
    pub(crate) fn has_stale_status(&self) -> bool {
        !self.stale_status.is_empty()
    }
}

/// The view, with all that it needs in order to send.
pub(crate) struct Presenter<'a> {
    pub(crate) view: &'a mut View,
    pub(crate) world: &'a World,
    pub(crate) terrain: &'a dyn Terrain,
    pub(crate) network: &'a mut Network,
}

impl Presenter<'_> {
    /// Tells every client that a change concerns.
    #[inline]
    pub(crate) fn show(&mut self, change: &Change) {
        match *change {
            Change::MobileMoved { mobile, from, gait } => self.mobile_moved(mobile, from, gait),
            Change::MobileAppeared(serial) => self.mobile_appeared(serial),
            Change::MobileEdited { ref before } => self.mobile_edited(before),
            Change::MobileVanished(serial) => self.mobile_gone(self.world.played(serial)),
            Change::MobileRemoved(ref mobile) if mobile.is_present() => self.mobile_gone(mobile),
            Change::ItemMade { item, .. } | Change::ItemUncovered(item) => self.item_arrived(item),
            Change::ItemEdited(item) => self.item_arrived(item),
            Change::ItemMoved { item, from } => self.item_moved(item, from),
            Change::ItemRemoved { ref item, end } => self.item_removed(item, end),
            Change::PostAdded { board, post } => self.post_added(board, post),
            Change::PostRemoved { board, post } => self.post_removed(board, post),
            Change::MobileMade(_) | Change::MobileRemoved(_) | Change::DataEdited(..) => {}
        }
    }
}
