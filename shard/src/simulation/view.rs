//! Compares a screen with the world, using none of the shard's own rules of who sees what.

use runewire_core::packet::mobile::MobileFlags;
use runewire_core::wire::Point;

use super::fault::{Checked, ensure};
use super::ledger::Wealth;
use super::screen::{Screen, Thing};
use crate::{Item, Place, Position, Shard};

pub(super) fn check(screen: &Screen, shard: &Shard) -> Checked {
    let (world, me) = (shard.world(), screen.player);
    let Position { facet, at, .. } = world.played(me).position;
    let believed = (screen.facet, screen.at);
    ensure!(View, believed == (facet, at), "{me} is at {at:?} of {facet:?}, not {believed:?}");
    let is_near = |other, there: Point| other == facet && at.distance(there) <= screen.range;

    let online = world.mobiles().filter(|mobile| mobile.is_present());
    let mut near = 0;
    for mobile in online.filter(|mobile| is_near(mobile.position.facet, mobile.position.at)) {
        near += 1;
        let (serial, shown) = (mobile.serial, screen.mobiles.get(&mobile.serial));
        let is_true = shown.is_some_and(|shown| {
            let is_at_war = shown.flags.contains(MobileFlags::WAR_MODE);
            let there = Position { facet, at: shown.at, direction: shown.direction };
            serial == me || (there, is_at_war) == (mobile.position, mobile.is_at_war)
        });
        ensure!(View, is_true, "{me} sees {serial} as {shown:?}, not at {:?}", mobile.position);
    }
    ensure!(View, screen.mobiles.len() == near, "{me} sees a ghost in {:?}", screen.mobiles);

    let mut held = None;
    for &Item { serial, place, .. } in world.items() {
        let is_owed = match place {
            Place::Ground { facet, at } => is_near(facet, at),
            Place::Worn { mobile, .. } => screen.mobiles.contains_key(&mobile),
            Place::Inside { container, .. } => screen.open.contains(&container),
            Place::Held { mobile } => {
                held = held.or((mobile == me).then_some(serial));
                false
            }
        };
        ensure!(
            View,
            !is_owed || screen.things.contains_key(&serial),
            "{me} lacks {serial}, {place:?}"
        );
    }
    for post in screen.open.iter().flat_map(|board| world.posts(*board)) {
        ensure!(View, screen.things.contains_key(&post.serial), "{me} lacks post {}", post.serial);
    }
    for (&serial, shown) in &screen.things {
        let real = world.item(serial).map(|&Item { place, graphic, hue, amount, .. }| Thing {
            place,
            graphic,
            hue,
            amount,
        });
        let is_post = || shown.place.parent().and_then(|board| world.post(board, serial)).is_some();
        ensure!(
            View,
            real == Some(*shown) || is_post(),
            "{me} sees {serial} as {shown:?}, not {real:?}"
        );
    }
    let hand = screen.hand;
    ensure!(View, hand == held, "{me} holds {held:?}, not {hand:?}");
    let gold = Wealth::at(world, me).gold;
    ensure!(View, gold == screen.gold.into(), "{me} has {gold} gold, not {}", screen.gold);
    Ok(())
}
