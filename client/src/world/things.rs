//! Mobiles and items.

use runewire_core::packet::mobile::{MobileFlags, MobileMoving, Notoriety};
use runewire_core::wire::{Body, Direction, Graphic, Hue, Layer, Point, Serial};

use super::names::Description;

/// A person or a creature.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mobile {
    pub(super) shown: MobileMoving,
    pub(super) health: Option<Health>,
    pub(super) is_poisoned: bool,
    pub(super) description: Description,
}

/// A mobile's hit points. Servers usually scale those of others, to 25 or 100.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Health {
    /// What it has.
    pub current: u16,
    /// The most that it can have.
    pub max: u16,
}

impl Mobile {
    /// Its serial.
    pub fn serial(&self) -> Serial {
        self.shown.serial
    }

    /// Its name with any title, or nothing until the server has said.
    pub fn name(&self) -> &str {
        self.description.name()
    }

    /// The lines of its tooltip, the name first.
    pub fn tooltip(&self) -> impl Iterator<Item = &str> {
        self.description.lines()
    }

    /// Where it stands.
    pub fn position(&self) -> Point {
        self.shown.at
    }

    /// Which way it faces.
    pub fn facing(&self) -> Direction {
        self.shown.direction.facing()
    }

    /// Its body.
    pub fn body(&self) -> Body {
        self.shown.body
    }

    /// The colour of its skin.
    pub fn hue(&self) -> Hue {
        self.shown.hue
    }

    /// Its state, such as war mode.
    pub fn flags(&self) -> MobileFlags {
        self.shown.flags
    }

    /// Its standing with the player.
    pub fn notoriety(&self) -> Notoriety {
        self.shown.notoriety
    }

    /// Its hit points, once the server has said.
    pub fn health(&self) -> Option<Health> {
        self.health
    }

    /// Whether it is poisoned.
    pub fn is_poisoned(&self) -> bool {
        self.is_poisoned
    }

    /// Whether it has the body of a dead player.
    pub fn is_ghost(&self) -> bool {
        is_ghost(self.body())
    }
}

pub(super) fn is_ghost(body: Body) -> bool {
    matches!(body.0, 0x192 | 0x193 | 0x25F | 0x260 | 0x2B6 | 0x2B7)
}

/// An item, or a pile of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub(super) serial: Serial,
    pub(super) graphic: Graphic,
    pub(super) hue: Hue,
    pub(super) amount: u16,
    pub(super) place: Place,
    /// Its place in the last listing of its container, which is all that ties it to a price.
    pub(super) rank: u16,
    pub(super) is_multi: bool,
    pub(super) is_open: bool,
    pub(super) description: Description,
}

/// Where an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// On this tile.
    Ground(Point),
    /// In a container.
    Inside {
        /// The container.
        container: Serial,
        /// Pixels from the left of its picture.
        x: u16,
        /// Pixels from the top.
        y: u16,
    },
    /// On a mobile.
    Worn {
        /// The mobile.
        mobile: Serial,
        /// Where on it.
        layer: Layer,
    },
}

impl Place {
    /// The container or the mobile, or [`Serial::WORLD`] for the ground.
    pub fn parent(self) -> Serial {
        match self {
            Self::Ground(_) => Serial::WORLD,
            Self::Inside { container: parent, .. } | Self::Worn { mobile: parent, .. } => parent,
        }
    }
}

impl Item {
    pub(super) fn new(serial: Serial, graphic: Graphic, hue: Hue, place: Place) -> Self {
        let (rank, is_multi, is_open, description) = Default::default();
        Self { serial, graphic, hue, amount: 1, place, rank, is_multi, is_open, description }
    }

    /// Its serial.
    pub fn serial(&self) -> Serial {
        self.serial
    }

    /// Its name, or nothing until the server has said. That of a pile may begin with its amount.
    pub fn name(&self) -> &str {
        self.description.name()
    }

    /// The lines of its tooltip, the name first.
    pub fn tooltip(&self) -> impl Iterator<Item = &str> {
        self.description.lines()
    }

    /// Its art.
    pub fn graphic(&self) -> Graphic {
        self.graphic
    }

    /// Its colour.
    pub fn hue(&self) -> Hue {
        self.hue
    }

    /// How many there are, at least 1. For a corpse, it is the body.
    pub fn amount(&self) -> u16 {
        self.amount.max(1)
    }

    /// Where it is.
    pub fn place(&self) -> Place {
        self.place
    }

    /// Its tile, if it lies on the ground.
    pub fn position(&self) -> Option<Point> {
        if let Place::Ground(at) = self.place { Some(at) } else { None }
    }

    /// Whether it is a house or a boat, whose graphic is no entry in the item art.
    pub fn is_multi(&self) -> bool {
        self.is_multi
    }

    /// Whether it is a container that the server has opened, so that its contents are known.
    pub fn is_open(&self) -> bool {
        self.is_open
    }
}
