//! Selling to a vendor. What it buys is gone.

use std::collections::BTreeMap;

use runewire_core::packet::vendor::{Offer, Sale, SellList};
use runewire_core::wire::{Layer, List, Serial};

use super::{GOLD, LONGEST_NAME, serving};
use crate::fixtures::Unsellable;
use crate::{Item, Misfit, Outcome, Player, Shop, text};

/// So many offers fit one packet.
const MOST_OFFERS: usize = 500;

pub(super) fn open(player: &mut Player<'_>, vendor: Serial) -> Outcome {
    let shop = &serving(player, vendor)?.shop;
    let wanted = player.world().all_within(backpack(player)?);
    let wanted = wanted.filter_map(|item| Some((item.clone(), price(player, shop, item)?)));
    let wanted: Vec<_> = wanted.take(MOST_OFFERS).collect();
    let offers: Vec<_> = wanted.iter().map(|(item, price)| offer(item, *price)).collect();
    match offers.is_empty() {
        true => player.hear_from(vendor, "You have nothing that I buy."),
        false => player.send(SellList { vendor, items: offers[..].into() }),
    }
    Ok(())
}

fn offer(item: &Item, price: u16) -> Offer<'_> {
    let Item { serial, graphic, hue, amount, .. } = *item;
    let name = text::cut_to(item.name().unwrap_or(&item.kind.name), LONGEST_NAME);
    Offer { serial, graphic, hue, amount, price, name }
}

fn backpack(player: &Player<'_>) -> Result<Serial, Misfit> {
    let backpack = player.world().worn(player.serial(), Layer::BACKPACK);
    backpack.map(|backpack| backpack.serial).ok_or(Misfit::Missing)
}

/// A bag that holds something is not bought, or its contents would go for nothing.
fn price(player: &Player<'_>, shop: &Shop, item: &Item) -> Option<u16> {
    let world = player.world();
    shop.buys.get(&item.kind.key).copied().filter(|_| {
        item.is_movable
            && player.reach(item.serial).is_ok()
            && world.contents(item.serial).next().is_none()
            && world.saved::<Unsellable>(item.serial).is_none()
    })
}

pub(super) fn sell(player: &mut Player<'_>, vendor: Serial, order: List<'_, Sale>) -> Outcome {
    const NOT_THERE: &str = "You cannot sell all of that, so you sell nothing.";
    let (me, shop, backpack) = (player.serial(), &serving(player, vendor)?.shop, backpack(player)?);
    // No list is long enough to overflow 64 bits.
    let (mut sold, mut total) = (BTreeMap::<Serial, u16>::new(), 0u64);
    for Sale { serial, amount } in order.iter().filter(|entry| entry.amount > 0) {
        let world = player.world();
        let item = world.item(serial).filter(|item| world.is_within(item.place, backpack));
        let (item, so_far) = (item.ok_or(NOT_THERE)?, sold.entry(serial).or_default());
        *so_far = so_far.checked_add(amount).filter(|sum| *sum <= item.amount).ok_or(NOT_THERE)?;
        total += u64::from(price(player, shop, item).ok_or(NOT_THERE)?) * u64::from(amount);
    }
    // First, as only this can still fail.
    player.give_to(me, GOLD, total.try_into().map_err(|_| Misfit::ContainerFull)?)?;
    for (item, amount) in sold {
        match player.world().item(item).ok_or(Misfit::Missing)?.amount - amount {
            0 => player.remove_item(item),
            left => player.set_amount(item, left)?,
        }
    }
    player.hear_from(vendor, &format!("Here is your {total} gold."));
    Ok(())
}
