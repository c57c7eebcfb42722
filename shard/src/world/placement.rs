//! Where an item may go.

use runewire_core::wire::{Layer, Serial};

use super::{Item, Misfit, Place, World};

impl World {
    /// Whether `place` can take an item, which is a new one if `moving` is `None`.
    pub(crate) fn check_fit(&self, moving: Option<Serial>, place: Place) -> Result<(), Misfit> {
        let is_another = |item: &&Item| Some(item.serial) != moving;
        let is_fixture = |item: &Item| !item.is_movable && item.place.parent().is_none();
        match place {
            // Or a player could jam a door by filling the tile that it swings to.
            Place::Ground { .. } if moving.and_then(|it| self.item(it)).is_some_and(is_fixture) => {
                Ok(())
            }
            Place::Ground { facet, at } => {
                let lying = || self.items_near(facet, at, 0).filter(is_another).count();
                // One that stays in its sector adds nothing to it.
                let stays = moving.is_some_and(|item| self.ground.has_around(facet, at, item));
                let around = self.ground.count_around(facet, at) - usize::from(stays);
                let has_room = around < self.limits.sector_items as usize
                    && lying() < self.limits.tile_items.into();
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
        let outermost = around.last().copied().unwrap_or(container);
        let is_already_inside = self.all_within(outermost).any(|item| Some(item.serial) == moving);
        let arriving = 1 + moving.map_or(0, |item| self.all_within(item).count());
        let room = self.room_in(outermost);
        if is_already_inside || arriving <= room { Ok(()) } else { Err(Misfit::ContainerFull) }
    }

    /// How many more items a container can take, given those around it.
    pub fn room_in(&self, container: Serial) -> usize {
        let Some(item) = self.item(container).filter(|item| item.kind.container_gump.is_some())
        else {
            return 0;
        };
        // The outermost container counts all that the others do, so it fills first.
        let outermost = self.containers_around(item.place).last().unwrap_or(item).serial;
        usize::from(self.limits.container_items).saturating_sub(self.all_within(outermost).count())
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
}
