//! Moving the goods: all of them, or none.

use runewire_core::wire::{Layer, Serial};

use super::window::both_ways;
use super::{GOLD, Side};
use crate::{Context, Kind, Misfit};

/// The error is a sentence for both traders.
pub(super) fn carry_out(cx: &mut Context<'_>, sides: &[Side; 2]) -> Result<(), String> {
    let gold = cx.item_kind(GOLD).ok_or_else(|| Misfit::Missing.to_string())?;
    for (own, other) in both_ways(sides) {
        check_room(cx, own, other, &gold)?;
    }
    // Only the difference changes hands. So gold is made at most once, which is all that can fail.
    for (own, other) in both_ways(sides).into_iter().filter(|(own, other)| own.gold < other.gold) {
        let amount = other.gold - own.gold;
        (cx.give_to(own.trader, GOLD, amount))
            .and_then(|()| cx.take_from(other.trader, GOLD, amount))
            .map_err(|why| why.to_string())?;
    }
    for (own, other) in both_ways(sides) {
        empty_into_backpack(cx, other.container, own.trader);
    }
    Ok(())
}

fn check_room(cx: &Context<'_>, own: &Side, other: &Side, gold: &Kind) -> Result<(), String> {
    let world = cx.world();
    let name = world.mobile(own.trader).map_or("", |mobile| &mobile.name);
    let coins = other.gold.saturating_sub(own.gold);
    let has_room = world.worn(own.trader, Layer::BACKPACK).is_some_and(|backpack| {
        let arriving = other.goods.len() + cx.piles_needed(backpack.serial, gold, coins);
        arriving <= world.room_in(backpack.serial)
    });
    let weight = |side: &Side| world.weight_within(side.container) + gold.weight_of(side.gold);
    if !has_room {
        Err(format!("{name} has no room for that."))
    } else if !world.can_carry(own.trader, weight(other), weight(own)) {
        Err(format!("{name} cannot carry that much."))
    } else {
        Ok(())
    }
}

/// Takes away a character's trade box, if it has one, and gives it what was inside.
pub(super) fn unpack(cx: &mut Context<'_>, trader: Serial) {
    if let Some(container) = cx.world().worn(trader, Layer::SECURE_TRADE).map(|it| it.serial) {
        empty_into_backpack(cx, container, trader);
        cx.remove_item(container);
    }
}

fn empty_into_backpack(cx: &mut Context<'_>, container: Serial, mobile: Serial) {
    let backpack = cx.world().worn(mobile, Layer::BACKPACK).map(|backpack| backpack.serial);
    for item in cx.world().contents(container).map(|item| item.serial).collect::<Vec<_>>() {
        if backpack.is_none_or(|backpack| cx.put_in(item, backpack).is_err()) {
            cx.give_back(mobile, item);
        }
    }
}
