//! What has changed since the last save.

use runewire_core::wire::Serial;
use rustc_hash::FxHashSet;

use super::{Item, Mobile, Position, Post, Unused, World};

/// One row's worth of change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dirty {
    Mobile(Serial),
    /// Only where a mobile stands, which is most of what changes and is cheap to write.
    Position(Serial),
    Item(Serial),
    Post {
        board: Serial,
        post: Serial,
    },
}

pub(super) type DirtySet = FxHashSet<Dirty>;

/// The present state of something that changed. `None` means that it is gone.
#[derive(Debug)]
pub(crate) enum Change {
    Mobile(Serial, Option<Box<Mobile>>),
    Position(Serial, Position),
    Item(Serial, Option<Item>),
    Post { board: Serial, post: Serial, state: Option<Box<Post>> },
}

/// Changes that are saved together or not at all.
#[derive(Debug)]
pub(crate) struct Batch {
    pub(crate) changes: Vec<Change>,
    pub(crate) unused: Unused,
}

impl World {
    pub(crate) fn has_changes(&self) -> bool {
        !self.dirty.is_empty()
    }

    /// Copies out everything that changed, and counts it as saved.
    pub(crate) fn take_changes(&mut self, unused: Unused) -> Batch {
        let mut changes = Vec::with_capacity(self.dirty.len());
        changes.extend(self.dirty.iter().filter_map(|dirty| self.state_of(*dirty)));
        self.dirty.clear();
        // Walking a set costs by its capacity, which one big change must not set for good.
        self.dirty.shrink_to(changes.len() * 2 + 1024);
        Batch { changes, unused }
    }

    /// Counts a batch that could not be saved as changed again.
    pub(crate) fn keep_changes(&mut self, batch: &Batch) {
        self.dirty.extend(batch.changes.iter().map(|change| match *change {
            Change::Mobile(serial, _) => Dirty::Mobile(serial),
            Change::Position(serial, _) => Dirty::Position(serial),
            Change::Item(serial, _) => Dirty::Item(serial),
            Change::Post { board, post, .. } => Dirty::Post { board, post },
        }));
    }

    fn state_of(&self, dirty: Dirty) -> Option<Change> {
        Some(match dirty {
            Dirty::Mobile(serial) => {
                Change::Mobile(serial, self.mobile(serial).cloned().map(Box::new))
            }
            Dirty::Position(serial) => Change::Position(serial, self.mobile(serial)?.position),
            Dirty::Item(serial) => Change::Item(serial, self.item(serial).cloned()),
            Dirty::Post { board, post } => {
                Change::Post { board, post, state: self.post(board, post).cloned().map(Box::new) }
            }
        })
    }
}
