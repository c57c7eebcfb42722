use std::time::Duration;

use runewire::shard::Place;
use runewire::shard::fixtures::Lock;
use runewire::testing::{TestPlayer, TestShard};
use runewire_core::packet::movement::MoveReject;
use runewire_core::packet::world::{PlaySound, RemoveEntity};
use runewire_core::wire::{Direction, Graphic, Point, Serial, Sound};

use super::{FACET, SAVED, give, hire, lay, spot};

const CLOSED: Graphic = Graphic(0x0675);
const OPEN: Graphic = Graphic(0x0676);
const KEY: Graphic = Graphic(0x1010);

fn seen(player: &mut TestPlayer, door: Serial) -> (Graphic, Point) {
    player.sync();
    (player.item(door).graphic(), player.item(door).position().unwrap())
}

fn use_key(player: &mut TestPlayer, key: Serial, on: Serial) -> Vec<String> {
    player.double_click(key);
    player.target(on).messages()
}

#[test]
fn a_door_stops_a_step_until_it_is_swung_and_closes_by_itself() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    let door = lay(&shard, "door", spot(0, 1));
    assert!(ada.step(Direction::SOUTH).has::<MoveReject>());

    let heard = ada.double_click(door);
    assert_eq!((heard.one::<PlaySound>().sound, heard.has::<RemoveEntity>()), (Sound(0xEC), false));
    assert_eq!(seen(&mut bram, door), (OPEN, spot(-1, 2)));
    ada.run(Direction::SOUTH, 2);
    assert_eq!(ada.position(), spot(0, 2));
    assert!(ada.run(Direction::WEST, 1).has::<MoveReject>());

    assert_eq!(bram.until::<PlaySound>().one::<PlaySound>().sound, Sound(0xF3));
    assert_eq!(seen(&mut bram, door), (CLOSED, spot(0, 1)));
}

#[test]
fn the_macro_opens_every_hanging_from_every_side() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    for (hanging, way) in (0..8).flat_map(|hanging| (0..4).map(move |way| (hanging, way))) {
        let (way, graphic) = (Direction(2 * way), CLOSED.0 + 2 * hanging);
        shard.act(|cx| {
            cx.teleport_mobile(ada.serial(), FACET, spot(0, 0)).unwrap();
            cx.turn_mobile(ada.serial(), way);
        });
        ada.sync();
        let doorway = spot(0, 0).step(way).unwrap();
        let door = lay(&shard, &format!("{graphic:#06x}"), doorway);
        assert!(ada.step(way).has::<MoveReject>(), "{graphic:#x} {way:?}");
        ada.open_door();
        assert_eq!(seen(&mut ada, door).0, Graphic(graphic + 1), "{way:?}");
        ada.step(way);
        assert_eq!(ada.position(), doorway, "{graphic:#x} {way:?}");
        shard.act(|cx| cx.remove_item(door));
    }
}

#[test]
fn the_macro_finds_a_door_that_bars_a_diagonal_and_shuts_an_open_one() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let door = lay(&shard, "door", spot(0, 1));
    ada.step(Direction::SOUTH_EAST);
    ada.open_door();
    assert_eq!(seen(&mut ada, door).0, OPEN);
    ada.open_door();
    assert_eq!(seen(&mut ada, door).0, CLOSED);
    ada.step(Direction::NORTH);
    assert!(ada.open_door().is_empty());
}

#[test]
fn a_door_does_not_close_on_anyone() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let door = lay(&shard, "door", spot(0, 1));
    ada.double_click(door);
    let rat = hire(&shard, "rat", spot(0, 1));
    assert_eq!(ada.double_click(door).messages(), ["Someone is in the way."]);
    shard.pass(Duration::from_secs(65));
    assert_eq!(seen(&mut ada, door).0, OPEN);
    shard.act(|cx| cx.remove_mobile(rat));
    shard.pass(Duration::from_secs(10));
    assert_eq!(seen(&mut ada, door).0, CLOSED);
}

#[test]
fn double_doors_move_together_and_close_after_a_crash() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let (left, right) = (lay(&shard, "door", spot(0, 1)), lay(&shard, "0x0677", spot(1, 1)));
    let apart = lay(&shard, "door", spot(-1, 0));
    ada.double_click(right);
    shard.pass(SAVED);
    shard.crash();

    let mut ada = shard.rejoin("Ada");
    assert_eq!(seen(&mut ada, left), (OPEN, spot(-1, 2)));
    assert_eq!(seen(&mut ada, right), (Graphic(0x0678), spot(2, 2)));
    assert_eq!(seen(&mut ada, apart).0, CLOSED);
    shard.pass(Duration::from_secs(20));
    assert_eq!([left, right].map(|door| seen(&mut ada, door).1), [spot(0, 1), spot(1, 1)]);
}

#[test]
fn a_full_tile_does_not_jam_a_door() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let door = lay(&shard, "door", spot(0, 1));
    let behind = Place::Ground { facet: FACET, at: spot(-1, 2) };
    shard.act(|cx| while cx.create_item("dagger", 1, behind).is_ok() {});
    ada.double_click(door);
    assert_eq!(seen(&mut ada, door), (OPEN, spot(-1, 2)));
}

#[test]
fn a_lock_takes_only_its_own_keys() {
    let shard = TestShard::standard();
    let (mut staff, mut ada) = (shard.join_as_staff(), shard.join("Ada"));
    let (door, other) = (lay(&shard, "door", spot(0, 1)), lay(&shard, "door", spot(0, -1)));
    give(&shard, staff.serial(), "key", 1);
    give(&shard, ada.serial(), "key", 1);
    let (key, blank) = (staff.find(KEY), ada.find(KEY));
    assert_eq!(use_key(&mut ada, blank, door), ["This key is blank."]);
    assert_eq!(use_key(&mut staff, key, door), ["The key now fits that door, which is locked."]);
    assert_eq!(use_key(&mut staff, key, other), ["The key does not fit that."]);
    assert_eq!(ada.double_click(door).messages(), ["That is locked."]);
    assert_eq!(ada.open_door().messages(), ["That is locked."]);

    staff.drag_to_ground(key, spot(1, 0));
    ada.sync();
    assert_eq!(use_key(&mut ada, key, blank), ["You copy the key."]);
    ada.double_click(door);
    assert_eq!(seen(&mut ada, door).0, OPEN);
    assert_eq!(use_key(&mut ada, blank, door), ["You unlock it."]);
    shard.restart();
    assert_eq!(shard.act(|cx| cx.saved::<Lock>(door).map(|lock| lock.is_locked)), Some(false));
}
