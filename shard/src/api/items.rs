//! Making, moving, changing and removing items.

use std::sync::Arc;

use runewire_core::wire::{Facet, Hue, Point, Serial};

use super::Context;
use super::movement::tiles_outwards;
use crate::kinds::Kind;
use crate::world::{Item, Misfit, Place, check_amount};

impl Context<'_> {
    /// An item kind, by its key in any letter case or by a graphic such as `"0x0EED"`.
    pub fn item_kind(&mut self, key: &str) -> Option<Arc<Kind>> {
        self.shard.kinds.item(key, &*self.shard.terrain)
    }

    /// Every item kind that has a name, by key.
    pub fn item_kinds(&self) -> impl Iterator<Item = &Arc<Kind>> {
        self.shard.kinds.items()
    }

    /// Makes an item of a kind, named by its key or by a graphic such as `"0x0EED"`.
    pub fn create_item(&mut self, kind: &str, amount: u16, place: Place) -> Result<Serial, Misfit> {
        self.create_item_with(kind, place, |item| item.amount = amount)
    }

    /// The same, with its amount, looks or name changed before anyone sees it.
    pub fn create_item_with(
        &mut self,
        kind: &str,
        place: Place,
        edit: impl FnOnce(&mut Item),
    ) -> Result<Serial, Misfit> {
        self.check_fit(None, place)?;
        let kind = self.item_kind(kind).ok_or(Misfit::Missing)?;
        let item = Item::new(Serial::NONE, kind, place).edited(edit);
        check_amount(&item.kind, item.amount)?;
        self.change(|world| {
            let serial = world.next_item_serial()?;
            world.add_item(serial, item);
            Ok(serial)
        })
    }

    /// Whether there is room at `place` for an item, or with `None` for a new one. An immovable
    /// item on the ground always has room elsewhere on the ground.
    pub fn check_fit(&self, item: Option<Serial>, place: Place) -> Result<(), Misfit> {
        if let Place::Ground { facet, at } = place {
            self.check_on_map(facet, at)?;
        }
        self.world().check_fit(item, place)
    }

    /// Moves an item, if there is room. A worn item's layer is not checked against its kind.
    pub fn move_item(&mut self, item: Serial, to: Place) -> Result<(), Misfit> {
        self.world().item(item).ok_or(Misfit::Missing)?;
        self.check_fit(Some(item), to)?;
        self.change(|world| world.relocate(item, to));
        Ok(())
    }

    /// The same with its looks changed, so that nobody sees the one without the other.
    pub fn move_item_with(
        &mut self,
        item: Serial,
        to: Place,
        edit: impl FnOnce(&mut Item),
    ) -> Result<(), Misfit> {
        self.check_fit(Some(item), to)?;
        self.change(|world| world.edit_item(item, edit).map(|()| world.relocate(item, to)))
    }

    /// Moves part of a pile, which keeps the serial. The rest stays behind as a new item, with a
    /// copy of the pile's saved data, and is given.
    pub fn split_item(&mut self, pile: Serial, amount: u16, to: Place) -> Result<Serial, Misfit> {
        self.check_fit(None, to)?;
        self.change(|world| world.split(pile, amount, to))
    }

    /// Has `pile` take in `item`, which is gone afterwards.
    pub fn merge_items(&mut self, item: Serial, pile: Serial) -> Result<(), Misfit> {
        self.change(|world| world.merge(item, pile))
    }

    /// Puts an item in a container: into a pile like it, if one has room, or else on a free spot.
    /// In a full container it is shared among the piles, if together they can take it all.
    pub fn put_in(&mut self, item: Serial, container: Serial) -> Result<(), Misfit> {
        let world = self.world();
        let mut piles = world.contents(container).map(|pile| pile.serial);
        let pile = piles.find(|pile| world.merged_amount(item, *pile).is_ok());
        drop(piles);
        match pile {
            Some(pile) => self.merge_items(item, pile),
            None => match self.move_item(item, self.world().spot_in(container)) {
                Err(Misfit::ContainerFull) => self.share_among_piles(item, container),
                outcome => outcome,
            },
        }
    }

    fn share_among_piles(&mut self, item: Serial, container: Serial) -> Result<(), Misfit> {
        let world = self.world();
        let mut left = world.item(item).ok_or(Misfit::Missing)?.amount;
        let piles: Vec<_> = (world.contents(container))
            .filter(|pile| world.merged_amount(item, pile.serial) == Err(Misfit::PileFull))
            .map(|pile| (pile.serial, Item::MAX_AMOUNT - pile.amount))
            .collect();
        if piles.iter().fold(left, |left, (_, room)| left.saturating_sub(*room)) > 0 {
            return Err(Misfit::ContainerFull);
        }
        for (pile, room) in piles {
            if left <= room {
                return self.merge_items(item, pile);
            }
            left -= room;
            self.set_amount(item, left)?;
            self.set_amount(pile, Item::MAX_AMOUNT)?;
        }
        Ok(())
    }

    /// Removes an item for good, with its data and all that it holds.
    pub fn remove_item(&mut self, item: Serial) {
        self.change(|world| world.remove_item(item));
    }

    /// Changes an item's graphic, hue, amount, name, tooltip or movability, and gives it as it then
    /// is. Edits to its serial, kind and place are ignored.
    pub fn change_item(
        &mut self,
        item: Serial,
        edit: impl FnOnce(&mut Item),
    ) -> Result<&Item, Misfit> {
        self.change(|world| world.edit_item(item, edit))?;
        self.world().item(item).ok_or(Misfit::Missing)
    }

    /// Colours an item.
    pub fn set_hue(&mut self, item: Serial, hue: Hue) {
        // It fails only if there is no such item.
        let _ = self.change_item(item, |item| item.hue = hue);
    }

    /// Changes the size of a pile.
    pub fn set_amount(&mut self, item: Serial, amount: u16) -> Result<(), Misfit> {
        self.change_item(item, |item| item.amount = amount).map(drop)
    }

    /// Puts an item in a mobile's backpack, or else on the ground nearby, or else in the backpack
    /// past its limit. The ground never takes more than its own limits.
    pub fn stow(&mut self, mobile: Serial, item: Serial) {
        let in_backpack = self.world().spot_in_backpack(mobile);
        let fitting = in_backpack.filter(|spot| self.check_fit(Some(item), *spot).is_ok());
        let nearby = || {
            let (facet, at) = self.world().locate(Place::Held { mobile })?;
            self.free_ground_near(facet, at)
        };
        match fitting.or_else(nearby) {
            Some(place) => self.change(|world| world.relocate(item, place)),
            None => self.give_back(mobile, item),
        }
    }

    /// Returns an item to the backpack of the mobile that had it, even past the limit, so that it
    /// cannot be lost. A mobile without a backpack gets it at its feet.
    pub fn give_back(&mut self, mobile: Serial, item: Serial) {
        let world = self.world();
        let in_backpack = (world.spot_in_backpack(mobile))
            .filter(|spot| world.check_fit(Some(item), *spot) != Err(Misfit::IntoItself));
        let at_feet =
            world.locate(Place::Held { mobile }).map(|(facet, at)| Place::Ground { facet, at });
        if let Some(place) = in_backpack.or(at_feet) {
            self.change(|world| world.relocate(item, place));
        }
    }

    /// The nearest place within eight tiles, and in sight, where an item can rest and has room.
    pub fn free_ground_near(&self, facet: Facet, from: Point) -> Option<Place> {
        let has_room = |at: &Point| self.check_fit(None, Place::Ground { facet, at: *at }).is_ok();
        (tiles_outwards(from).filter(has_room))
            .filter_map(|tile| self.terrain().land(self.world().scene(facet), from, tile))
            .find(|at| self.in_sight(facet, from, *at))
            .map(|at| Place::Ground { facet, at })
    }
}
