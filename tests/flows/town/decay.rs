use std::time::Duration;

use runewire::shard::{Flow, Rules};
use runewire::testing::TestShard;
use runewire_core::packet::world::RemoveEntity;
use runewire_core::wire::Serial;

use super::{SAVED, lay, place_of, spot};
use crate::client::{DAGGER, GOLD, SHIRT};

/// Lets minutes pass, and says which of the items are still there.
fn after<const N: usize>(shard: &TestShard, minutes: u64, items: [Serial; N]) -> [bool; N] {
    shard.pass(Duration::from_mins(minutes));
    items.map(|item| place_of(shard, item).is_some())
}

fn set_movable(shard: &TestShard, item: Serial, is_movable: bool) {
    shard.act(|cx| cx.change_item(item, |item| item.is_movable = is_movable).map(drop)).unwrap();
}

#[test]
fn what_is_dropped_goes_an_hour_after_its_last_move_and_what_is_taken_up_stays() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let items = [DAGGER, SHIRT, GOLD].map(|graphic| ada.find(graphic));
    items.into_iter().for_each(|item| _ = ada.drag_to_ground(item, spot(1, 0)));
    assert_eq!(after(&shard, 59, items), [true; 3]);
    ada.drag_to_ground(items[1], spot(0, 1));
    ada.lift(items[2], u16::MAX);

    assert_eq!(after(&shard, 2, items), [false, true, true]);
    assert_eq!(ada.sync().one::<RemoveEntity>().serial, items[0]);
    assert_eq!(after(&shard, 59, items), [false, false, true]);
}

#[test]
fn the_clock_runs_on_over_a_crash() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let dagger = ada.find(DAGGER);
    ada.drag_to_ground(dagger, spot(1, 0));
    shard.pass(Duration::from_mins(40));
    shard.crash();
    assert_eq!(after(&shard, 19, [dagger]), [true]);
    assert_eq!(after(&shard, 2, [dagger]), [false]);
}

#[test]
fn locking_spares_only_that_item_and_unlocking_restarts_its_clock() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let items = [DAGGER, SHIRT].map(|graphic| ada.find(graphic));
    items.into_iter().for_each(|item| _ = ada.drag_to_ground(item, spot(1, 0)));
    set_movable(&shard, items[0], false);
    assert_eq!(after(&shard, 200, items), [true, false]);
    set_movable(&shard, items[0], true);
    shard.pass(SAVED);
    shard.crash();
    assert_eq!(after(&shard, 59, items), [true, false]);
    assert_eq!(after(&shard, 2, items), [false, false]);
}

#[test]
fn what_lay_there_before_stays_until_it_is_next_moved() {
    let mut shard = TestShard::new(|| Rules::without(&[Flow::Decay]));
    let mut ada = shard.join("Ada");
    let (dagger, chest) = (ada.find(DAGGER), lay(&shard, "chest", spot(0, 1)));
    ada.drag_to_ground(dagger, spot(1, 0));
    shard.restart_with(|shard| shard.rules(Rules::standard));
    assert_eq!(after(&shard, 500, [dagger, chest]), [true, true]);
    shard.rejoin("Ada").drag_to_ground(dagger, spot(1, 1));
    assert_eq!(after(&shard, 61, [dagger, chest]), [false, true]);
}

#[test]
fn the_rest_of_a_pile_keeps_its_clock_and_adding_to_one_restarts_it() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let gold = ada.find(GOLD);
    ada.drag_to_ground(gold, spot(1, 0));
    shard.pass(Duration::from_mins(30));
    ada.lift(gold, 400);
    let rest = ada.find_on_ground(GOLD);
    ada.drop_on_ground(spot(0, 1));
    assert_eq!(after(&shard, 31, [gold, rest]), [true, false]);

    super::give(&shard, ada.serial(), "gold", 5);
    let more = ada.find(GOLD);
    ada.drag_onto(more, gold);
    assert_eq!(after(&shard, 59, [gold]), [true]);
    assert_eq!(after(&shard, 2, [gold]), [false]);
}

#[test]
fn with_zero_minutes_nothing_decays() {
    let shard = TestShard::configured(|config| config.world.decay_minutes = 0);
    let mut ada = shard.join("Ada");
    let dagger = ada.find(DAGGER);
    ada.drag_to_ground(dagger, spot(1, 0));
    assert_eq!(after(&shard, 500, [dagger]), [true]);
}
