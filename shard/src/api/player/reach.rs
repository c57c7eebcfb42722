//! What a player can see, and what it can touch.

use runewire_core::packet::item::LiftRefusal;
use runewire_core::wire::{Point, Serial};

use super::Player;
use crate::view::Access;
use crate::world::{Item, Mobile, Place, Position};

/// How many tiles away a player can touch something.
const REACH: u16 = 2;

/// Why a player cannot touch an item. It displays as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OutOfReach {
    /// There is no such item.
    #[error("That is not there.")]
    Missing,
    /// It is more than two tiles away.
    #[error("That is too far away.")]
    TooFar,
    /// A wall or a floor is in the way.
    #[error("You cannot see that.")]
    OutOfSight,
    /// Another character has it.
    #[error("That does not belong to you.")]
    NotYours,
}

impl From<OutOfReach> for LiftRefusal {
    fn from(why: OutOfReach) -> Self {
        match why {
            OutOfReach::Missing => Self::CANNOT_LIFT,
            OutOfReach::TooFar => Self::TOO_FAR,
            OutOfReach::OutOfSight => Self::OUT_OF_SIGHT,
            OutOfReach::NotYours => Self::NOT_YOURS,
        }
    }
}

impl Player<'_> {
    /// An item, if the player has it, or it lies within two tiles with nothing in the way, or it is
    /// in a container to which the player has [full access](Access::Full).
    pub fn reach(&self, item: Serial) -> Result<&Item, OutOfReach> {
        let item = self.world().item(item).ok_or(OutOfReach::Missing)?;
        match item.place {
            _ if self.has_full_access(item) => {}
            _ if item.kind.is_concealed => return Err(OutOfReach::Missing),
            Place::Ground { facet, at } if self.world().is_covered(item.serial, facet, at) => {
                return Err(OutOfReach::Missing);
            }
            place => self.reach_place(place)?,
        }
        Ok(item)
    }

    /// The same for whatever is at a place.
    pub fn reach_place(&self, place: Place) -> Result<(), OutOfReach> {
        for outer in self.world().containers_around(place) {
            if self.has_full_access(outer) {
                return Ok(());
            } else if outer.kind.is_concealed && self.world().owner(place) == Some(self.serial) {
                return Err(OutOfReach::TooFar);
            } else if outer.kind.is_concealed {
                return Err(OutOfReach::NotYours);
            }
        }
        match self.world().outermost(place) {
            Place::Ground { facet, at } if facet == self.position().facet => self.reach_point(at),
            Place::Ground { .. } => Err(OutOfReach::TooFar),
            Place::Inside { .. } => Err(OutOfReach::Missing),
            carried if carried.parent() == Some(self.serial()) => Ok(()),
            _ => Err(OutOfReach::NotYours),
        }
    }

    fn reach_point(&self, at: Point) -> Result<(), OutOfReach> {
        let position = self.position();
        if position.at.distance(at) > REACH {
            Err(OutOfReach::TooFar)
        } else if self.in_sight(position.facet, position.at, at) {
            Ok(())
        } else {
            Err(OutOfReach::OutOfSight)
        }
    }

    fn has_full_access(&self, container: &Item) -> bool {
        self.sight().access(self.serial, container.serial) == Some(Access::Full)
    }

    /// A creature or a player, if the player's client is being shown it.
    pub fn see_mobile(&self, serial: Serial) -> Option<&Mobile> {
        let world = self.world();
        world.mobile(serial).filter(|mobile| self.sight().sees_mobile(world, self.viewer(), mobile))
    }

    /// The same, if it is within `range` tiles.
    pub fn see_mobile_within(&self, serial: Serial, range: u16) -> Option<&Mobile> {
        let here = self.position().at;
        self.see_mobile(serial).filter(|mobile| mobile.position.at.distance(here) <= range)
    }

    /// The nearest of the other mobiles that it sees within `range` tiles and that `is_wanted` picks.
    pub fn nearest(&self, range: u16, is_wanted: impl Fn(&Mobile) -> bool) -> Option<Serial> {
        let Position { facet, at, .. } = self.position();
        (self.world().mobiles_near(facet, at, range))
            .filter(|other| other.serial != self.serial && is_wanted(other))
            .filter(|other| self.see_mobile(other.serial).is_some())
            .min_by_key(|other| (other.position.at.distance(at), other.serial))
            .map(|other| other.serial)
    }

    /// An item, if the player's client is being shown it.
    pub fn see_item(&self, serial: Serial) -> Option<&Item> {
        let world = self.world();
        world.item(serial).filter(|item| self.sight().sees_item(world, self.viewer(), item))
    }

    /// Whether it sees this mobile or item.
    pub fn can_see(&self, serial: Serial) -> bool {
        self.see_mobile(serial).is_some() || self.see_item(serial).is_some()
    }

    /// Whether a spot on its facet is within its view range.
    pub fn sees_spot(&self, at: Point) -> bool {
        self.sight().sees_spot(self.world(), self.viewer(), self.position().facet, at)
    }
}
