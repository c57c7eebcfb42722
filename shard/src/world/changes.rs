//! The one record of what changes. The view shows it, the store saves it, and events tell of it.

use runewire_core::wire::Serial;

use super::{DataKey, Item, Mobile, Owner, Place, Position, World};

/// One thing that has happened. What it led to is read from the world.
#[derive(Debug)]
pub(crate) enum Change {
    /// It exists, but is not on the map yet.
    MobileMade(Serial),
    MobileAppeared(Serial),
    MobileMoved {
        mobile: Serial,
        from: Position,
        gait: Gait,
    },
    MobileEdited {
        before: Box<Mobile>,
    },
    /// A character has left the map, and still exists.
    MobileVanished(Serial),
    MobileRemoved(Box<Mobile>),
    ItemMade {
        item: Serial,
        split_from: Option<Serial>,
    },
    ItemMoved {
        item: Serial,
        from: Place,
    },
    ItemEdited(Serial),
    /// It lay under an overfull heap.
    ItemUncovered(Serial),
    ItemRemoved {
        item: Box<Item>,
        end: End,
    },
    PostAdded {
        board: Serial,
        post: Serial,
    },
    PostRemoved {
        board: Serial,
        post: Serial,
    },
    DataEdited(Owner, DataKey),
}

/// How a mobile got from one position to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gait {
    /// A step or a turn that its player asked for, and so has drawn already.
    OwnStep,
    /// A step or a turn that the game made it take.
    ForcedStep,
    Teleport,
}

/// How an item came to be removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Alone,
    /// With the container or the mobile that had it.
    WithParent,
    MergedInto(Serial),
}

impl World {
    /// Hands over what has changed since the last call, in order.
    #[inline]
    pub(crate) fn drain_changes(&mut self, mut each: impl FnMut(&Self, Change)) {
        // Taken out and put back, so that a step allocates nothing.
        let mut changes = std::mem::take(&mut self.changes);
        changes.drain(..).for_each(|change| each(self, change));
        self.changes = changes;
    }
}
