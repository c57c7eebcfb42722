//! What a player can see, and what it can touch.

use runewire_core::packet::item::LiftRefusal;
use runewire_core::wire::{Point, Serial};

use crate::{Item, Mobile, Place, Player};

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
    /// An item, if the player has it, or it lies within two tiles with nothing in the way.
    pub fn reach(&self, item: Serial) -> Result<&Item, OutOfReach> {
        let item = self.world().item(item).ok_or(OutOfReach::Missing)?;
        self.reach_place(item.place)?;
        Ok(item)
    }

    pub(crate) fn reach_place(&self, place: Place) -> Result<(), OutOfReach> {
        match self.world().outermost(place) {
            Place::Ground { facet, at } if facet == self.position().facet => self.reach_point(at),
            Place::Ground { .. } => Err(OutOfReach::TooFar),
            Place::Inside { .. } => Err(OutOfReach::Missing),
            carried if carried.parent() == Some(self.serial()) => Ok(()),
            _ => Err(OutOfReach::NotYours),
        }
    }

    pub(crate) fn reach_point(&self, at: Point) -> Result<(), OutOfReach> {
        let position = self.position();
        if position.at.distance(at) > REACH {
            Err(OutOfReach::TooFar)
        } else if self.shard.terrain.in_sight(self.world().scene(position.facet), position.at, at) {
            Ok(())
        } else {
            Err(OutOfReach::OutOfSight)
        }
    }

    /// A character, if it is online and in the player's view.
    pub fn see_mobile(&self, serial: Serial) -> Option<&Mobile> {
        self.shard.sessions.playing(serial)?;
        let mobile = self.world().mobile(serial)?;
        (mobile.position.facet == self.position().facet && self.sees(mobile.position.at))
            .then_some(mobile)
    }

    /// An item, if the player's client is being shown it.
    pub fn see_item(&self, serial: Serial) -> Option<&Item> {
        let item = self.world().item(serial)?;
        let is_in_view = |(facet, at)| facet == self.position().facet && self.sees(at);
        let is_seen = match (item.place, self.world().owner(item.place)) {
            (_, Some(owner)) if owner == self.serial() => true,
            (Place::Worn { mobile, .. }, _) => self.see_mobile(mobile).is_some(),
            (Place::Ground { facet, at }, _) => is_in_view((facet, at)),
            (Place::Inside { container, .. }, None) => {
                self.shard.sessions.get(self.id())?.has_opened(container)
                    && is_in_view(self.world().locate(item.place)?)
            }
            _ => false,
        };
        is_seen.then_some(item)
    }

    pub(crate) fn can_see(&self, serial: Serial) -> bool {
        self.see_mobile(serial).is_some() || self.see_item(serial).is_some()
    }

    pub(crate) fn sees(&self, at: Point) -> bool {
        self.presence().sees(self.position().at, at)
    }
}
