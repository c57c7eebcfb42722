//! Buying from a vendor. Its shelf holds one sample of each ware, and what is bought is made anew.

use runewire_core::Capability;
use runewire_core::packet::container::{ContainerContents, ContainerItem, OpenContainer};
use runewire_core::packet::gump::GumpArt;
use runewire_core::packet::vendor::{BuyList, Price, Purchase};
use runewire_core::wire::{Layer, List, Serial};

use super::stock::Sales;
use super::{GOLD, LONGEST_NAME, serving};
use crate::{Access, Context, Item, Misfit, Outcome, Player, Shop, Weight, text};

const SHOP_WINDOW: GumpArt = GumpArt(0x30);
/// The second stays empty, but clients crash without it.
const SHELVES: [Layer; 2] = [Layer::SHOP_STOCK, Layer::SHOP_RESALE];

pub(super) fn open(player: &mut Player<'_>, vendor: Serial) -> Outcome {
    let shop = &serving(player, vendor)?.shop;
    let [shelf, spare] = SHELVES.map(|layer| player.worn_or_new(vendor, layer, "shelf"));
    let (shelf, spare, sales) = (shelf?, spare?, Sales::of(player, vendor, shop));
    let mut samples = put_out_samples(player, shelf, shop)?;
    samples.iter_mut().for_each(|sample| sample.amount = sales.left(shop, &sample.kind.key));
    samples.retain(|sample| sample.amount > 0);
    if samples.is_empty() {
        player.hear_from(vendor, "I am sold out. Come back later.");
        return Ok(());
    }
    player.watch_container(shelf, Access::Usual)?;
    player.watch_container(spare, Access::Usual)?;
    list(player, shelf, &samples, shop);
    if !player.capabilities().has(Capability::GRID_SLOTS) {
        player.send(BuyList { container: spare, items: List::default() });
    }
    player.send(OpenContainer { serial: vendor, gump: SHOP_WINDOW, ..OpenContainer::default() });
    player.show_status(player.serial());
    Ok(())
}

/// Makes the shelf match the shop, which a file may have changed, and gives the samples in order.
fn put_out_samples(cx: &mut Context<'_>, shelf: Serial, shop: &Shop) -> Result<Vec<Item>, Misfit> {
    let is_sample =
        |(item, key): (&Item, &String)| item.kind.key == *key && item.graphic == item.kind.graphic;
    let on_shelf = |cx: &Context<'_>| {
        let mut items: Vec<_> = cx.world().contents(shelf).cloned().collect();
        items.sort_by(|one, other| one.kind.key.cmp(&other.kind.key));
        items
    };
    let old = on_shelf(cx);
    if old.len() == shop.sells.len() && old.iter().zip(shop.sells.keys()).all(is_sample) {
        return Ok(old);
    }
    old.iter().for_each(|item| cx.remove_item(item.serial));
    for kind in shop.sells.keys() {
        cx.create_item(kind, 1, cx.world().spot_in(shelf))?;
    }
    Ok(on_shelf(cx))
}

/// Only position pairs a price with its goods. Some clients walk the contents backwards and others
/// sort them by x, so they are sent to suit both.
fn list(player: &mut Player<'_>, container: Serial, samples: &[Item], shop: &Shop) {
    let shown = |(x, &Item { serial, graphic, hue, amount, .. }): (u16, &Item)| ContainerItem {
        serial,
        graphic,
        hue,
        amount,
        container,
        x,
        y: 1,
        ..ContainerItem::default()
    };
    let mut contents: Vec<_> = (1..).zip(samples).map(shown).collect();
    contents.reverse();
    let prices: Vec<_> = (samples.iter())
        .map(|Item { kind, .. }| Price {
            price: shop.sells[&kind.key].price,
            name: text::cut_to(&kind.name, LONGEST_NAME),
        })
        .collect();
    player.send(ContainerContents { items: contents[..].into() });
    player.send(BuyList { container, items: prices[..].into() });
}

pub(super) fn close_shelves(player: &mut Player<'_>, vendor: Serial) {
    for layer in SHELVES {
        if let Some(shelf) = player.world().worn(vendor, layer).map(|shelf| shelf.serial) {
            player.close_container(shelf);
        }
    }
}

pub(super) fn buy(player: &mut Player<'_>, vendor: Serial, order: List<'_, Purchase>) -> Outcome {
    const NOT_IN_STOCK: &str = "The vendor does not have all of that, so you buy nothing.";
    let (me, shop) = (player.serial(), &serving(player, vendor)?.shop);
    let shelf = player.world().worn(vendor, Layer::SHOP_STOCK).map(|shelf| shelf.serial);
    let mut sales = Sales::of(player, vendor, shop);
    // No list is long enough to overflow 64 bits.
    let (mut goods, mut total, mut weight) = (Vec::new(), 0u64, Weight::default());
    for Purchase { serial, amount, .. } in order.iter().filter(|entry| entry.amount > 0) {
        let sample = player.world().item(serial);
        let sample = sample.filter(|sample| shelf.is_some() && sample.place.parent() == shelf);
        let kind = &sample.ok_or(NOT_IN_STOCK)?.kind;
        let (key, ware) = shop.sells.get_key_value(&kind.key).ok_or(NOT_IN_STOCK)?;
        if !sales.take(shop, key, amount) {
            return Err(NOT_IN_STOCK.into());
        }
        goods.push((key.as_str(), amount.into()));
        total += u64::from(ware.price) * u64::from(amount);
        weight = weight + kind.weight.times(amount);
    }
    let affordable = u32::try_from(total).ok().filter(|_| total <= player.count_in(me, GOLD));
    let total = affordable.ok_or_else(|| format!("You need {total} gold in your backpack."))?;
    let paid = player.item_kind(GOLD).ok_or(Misfit::Missing)?.weight_of(total);
    if !player.world().can_carry(me, weight, paid) {
        return Err("That is too heavy for you to carry.".into());
    }
    // In this order, as only giving can still fail.
    player.give_all_to(me, &goods)?;
    player.take_from(me, GOLD, total)?;
    player.set_saved(vendor, sales);
    player.hear_from(vendor, &format!("That comes to {total} gold. Thank you."));
    Ok(())
}
