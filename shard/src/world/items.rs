//! The only code that changes items. Callers have checked the fit.

use runewire_core::wire::{Hue, Serial};

use super::{Change, End, Item, Misfit, Place, World};
use crate::kinds::{Kind, Stats};

pub(crate) fn largest_pile(kind: &Kind) -> u16 {
    if kind.stacks { Item::MAX_AMOUNT } else { 1 }
}

pub(crate) fn check_amount(kind: &Kind, amount: u16) -> Result<(), Misfit> {
    if (1..=largest_pile(kind)).contains(&amount) { Ok(()) } else { Err(Misfit::BadAmount) }
}

impl World {
    /// A serial for an item or a post.
    pub(crate) fn next_item_serial(&mut self) -> Result<Serial, Misfit> {
        let posts = || self.boards.values().flatten().map(|post| post.serial);
        let serial = self.serials.items.take(|| self.items.keys().copied().chain(posts()));
        serial.ok_or(Misfit::NoSerial)
    }

    pub(crate) fn add_item(&mut self, serial: Serial, item: Item) {
        self.insert_item(Item { serial, ..item }, None);
    }

    /// The one function that changes an item's place.
    pub(crate) fn relocate(&mut self, serial: Serial, to: Place) {
        let Some(item) = self.items.get_mut(&serial) else { return };
        let (from, kind) = (std::mem::replace(&mut item.place, to), item.kind.clone());
        self.detach(serial, &kind, from);
        self.attach(serial, &kind, to);
        self.changes.push(Change::ItemMoved { item: serial, from });
        self.uncover(from);
        self.follow_bonus(&kind, from);
        self.follow_bonus(&kind, to);
    }

    /// Changes anything about an item but what it is, where it is and what it holds.
    pub(crate) fn edit_item(
        &mut self,
        serial: Serial,
        edit: impl FnOnce(&mut Item),
    ) -> Result<(), Misfit> {
        let before = self.items.get_mut(&serial).ok_or(Misfit::Missing)?;
        // A copy, so that an edit which is refused, or panics, changes nothing.
        let edited = before.edited(edit);
        if edited.amount != before.amount {
            check_amount(&edited.kind, edited.amount)?;
        }
        if edited != *before {
            *before = edited;
            self.changes.push(Change::ItemEdited(serial));
        }
        Ok(())
    }

    /// Moves part of a pile, under the pile's serial. The rest stays as a new item, which is given.
    pub(crate) fn split(
        &mut self,
        serial: Serial,
        amount: u16,
        to: Place,
    ) -> Result<Serial, Misfit> {
        let rest = self.next_item_serial()?;
        let pile = self.items.get_mut(&serial).ok_or(Misfit::Missing)?;
        let left = pile.amount.checked_sub(amount).filter(|left| *left > 0 && amount > 0);
        let left = left.ok_or(Misfit::BadAmount)?;
        pile.amount = amount;
        let remainder = Item { serial: rest, amount: left, contents: Vec::new(), ..pile.clone() };
        self.insert_item(remainder, Some(serial));
        self.copy_data(serial, rest);
        self.relocate(serial, to);
        Ok(rest)
    }

    /// The size of the pile that two items would make.
    pub fn merged_amount(&self, item: Serial, pile: Serial) -> Result<u16, Misfit> {
        let (item, pile) = self.item(item).zip(self.item(pile)).ok_or(Misfit::Missing)?;
        let is_alike = item.kind.key == pile.kind.key
            && (item.graphic, item.hue, item.is_movable)
                == (pile.graphic, pile.hue, pile.is_movable)
            && item.texts == pile.texts
            && self.has_same_data(pile.serial, Some(item.serial));
        if item.serial == pile.serial || !item.kind.stacks || !is_alike {
            return Err(Misfit::Unlike);
        }
        let sum = item.amount.checked_add(pile.amount).filter(|sum| *sum <= Item::MAX_AMOUNT);
        sum.ok_or(Misfit::PileFull)
    }

    /// Whether new items of this kind could join the pile, if it has room.
    pub(crate) fn is_plain_pile(&self, pile: &Item, kind: &Kind) -> bool {
        kind.stacks
            && pile.kind.key == kind.key
            && (pile.graphic, pile.hue, pile.is_movable) == (kind.graphic, Hue(0), kind.is_movable)
            && pile.texts.is_none()
            && self.has_same_data(pile.serial, None)
    }

    /// `pile` takes in `item`, which is gone afterwards.
    pub(crate) fn merge(&mut self, item: Serial, pile: Serial) -> Result<(), Misfit> {
        let sum = self.merged_amount(item, pile)?;
        self.end_item(item, End::MergedInto(pile));
        self.edit_item(pile, |pile| pile.amount = sum)
    }

    /// Removes an item with its contents, posts and data.
    pub(crate) fn remove_item(&mut self, serial: Serial) {
        self.end_item(serial, End::Alone);
    }

    pub(super) fn remove_contents(&mut self, contents: &[Serial]) {
        contents.iter().for_each(|inner| self.end_item(*inner, End::WithParent));
    }

    fn insert_item(&mut self, item: Item, split_from: Option<Serial>) {
        let (serial, kind, place) = (item.serial, item.kind.clone(), item.place);
        self.items.insert(serial, item);
        self.attach(serial, &kind, place);
        self.changes.push(Change::ItemMade { item: serial, split_from });
        self.follow_bonus(&kind, place);
    }

    fn end_item(&mut self, serial: Serial, end: End) {
        let Some(item) = self.items.remove(&serial) else { return };
        let (kind, place) = (item.kind.clone(), item.place);
        self.detach(serial, &kind, place);
        self.remove_contents(&item.contents);
        self.remove_posts_on(serial);
        self.remove_data_of(serial);
        self.changes.push(Change::ItemRemoved { item: Box::new(item), end });
        self.uncover(place);
        self.follow_bonus(&kind, place);
    }

    /// What is put on or taken off can change how much its wearer's gauges hold.
    fn follow_bonus(&mut self, kind: &Kind, place: Place) {
        if let Place::Worn { mobile, .. } = place
            && kind.bonus != Stats::default()
        {
            self.edit_mobile(mobile, |_| {});
        }
    }

    pub(super) fn attach(&mut self, serial: Serial, kind: &Kind, place: Place) {
        if let Place::Ground { facet, at } = place {
            self.ground.insert(facet, at, serial);
            if kind.is_solid {
                self.solids.insert(facet, at, serial);
            }
        } else if let Some(siblings) = self.siblings(place) {
            siblings.push(serial);
        }
    }

    fn detach(&mut self, serial: Serial, kind: &Kind, place: Place) {
        if let Place::Ground { facet, at } = place {
            self.ground.remove(facet, at, serial);
            self.heaps.forget(facet, at, serial);
            if kind.is_solid {
                self.solids.remove(facet, at, serial);
            }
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
