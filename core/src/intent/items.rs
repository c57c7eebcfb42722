use super::intents;
use crate::packet::board::BoardCommand;
use crate::packet::book::Page;
use crate::wire::{List, Point, Serial, Text};

intents! {
    /// Lifts an item with an empty hand. It counts as held unless the lift is rejected.
    pub struct Lift {
        /// The item.
        pub item: Serial,
        /// How many of a pile, unchecked.
        pub amount: u16,
    }

    /// Drops the held item.
    pub struct PutDown {
        /// The item.
        pub item: Serial,
        /// Where.
        pub on: DropTarget,
    }

    /// Puts the held item on a mobile.
    pub struct Equip {
        /// The item.
        pub item: Serial,
        /// Who is to wear it.
        pub mobile: Serial,
    }

    /// Double-clicks an item or a mobile.
    pub struct Use {
        /// Which.
        pub serial: Serial,
    }

    /// Single-clicks an item or a mobile, for its name.
    pub struct Look {
        /// Which.
        pub serial: Serial,
    }

    /// Writes on a book's cover.
    pub struct TitleBook<'a> {
        /// The book.
        pub book: Serial,
        /// Its new title.
        pub title: Text<'a>,
        /// Its new author.
        pub author: Text<'a>,
    }

    /// Asks for pages of a book, or writes them.
    pub struct TurnPages<'a> {
        /// The book.
        pub book: Serial,
        /// The pages. One with no lines is asked for.
        pub pages: List<'a, Page<'a>>,
    }

    /// Reads, posts to or removes from a bulletin board.
    pub struct UseBoard<'a> {
        /// What is asked.
        pub command: BoardCommand<'a>,
    }
}

/// Where an item is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DropTarget {
    /// On the ground.
    Ground(Point),
    /// On a mobile.
    Mobile(Serial),
    /// On an item.
    Item {
        /// Which.
        item: Serial,
        /// The pixel in its window, or `None` for the item itself.
        spot: Option<(u16, u16)>,
    },
}
