//! What has changed since the last save.

use runewire_core::wire::Serial;
use rustc_hash::FxHashSet;

use crate::world::{Change, DataKey, Item, Mobile, Owner, Position, Post, Unused, World};

/// Changes that are saved together or not at all. Each states a whole row, so applying a batch
/// twice is the same as applying it once.
#[derive(Debug)]
pub struct Batch {
    pub(crate) updates: Vec<Update>,
    pub(crate) unused: Unused,
}

/// The present state of something that changed. `None` means that it is gone.
#[derive(Debug)]
pub(crate) enum Update {
    Mobile(Serial, Option<Box<Mobile>>),
    /// Only where a mobile stands, which is most of what changes and is cheap to write.
    Position(Serial, Position),
    Item(Serial, Option<Item>),
    Post {
        board: Serial,
        post: Serial,
        state: Option<Box<Post>>,
    },
    Data(Owner, DataKey, Option<String>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Row {
    Mobile(Serial),
    Item(Serial),
    Post { board: Serial, post: Serial },
    Data(Owner, DataKey),
}

/// The rows that differ from the store's. However often one changes, it is here once.
#[derive(Debug, Default)]
pub(super) struct Unsaved {
    rows: FxHashSet<Row>,
    positions: FxHashSet<Serial>,
}

impl Unsaved {
    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.positions.is_empty()
    }

    #[inline]
    pub(super) fn note(&mut self, change: &Change) {
        let row = match *change {
            Change::MobileMoved { mobile, .. } => {
                self.positions.insert(mobile);
                return;
            }
            Change::MobileAppeared(_) | Change::MobileVanished(_) | Change::ItemUncovered(_) => {
                return;
            }
            Change::MobileMade(serial) => Row::Mobile(serial),
            Change::MobileEdited { before: ref mobile } | Change::MobileRemoved(ref mobile) => {
                Row::Mobile(mobile.serial)
            }
            Change::ItemMade { item, .. }
            | Change::ItemMoved { item, .. }
            | Change::ItemEdited(item) => Row::Item(item),
            Change::ItemRemoved { ref item, .. } => Row::Item(item.serial),
            Change::PostAdded { board, post } | Change::PostRemoved { board, post } => {
                Row::Post { board, post }
            }
            Change::DataEdited(owner, ref key) => Row::Data(owner, key.clone()),
        };
        self.rows.insert(row);
    }

    /// Copies out everything that changed, and counts it as saved.
    pub(super) fn take(&mut self, world: &World, unused: Unused) -> Batch {
        let mut updates = Vec::with_capacity(self.rows.len() + self.positions.len());
        let only_moved = self.positions.drain().filter(|it| !self.rows.contains(&Row::Mobile(*it)));
        let moved = only_moved.filter_map(|serial| world.mobile(serial));
        updates.extend(moved.map(|mobile| Update::Position(mobile.serial, mobile.position)));
        updates.extend(self.rows.drain().filter_map(|row| state_of(row, world)));
        // Walking a set costs by its capacity, which one big change must not set for good.
        self.rows.shrink_to(updates.len() * 2 + 1024);
        self.positions.shrink_to(updates.len() * 2 + 1024);
        Batch { updates, unused }
    }

    /// Counts a batch that could not be saved as changed again.
    pub(super) fn keep(&mut self, batch: &Batch) {
        for update in &batch.updates {
            match *update {
                Update::Position(serial, _) => self.positions.insert(serial),
                Update::Mobile(serial, _) => self.rows.insert(Row::Mobile(serial)),
                Update::Item(serial, _) => self.rows.insert(Row::Item(serial)),
                Update::Post { board, post, .. } => self.rows.insert(Row::Post { board, post }),
                Update::Data(owner, ref key, _) => self.rows.insert(Row::Data(owner, key.clone())),
            };
        }
    }
}

fn state_of(row: Row, world: &World) -> Option<Update> {
    Some(match row {
        Row::Mobile(serial) => Update::Mobile(serial, world.mobile(serial).cloned().map(Box::new)),
        Row::Item(serial) => Update::Item(serial, world.item(serial).cloned()),
        Row::Post { board, post } => {
            Update::Post { board, post, state: world.post(board, post).cloned().map(Box::new) }
        }
        Row::Data(owner, key) => {
            let text = world.saved_text(owner, &key)?;
            Update::Data(owner, key, text)
        }
    })
}
