//! What a game's author can do through the public API, as players see it and as it is saved.

mod areas;
mod containers;
mod data_files;
mod events;
mod items;
mod log;
mod mobiles;
mod moving;
mod saved;
mod threads;
mod time;

use std::time::Duration;

use runewire::testing::TestShard;
use runewire_core::wire::{Facet, Point, Serial};
use runewire_shard::event::Event;
use runewire_shard::{Item, Mobile, Order, Place, Rules};

pub(crate) const SECOND: Duration = Duration::from_secs(1);
pub(crate) const FACET: Facet = Facet(0);
/// Where new characters stand.
pub(crate) const START: Point = Point::new(633, 858, 0);

/// So many tiles east of the start.
pub(crate) fn east(tiles: u16) -> Point {
    Point { x: START.x + tiles, ..START }
}

pub(crate) fn ground(at: Point) -> Place {
    Place::Ground { facet: FACET, at }
}

#[track_caller]
fn create(shard: &TestShard, kind: &str, at: Point) -> Serial {
    shard.act(|cx| cx.create_mobile(kind, FACET, at)).unwrap()
}

#[track_caller]
pub(crate) fn put(shard: &TestShard, kind: &str, amount: u16, place: Place) -> Serial {
    shard.act(|cx| cx.create_item(kind, amount, place)).unwrap()
}

#[track_caller]
fn put_inside(shard: &TestShard, kind: &str, amount: u16, container: Serial) -> Serial {
    put(shard, kind, amount, shard.act(|cx| cx.world().spot_in(container)))
}

#[track_caller]
fn change(shard: &TestShard, mobile: Serial, edit: impl FnOnce(&mut Mobile)) {
    shard.act(|cx| cx.change_mobile(mobile, edit).map(drop)).unwrap();
}

#[track_caller]
fn mobile(shard: &TestShard, serial: Serial) -> Mobile {
    shard.act(|cx| cx.world().mobile(serial).cloned()).unwrap()
}

#[track_caller]
fn item(shard: &TestShard, serial: Serial) -> Item {
    shard.act(|cx| cx.world().item(serial).cloned()).unwrap()
}

fn crash_after_a_save(shard: &TestShard) {
    shard.pass(SECOND);
    shard.crash();
}

/// Keeps each event of this type for [`recorded`].
fn record<E: Event + Clone>(rules: &mut Rules) {
    rules.on_event::<E>(Order::Normal, |cx, event| cx.shared_mut::<Vec<E>>().push(event.clone()));
}

/// What has been recorded since the last call.
fn recorded<E: Send + 'static>(shard: &TestShard) -> Vec<E> {
    shard.act(|cx| std::mem::take(cx.shared_mut()))
}
