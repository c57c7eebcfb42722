//! Sees what goes into and out of bank boxes.

use runewire_core::intent::PutDown;
use runewire_core::wire::{Layer, Serial};

use super::deals::Deals;
use super::holdings::Holdings;
use crate::event::{Event, Spoke};
use crate::{Context, Order, Rules, World};

/// A character's gold.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Purse {
    pub(super) carried: i64,
    banked: i64,
}

impl Purse {
    pub(super) fn of(world: &World, character: Serial) -> Self {
        let bank = world.worn(character, Layer::BANK);
        let banked = bank.map_or(0, |bank| Holdings::at(world, bank.serial).gold);
        Self { carried: Holdings::at(world, character).gold - banked, banked }
    }
}

pub(super) fn listen(rules: &mut Rules) {
    rules.on_event::<Spoke>(Order::First, |cx, spoke| begin(cx, spoke.mobile));
    rules.on_event::<Spoke>(Order::Last, |cx, Spoke { mobile, text, .. }| {
        end(cx, *mobile, "withdrawal", |out| text.replace(',', "").contains(&out.to_string()));
    });
    rules.on_intent::<PutDown>(Order::First, |player, _| {
        let me = player.serial();
        begin(player, me);
    });
    // A drop on a banker is settled by an event, which this one follows.
    rules.on_intent::<PutDown>(Order::Last, |player, _| {
        let me = player.serial();
        player.emit(Dropped(me));
    });
    rules
        .on_event::<Dropped>(Order::Last, |cx, &Dropped(by)| end(cx, by, "deposit", |out| out < 0));
}

struct Dropped(Serial);

impl Event for Dropped {}

fn begin(cx: &mut Context<'_>, character: Serial) {
    let before = Purse::of(cx.world(), character);
    cx.set_shared(before);
}

/// `is_allowed` is given the gold that has left the bank box.
fn end(cx: &mut Context<'_>, who: Serial, sort: &'static str, is_allowed: impl Fn(i64) -> bool) {
    let (before, after) = (*cx.shared_mut::<Purse>(), Purse::of(cx.world(), who));
    let out = before.banked - after.banked;
    if out != 0 {
        let is_right = is_allowed(out) && after.carried - before.carried == out;
        let wrong = (!is_right).then(|| format!("a {sort} by {who} made {before:?} {after:?}"));
        cx.shared_mut::<Deals>().record(sort, wrong);
    }
}
