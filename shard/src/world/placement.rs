//! Where an item may go, and the only code that puts it there.

use runewire_core::wire::{Layer, Serial};

use super::{Dirty, Item, Place, World};

/// Why an item cannot be put somewhere. It displays as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Misfit {
    /// There is no such item, kind, container or mobile.
    #[error("There is no such thing.")]
    Missing,
    /// The item named as a container is not one.
    #[error("That is not a container.")]
    NotAContainer,
    /// A container would come to hold itself.
    #[error("A container cannot go inside itself.")]
    IntoItself,
    /// The container, or one around it, has no room.
    #[error("That container cannot hold more items.")]
    ContainerFull,
    /// Containers would be nested too deep.
    #[error("Containers cannot be nested that deep.")]
    TooDeep,
    /// The tile, or the ground around it, has no room.
    #[error("There is no room for more items there.")]
    TileFull,
    /// The mobile already has something on that layer, or on its cursor.
    #[error("Something is already there.")]
    Occupied,
    /// The amount is 0, more than a pile, or more than 1 of a kind that does not stack.
    #[error("That amount does not make one pile.")]
    BadAmount,
    /// Every serial reserved on disk is used. The next save reserves more.
    #[error("Nothing new can be made until the world has been saved.")]
    NoSerial,
}

impl Misfit {
    /// The reason to log, if a configured limit is what refused.
    pub(crate) fn limit(self) -> Option<&'static str> {
        match self {
            Self::ContainerFull => Some("container full"),
            Self::TooDeep => Some("containers nested too deep"),
            Self::TileFull => Some("ground full"),
            _ => None,
        }
    }
}

impl World {
    /// Whether `place` can take an item, which is a new one if `moving` is `None`.
    pub(crate) fn check_fit(&self, moving: Option<Serial>, place: Place) -> Result<(), Misfit> {
        let is_another = |item: &&Item| Some(item.serial) != moving;
        match place {
            Place::Ground { facet, at } => {
                let lying = self.items_near(facet, at, 0).filter(is_another).count();
                let has_room = lying < self.limits.tile_items.into()
                    && self.ground.count_around(facet, at) < self.limits.sector_items as usize;
                if has_room { Ok(()) } else { Err(Misfit::TileFull) }
            }
            Place::Inside { container, .. } => self.check_room(moving, container, place),
            Place::Worn { mobile, .. } | Place::Held { mobile } => {
                self.mobile(mobile).ok_or(Misfit::Missing)?;
                let is_taken =
                    self.contents(mobile).filter(is_another).any(|item| item.place == place);
                if is_taken { Err(Misfit::Occupied) } else { Ok(()) }
            }
        }
    }

    fn check_room(
        &self,
        moving: Option<Serial>,
        container: Serial,
        place: Place,
    ) -> Result<(), Misfit> {
        self.item(container)
            .ok_or(Misfit::Missing)?
            .kind
            .container_gump
            .ok_or(Misfit::NotAContainer)?;
        let around: Vec<_> =
            self.outwards(place).filter_map(Place::parent).filter(|s| s.is_item()).collect();
        if moving.is_some_and(|item| around.contains(&item)) {
            return Err(Misfit::IntoItself);
        }
        if around.len() + moving.map_or(0, |item| self.nesting(item))
            > self.limits.container_depth.into()
        {
            return Err(Misfit::TooDeep);
        }
        // The outermost container counts all that the others do, so it fills first.
        let outermost = around.last().copied().unwrap_or(container);
        let is_already_inside = self.all_within(outermost).any(|item| Some(item.serial) == moving);
        let arriving = 1 + moving.map_or(0, |item| self.all_within(item).count());
        let room = usize::from(self.limits.container_items)
            .saturating_sub(self.all_within(outermost).count());
        if is_already_inside || arriving <= room { Ok(()) } else { Err(Misfit::ContainerFull) }
    }

    /// How many containers deep the deepest item in this one is.
    fn nesting(&self, container: Serial) -> usize {
        self.children(container).iter().map(|item| 1 + self.nesting(*item)).max().unwrap_or(0)
    }

    /// A place in a container, spread out so that successive items do not hide one another.
    pub fn spot_in(&self, container: Serial) -> Place {
        const SPOTS: u16 = 24;
        let spot = |index: u16| Place::Inside {
            container,
            x: 44 + index % 4 * 28 + index / 12 * 12,
            y: 65 + index / 4 % 3 * 24,
        };
        let free = (0..SPOTS)
            .map(spot)
            .find(|spot| self.contents(container).all(|item| item.place != *spot));
        free.unwrap_or_else(|| spot(self.children(container).len() as u16 % SPOTS))
    }

    /// A place in a mobile's backpack.
    pub fn spot_in_backpack(&self, mobile: Serial) -> Option<Place> {
        self.worn(mobile, Layer::BACKPACK).map(|backpack| self.spot_in(backpack.serial))
    }

    pub(crate) fn add_item(&mut self, item: Item) {
        let (serial, place) = (item.serial, item.place);
        self.items.insert(serial, item);
        self.attach(serial, place);
        self.dirty.insert(Dirty::Item(serial));
    }

    /// The one function that changes an item's place. The caller has checked the fit.
    pub(crate) fn relocate(&mut self, serial: Serial, to: Place) {
        let Some(item) = self.items.get_mut(&serial) else { return };
        let from = std::mem::replace(&mut item.place, to);
        self.detach(serial, from);
        self.attach(serial, to);
        self.dirty.insert(Dirty::Item(serial));
    }

    /// Removes an item with its contents and posts.
    pub(crate) fn remove_item(&mut self, serial: Serial) {
        let Some(item) = self.items.remove(&serial) else { return };
        self.detach(serial, item.place);
        self.dirty.insert(Dirty::Item(serial));
        for post in self.boards.remove(&serial).into_iter().flatten() {
            self.dirty.insert(Dirty::Post { board: serial, post: post.serial });
        }
        item.contents.into_iter().for_each(|inner| self.remove_item(inner));
    }

    pub(super) fn attach(&mut self, serial: Serial, place: Place) {
        if let Place::Ground { facet, at } = place {
            self.ground.insert(facet, at, serial);
        } else if let Some(siblings) = self.siblings(place) {
            siblings.push(serial);
        }
    }

    fn detach(&mut self, serial: Serial, place: Place) {
        if let Place::Ground { facet, at } = place {
            self.ground.remove(facet, at, serial);
        } else if let Some(siblings) = self.siblings(place) {
            siblings.retain(|other| *other != serial);
        }
    }

    fn siblings(&mut self, place: Place) -> Option<&mut Vec<Serial>> {
        match place {
            Place::Inside { container, .. } => Some(&mut self.items.get_mut(&container)?.contents),
            carried => Some(&mut self.mobiles.get_mut(&carried.parent()?)?.carried),
        }
    }
}
