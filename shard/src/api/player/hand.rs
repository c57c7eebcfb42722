//! The item on a player's cursor, and its way back.

use runewire_core::wire::{Layer, Serial};

use super::Player;
use crate::api::Context;
use crate::world::{Misfit, Place};

/// The last item that a player lifted.
#[derive(Clone, Copy, Debug)]
pub(in crate::api) struct Lifted {
    item: Serial,
    origin: Place,
    /// The rest of the pile, if only part was lifted.
    remainder: Option<Serial>,
}

impl Player<'_> {
    /// The item on its cursor.
    pub fn held(&self) -> Option<Serial> {
        self.held_by(self.serial)
    }

    /// Puts an item on its cursor, or at most `amount` of a pile. The lifted part keeps the serial,
    /// as the client assumes. Nothing is checked but that the cursor is empty.
    pub fn lift(&mut self, item: Serial, amount: u16) -> Result<(), Misfit> {
        let pile = self.world().item(item).ok_or(Misfit::Missing)?;
        let (origin, hand) = (pile.place, Place::Held { mobile: self.serial });
        let remainder = match amount < pile.amount {
            true => Some(self.split_item(item, amount, hand)?),
            false => self.move_item(item, hand).map(|()| None)?,
        };
        self.session().lifted = Some(Lifted { item, origin, remainder });
        Ok(())
    }

    /// Returns the held item, if any, to where it came from, or else [stows](Context::stow) it.
    pub fn put_back(&mut self) -> Option<Serial> {
        self.put_back_if(|player, origin| player.reach_place(origin).is_ok())
    }

    /// Empties its cursor as it leaves. The item stays with the player.
    pub(in crate::api) fn let_go(&mut self) {
        self.put_back_if(|player, origin| {
            let backpack = player.world().worn(player.serial, Layer::BACKPACK);
            backpack.is_some_and(|backpack| player.world().is_within(origin, backpack.serial))
        });
    }

    fn put_back_if(&mut self, may_return: fn(&Self, Place) -> bool) -> Option<Serial> {
        let (mobile, lifted) = (self.serial, self.session().lifted.take());
        let item = self.held()?;
        let lifted = lifted.filter(|lifted| lifted.item == item && may_return(self, lifted.origin));
        if !lifted.is_some_and(|lifted| self.undo(lifted)) {
            self.stow(mobile, item);
        }
        Some(item)
    }

    /// Undoing a split too means that refusals cannot be used to pile up items past the limits.
    fn undo(&mut self, Lifted { item, origin, remainder }: Lifted) -> bool {
        let place_of = |rest| self.world().item(rest).map(|rest| rest.place);
        if let Some(rest) = remainder.filter(|rest| place_of(*rest) == Some(origin)) {
            // If the rest has changed meanwhile, the two stay apart.
            let _ = self.merge_items(rest, item);
        }
        self.move_item(item, origin).is_ok()
    }
}

impl Context<'_> {
    /// A crash can leave an item saved on a cursor.
    pub(crate) fn empty_all_cursors(&mut self) {
        let characters = self.world().mobiles().map(|mobile| mobile.serial);
        let held: Vec<_> =
            characters.filter_map(|mobile| Some((mobile, self.held_by(mobile)?))).collect();
        held.into_iter().for_each(|(mobile, item)| self.stow(mobile, item));
    }

    fn held_by(&self, mobile: Serial) -> Option<Serial> {
        let mut on_mobile = self.world().contents(mobile);
        on_mobile.find(|item| item.place == Place::Held { mobile }).map(|item| item.serial)
    }
}
