use std::sync::Arc;
use std::time::SystemTime;

use runewire_core::wire::{Facet, Graphic, Hue, Layer, Point, Serial};

use crate::Kind;

/// A thing in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// Its serial.
    pub serial: Serial,
    /// Its sort.
    pub kind: Arc<Kind>,
    /// Its art.
    pub graphic: Graphic,
    /// Its colour.
    pub hue: Hue,
    /// How many are in the pile; 1 unless the kind stacks.
    pub amount: u16,
    /// Where it is.
    pub place: Place,
    pub(crate) book: Option<Box<Book>>,
    pub(super) contents: Vec<Serial>,
}

impl Item {
    /// The largest pile.
    pub const MAX_AMOUNT: u16 = 60_000;

    pub(crate) fn new(serial: Serial, kind: Arc<Kind>, place: Place) -> Self {
        let (graphic, book) = (kind.graphic, kind.book.clone().map(Box::new));
        Self { serial, kind, graphic, hue: Hue(0), amount: 1, place, book, contents: Vec::new() }
    }

    /// Its name as players see it, with the amount of a pile.
    pub fn label(&self) -> String {
        match &self.book {
            Some(book) if !book.title.is_empty() => book.title.clone(),
            _ if self.amount > 1 => format!("{} {}", self.amount, self.kind.plural),
            _ => self.kind.name.clone(),
        }
    }

    /// Another pile like this one, in the same place.
    pub(crate) fn split_off(&self, serial: Serial, amount: u16) -> Self {
        Self {
            graphic: self.graphic,
            hue: self.hue,
            amount,
            ..Self::new(serial, self.kind.clone(), self.place)
        }
    }

    /// Whether the two are alike and make one pile.
    pub(crate) fn stacks_with(&self, other: &Self) -> bool {
        self.kind.stacks
            && (&self.kind.key, self.graphic, self.hue)
                == (&other.kind.key, other.graphic, other.hue)
    }
}

/// The one place where an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// Lying in the open.
    Ground {
        /// On which facet.
        facet: Facet,
        /// Where.
        at: Point,
    },
    /// In a container.
    Inside {
        /// Which.
        container: Serial,
        /// Pixels from the left of its window.
        x: u16,
        /// Pixels from the top of its window.
        y: u16,
    },
    /// On a mobile's body.
    Worn {
        /// Whose.
        mobile: Serial,
        /// Where on it.
        layer: Layer,
    },
    /// On a player's cursor.
    Held {
        /// Whose.
        mobile: Serial,
    },
}

impl Place {
    /// The container or mobile that has the item.
    pub fn parent(self) -> Option<Serial> {
        match self {
            Self::Ground { .. } => None,
            Self::Inside { container, .. } => Some(container),
            Self::Worn { mobile, .. } | Self::Held { mobile } => Some(mobile),
        }
    }
}

/// What is written in a book.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Book {
    pub(crate) title: String,
    pub(crate) author: String,
    pub(crate) is_writable: bool,
    pub(crate) pages: Vec<Vec<String>>,
}

impl Book {
    pub(crate) const LIMITS: &str =
        "A book takes a title of 60 characters, an author of 30, and 8 lines of 79 to a page.";
    pub(crate) const LINES: usize = 8;

    pub(crate) fn fits_cover(title: &str, author: &str) -> bool {
        title.chars().count() <= 60 && author.chars().count() <= 30
    }

    pub(crate) fn fits_page<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
        lines.enumerate().all(|(index, line)| index < Self::LINES && line.chars().count() < 80)
    }
}

/// A message on a bulletin board. Clients take it for an item, so it has an item's serial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Post {
    pub(crate) serial: Serial,
    pub(crate) board: Serial,
    pub(crate) reply_to: Option<Serial>,
    pub(crate) author: Serial,
    pub(crate) author_name: String,
    pub(crate) subject: String,
    pub(crate) lines: Vec<String>,
    pub(crate) written: SystemTime,
}
