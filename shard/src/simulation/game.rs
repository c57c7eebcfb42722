//! A small game on the public API, so that there are creatures, shops and saved values to lose.

use runewire_core::intent::{Attack, Look};
use runewire_core::packet::mobile::Notoriety;
use runewire_core::wire::{Hue, Point, Serial};
use serde::{Deserialize, Serialize};

use super::holdings::Holdings;
use super::ledger::SharedLedger;
use super::machine::CITIES;
use crate::event::{Created, Started};
use crate::{Order::Normal, Owner, Place, Player, Rules, Saved};

const ITEM_KINDS: &str = "arrow = { graphic = 0x0F3F, stacks = true }";

const MOBILE_KINDS: &str = "
rat = { body = 0xEE, hits = 3, carries = { gold = 7 } }
banker = { body = 0x190, banker = true }

[pedlar]
body = 0x191
restock_minutes = 1
buys = { arrow = 2, dagger = 10, shirt = 5, book = 7, bag = 1 }
sells = { arrow = { price = 3, stock = 90 }, dagger = { price = 21, stock = 4 } }";

const SPAWN_POINTS: &str = "
rats = { kind = 'rat', count = 2, delay_seconds = 3, wanders = true, area = { from = [5, 28], to = [9, 32] } }
bank = { kind = 'banker', delay_seconds = 3, area = { from = [2, 31], to = [2, 31] } }
shop = { kind = 'pedlar', delay_seconds = 3, area = { from = [3, 29], to = [3, 29] } }";

/// The sum of the spawn points' counts.
pub(super) const MOST_CREATURES: usize = 4;
const BOUNTY: u16 = 7;

/// A count that the game keeps on mobiles, items, accounts and the world.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Marks(pub(super) i64);

impl Saved for Marks {
    const KEY: &str = "marks";
}

pub(super) fn register(rules: &mut Rules, shared: &SharedLedger) {
    rules.add_item_kinds(ITEM_KINDS);
    rules.add_mobile_kinds(MOBILE_KINDS);
    rules.add_spawn_points(SPAWN_POINTS);

    let ledger = shared.clone();
    rules.on_event::<Started>(Normal, move |cx, _| {
        let litter = [("chest", 1), ("bag", 1), ("bag", 1), ("gold", 59_500), ("guide", 1)];
        let ((_, facet, at), is_new) = (CITIES[0], cx.world().is_new());
        for (x, (kind, amount)) in (0..).zip(litter).filter(|_| is_new) {
            let place = Place::Ground { facet, at: Point { x, ..at } };
            let item = cx.create_item(kind, amount, place).unwrap();
            ledger.lock().total += Holdings::at(cx.world(), item);
        }
    });
    rules.on_event::<Created>(Normal, |cx, created| cx.give_to(created.mobile, "bag", 1).unwrap());
    let ledger = shared.clone();
    rules.on_intent::<Attack>(Normal, move |player, attack| {
        let gain = strike(player, attack.target);
        ledger.lock().total += gain.unwrap_or_default();
    });
    let ledger = shared.clone();
    rules.on_intent::<Look>(Normal, move |player, &Look { serial, .. }| {
        // Not on a pile, whose parts would each get a copy.
        let item = player.reach(serial).ok();
        if item.is_some_and(|item| item.kind.is_movable && !item.kind.stacks) {
            player.saved_mut::<Marks>(serial).0 += 1;
            ledger.lock().total.marks += 1;
        }
    });
}

/// Gives what the blow is meant to add to the world.
fn strike(player: &mut Player<'_>, target: Serial) -> Option<Holdings> {
    let (me, victim) = (player.serial(), player.see_mobile(target)?.clone());
    let owners = [me.into(), target.into(), player.mobile().account()?.into(), Owner::World];
    owners.into_iter().for_each(|owner| player.saved_mut::<Marks>(owner).0 += 1);
    let mut gain = Holdings { marks: 4, ..Holdings::default() };
    if victim.hits.current() > 1 {
        let is_hidden = target == me && player.random().chance(0.3);
        let hue = Hue(player.random().between(1002..=1058));
        let changed = player.change_mobile(target, |it| {
            it.hits.lower(1);
            (it.hue, it.is_hidden, it.notoriety) = (hue, is_hidden, Notoriety::CRIMINAL);
        });
        changed.unwrap();
        gain.wounds += 1;
    } else if victim.kind().is_some() {
        gain -= Holdings::at(player.world(), target);
        player.slay(target);
        gain.gold += player.give("gold", BOUNTY).map_or(0, |_| BOUNTY.into());
    }
    Some(gain)
}
