use std::sync::Arc;

use runewire_core::wire::{Facet, Graphic, Hue, Layer, Point, Serial};

use crate::kinds::{Book, Kind, Weight};

/// A thing in the world. Change one with [`change_item`](crate::Context::change_item).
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
    /// Whether players can lift it.
    pub is_movable: bool,
    /// Where it is.
    pub place: Place,
    /// Boxed, since most items have none.
    pub(super) texts: Option<Box<Texts>>,
    pub(super) contents: Vec<Serial>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Texts {
    name: Option<String>,
    tooltip: Vec<String>,
    book: Option<Book>,
}

impl Item {
    /// The largest pile.
    pub const MAX_AMOUNT: u16 = 60_000;

    pub(crate) fn new(serial: Serial, kind: Arc<Kind>, place: Place) -> Self {
        let book = kind.book.clone();
        Self {
            serial,
            graphic: kind.graphic,
            hue: Hue(0),
            amount: 1,
            is_movable: kind.is_movable,
            texts: book.is_some().then(|| Box::new(Texts { book, ..Texts::default() })),
            contents: Vec::new(),
            kind,
            place,
        }
    }

    /// Its name as players see it, with the amount of a pile.
    pub fn label(&self) -> String {
        let title = self.book().map(|book| book.title.as_str()).filter(|title| !title.is_empty());
        match (self.name().or(title), self.amount) {
            (name, ..=1) => name.unwrap_or(&self.kind.name).into(),
            (name, amount) => format!("{amount} {}", name.unwrap_or(&self.kind.plural)),
        }
    }

    /// The name that it has in place of its kind's.
    pub fn name(&self) -> Option<&str> {
        self.texts.as_ref()?.name.as_deref()
    }

    /// Gives it a name of its own. An empty one brings back its kind's.
    pub fn set_name(&mut self, name: &str) {
        self.texts.get_or_insert_default().name = (!name.is_empty()).then(|| name.into());
    }

    /// The lines that its tooltip has besides its name, weight and bonuses.
    pub fn tooltip(&self) -> &[String] {
        self.texts.as_ref().map_or(&[], |texts| &texts.tooltip)
    }

    /// The same, to add to or change. A text with line breaks becomes several lines.
    pub fn tooltip_mut(&mut self) -> &mut Vec<String> {
        &mut self.texts.get_or_insert_default().tooltip
    }

    /// The weight of the whole pile, without what it holds.
    pub fn weight(&self) -> Weight {
        self.kind.weight.times(self.amount)
    }

    pub(crate) fn book(&self) -> Option<&Book> {
        self.texts.as_ref()?.book.as_ref()
    }

    pub(crate) fn set_book(&mut self, book: Book) {
        self.texts.get_or_insert_default().book = Some(book);
    }

    /// A copy with `edit` applied to all but what it is, where it is and what it holds.
    pub(crate) fn edited(&self, edit: impl FnOnce(&mut Self)) -> Self {
        let mut copy = self.clone();
        edit(&mut copy);
        if copy.tooltip().iter().any(|line| line.contains('\n')) {
            let lines = copy.tooltip().iter().flat_map(|line| line.split('\n'));
            *copy.tooltip_mut() = lines.map(String::from).collect();
        }
        // So that equal items are equal, whatever they have been through.
        copy.texts.take_if(|texts| **texts == Texts::default());
        let (kind, contents) = (self.kind.clone(), self.contents.clone());
        Self { serial: self.serial, kind, place: self.place, contents, ..copy }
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
