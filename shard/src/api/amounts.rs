//! Giving and taking so much of a kind, however it is piled.

use std::collections::BTreeMap;
use std::sync::Arc;

use runewire_core::wire::{Layer, Serial};

use super::Context;
use crate::kinds::Kind;
use crate::world::{Item, Misfit, World, check_amount, largest_pile};

impl Context<'_> {
    /// How many of a kind are in a container or a mobile's backpack, however
    /// deep. Containers that hold something are not counted.
    pub fn count_in(&self, holder: Serial, kind: &str) -> u64 {
        self.takeable(holder, kind).map(|item| u64::from(item.amount)).sum()
    }

    /// Takes so many of those that [`count_in`](Self::count_in) counts, or if there are too few, none.
    pub fn take_from(&mut self, holder: Serial, kind: &str, amount: u32) -> Result<(), Misfit> {
        if self.count_in(holder, kind) < amount.into() {
            return Err(Misfit::NotEnough);
        }
        let mut piles: Vec<_> =
            self.takeable(holder, kind).map(|pile| (pile.amount, pile.serial)).collect();
        // The smallest first, which frees the most room.
        piles.sort_unstable();
        let mut owed = amount;
        for (size, pile) in piles {
            match u16::try_from(owed).map_or(size, |owed| owed.min(size)) {
                0 => break,
                taken if taken == size => self.remove_item(pile),
                taken => self.set_amount(pile, size - taken)?,
            }
            owed = owed.saturating_sub(size.into());
        }
        Ok(())
    }

    /// Makes so many of a kind in a container or a mobile's backpack, or if they would not fit,
    /// none. The piles that are there fill first. A creature gets a backpack if it has none.
    pub fn give_to(&mut self, holder: Serial, kind: &str, amount: u32) -> Result<(), Misfit> {
        self.give_all_to(holder, &[(kind, amount)])
    }

    /// The same for several kinds, of which all are given or none.
    pub fn give_all_to(&mut self, holder: Serial, goods: &[(&str, u32)]) -> Result<(), Misfit> {
        let mut by_key = BTreeMap::new();
        for (kind, amount) in goods {
            let kind = self.item_kind(kind).ok_or(Misfit::Missing)?;
            let (_, sum) = by_key.entry(kind.key.clone()).or_insert((kind, 0));
            *sum = amount.checked_add(*sum).ok_or(Misfit::ContainerFull)?;
        }
        let container = match holder.is_item() {
            true => self.world().item(holder).ok_or(Misfit::Missing)?.serial,
            false => self.worn_or_new(holder, Layer::BACKPACK, "backpack")?,
        };
        let new_piles = (by_key.values())
            .map(|(kind, amount)| self.piles_needed(container, kind, *amount))
            .fold(0, usize::saturating_add);
        if new_piles > 0 {
            self.check_fit(None, self.world().spot_in(container))?;
        }
        if new_piles > self.world().room_in(container) {
            return Err(Misfit::ContainerFull);
        }
        self.change(|world| {
            // Taken first, since running out of them is all that can still go wrong.
            let serials: Result<Vec<_>, _> =
                (0..new_piles).map(|_| world.next_item_serial()).collect();
            let mut serials = serials?.into_iter();
            (by_key.values()).try_for_each(|(kind, amount)| {
                pile_up(world, container, kind, *amount, &mut serials)
            })
        })
    }

    /// How much [room](World::room_in) giving so many of a kind to a container would use up.
    pub fn piles_needed(&self, container: Serial, kind: &Kind, amount: u32) -> usize {
        let largest = largest_pile(kind);
        let spare = joinable(self.world(), container, kind)
            .map(|pile| u32::from(largest.saturating_sub(pile.amount)));
        spare.fold(amount, u32::saturating_sub).div_ceil(largest.into()) as usize
    }

    fn takeable(&self, holder: Serial, kind: &str) -> impl Iterator<Item = &Item> {
        let (world, key) = (self.world(), self.shard.kinds.item_key(kind));
        (container_of(world, holder).into_iter().flat_map(|outer| world.all_within(outer)))
            .filter(move |it| it.kind.key == key && world.contents(it.serial).next().is_none())
    }

    /// Puts one pile's worth in a backpack, joining a pile that can take it all.
    pub(super) fn give_pile(
        &mut self,
        mobile: Serial,
        kind: &str,
        amount: u16,
    ) -> Result<Serial, Misfit> {
        let backpack = container_of(self.world(), mobile).ok_or(Misfit::Missing)?;
        let found = self.item_kind(kind).ok_or(Misfit::Missing)?;
        check_amount(&found, amount)?;
        let has_room = |pile: &&Item| pile.amount <= Item::MAX_AMOUNT - amount;
        let pile = joinable(self.world(), backpack, &found).find(has_room);
        match pile.map(|pile| (pile.serial, pile.amount)) {
            Some((pile, size)) => self.set_amount(pile, size + amount).map(|()| pile),
            None => self.create_item(kind, amount, self.world().spot_in(backpack)),
        }
    }
}

/// Fills the piles that are there, and then new ones under these serials.
fn pile_up(
    world: &mut World,
    container: Serial,
    kind: &Arc<Kind>,
    mut owed: u32,
    serials: &mut impl Iterator<Item = Serial>,
) -> Result<(), Misfit> {
    let old: Vec<_> = joinable(world, container, kind).map(|it| (it.serial, it.amount)).collect();
    let mut piles = old.into_iter().chain(serials.map(|serial| (serial, 0)));
    while owed > 0 {
        let (serial, size) = piles.next().ok_or(Misfit::NoSerial)?;
        let added = owed.min(largest_pile(kind).saturating_sub(size).into()) as u16;
        owed -= u32::from(added);
        let fill = |pile: &mut Item| pile.amount = size + added;
        if size == 0 {
            let empty = Item::new(serial, kind.clone(), world.spot_in(container));
            world.add_item(serial, empty.edited(fill));
        } else if added > 0 {
            world.edit_item(serial, fill)?;
        }
    }
    Ok(())
}

fn container_of(world: &World, holder: Serial) -> Option<Serial> {
    world.item(holder).or_else(|| world.worn(holder, Layer::BACKPACK)).map(|item| item.serial)
}

fn joinable<'a>(
    world: &'a World,
    container: Serial,
    kind: &'a Kind,
) -> impl Iterator<Item = &'a Item> {
    world.contents(container).filter(|pile| world.is_plain_pile(pile, kind))
}
