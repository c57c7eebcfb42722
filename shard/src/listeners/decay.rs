//! Removes what players have dropped on the ground and left there.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use runewire_core::wire::Serial;
use serde::{Deserialize, Serialize};

use crate::event::{ItemChanged, ItemMade, ItemMerged, ItemMoved, ItemRemoved, Started};
use crate::{Context, Order::First, Owner, Place, Rules, Saved, Timer};

/// Only what a player has dropped has one, so what the game or staff put down stays.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Clock {
    Since(SystemTime),
    /// It has been made immovable.
    Stopped,
}

impl Saved for Clock {
    const KEY: &str = "runewire.decay";
    const KEEPS_PILES_APART: bool = false;
}

#[derive(Default)]
struct Timers(BTreeMap<Serial, Timer>);

pub(super) fn register(rules: &mut Rules) {
    rules.on_event::<Started>(First, |cx, _| {
        let mut owners: Vec<_> = cx.world().all_saved::<Clock>().map(|(owner, _)| owner).collect();
        owners.sort_unstable();
        for owner in owners {
            if let Owner::Object(item) = owner {
                schedule(cx, item);
            }
        }
    });
    rules.on_event::<ItemMoved>(First, |cx, moved| {
        let is_dropped =
            matches!((moved.from, moved.to), (Place::Held { .. }, Place::Ground { .. }));
        if is_dropped || has_clock(cx, moved.item) {
            restart(cx, moved.item);
        }
    });
    // The rest of a pile has a copy of its clock.
    rules.on_event::<ItemMade>(First, |cx, made| {
        if made.split_from.is_some() {
            schedule(cx, made.item);
        }
    });
    rules.on_event::<ItemMerged>(First, |cx, merged| {
        cancel(cx, merged.item.serial);
        if has_clock(cx, merged.into) {
            restart(cx, merged.into);
        }
    });
    rules.on_event::<ItemChanged>(First, |cx, &ItemChanged { item, .. }| {
        let is_stopped = cx.saved(item).map(|clock: &Clock| *clock == Clock::Stopped);
        if is_stopped.is_some() && is_stopped == cx.world().item(item).map(|it| it.is_movable) {
            restart(cx, item);
        }
    });
    rules.on_event::<ItemRemoved>(First, |cx, gone| cancel(cx, gone.item.serial));
}

fn has_clock(cx: &Context<'_>, item: Serial) -> bool {
    cx.saved::<Clock>(item).is_some()
}

fn lifetime(cx: &Context<'_>) -> Option<Duration> {
    let minutes = cx.config().world.decay_minutes;
    (minutes > 0).then(|| Duration::from_mins(minutes.into()))
}

fn restart(cx: &mut Context<'_>, item: Serial) {
    let lying = cx.world().item(item).filter(|item| item.place.parent().is_none());
    match lying.filter(|_| lifetime(cx).is_some()).map(|item| item.is_movable) {
        Some(true) => cx.set_saved(item, Clock::Since(cx.date())),
        Some(false) => cx.set_saved(item, Clock::Stopped),
        None => _ = cx.remove_saved::<Clock>(item),
    }
    schedule(cx, item);
}

fn schedule(cx: &mut Context<'_>, item: Serial) {
    cancel(cx, item);
    let (Some(&Clock::Since(dropped)), Some(lifetime)) = (cx.saved(item), lifetime(cx)) else {
        return;
    };
    let left = lifetime.saturating_sub(cx.date().duration_since(dropped).unwrap_or_default());
    let timer = cx.after_for(item, left, move |cx| {
        // The shard may have run without this flow meanwhile, and the item been taken or locked.
        match cx.world().item(item).is_some_and(|it| it.is_movable && it.place.parent().is_none()) {
            true => cx.remove_item(item),
            false => restart(cx, item),
        }
    });
    cx.shared_mut::<Timers>().0.insert(item, timer);
}

fn cancel(cx: &mut Context<'_>, item: Serial) {
    if let Some(timer) = cx.shared_mut::<Timers>().0.remove(&item) {
        cx.cancel(timer);
    }
}
