use std::time::Duration;

use runewire::shard::fixtures::DoorArt;
use runewire::testing::TestShard;
use runewire_core::packet::item::LiftRejected;
use runewire_core::wire::Graphic;

use super::{DOOR, add_at, say_at, say_over, spot};
use crate::client::DAGGER;

#[test]
fn items_and_players_are_moved_for_all_to_see() {
    let shard = TestShard::standard();
    let (mut ada, mut warden) = (shard.join("Ada"), shard.join_as_staff());
    let sign = add_at(&mut warden, "sign", spot(2, 1));
    say_at(&mut warden, ".move", sign);
    warden.target_ground(spot(5, 6));
    say_at(&mut warden, ".move", ada.serial());
    warden.target(sign);
    ada.sync();
    assert_eq!((ada.item(sign).position(), ada.position()), (Some(spot(5, 6)), spot(5, 6)));
}

#[test]
fn what_is_worn_or_has_been_taken_meanwhile_is_not_moved() {
    let shard = TestShard::standard();
    let (mut ada, mut warden) = (shard.join("Ada"), shard.join_as_staff());
    say_at(&mut warden, ".move", ada.backpack());
    assert_eq!(warden.target_ground(spot(1, 2)).messages(), ["That belongs where it is."]);

    let dagger = add_at(&mut warden, "dagger", spot(1, 0));
    say_at(&mut warden, ".move", dagger);
    ada.lift(dagger, 1);
    assert_eq!(warden.target_ground(spot(1, 2)).messages(), ["That is no longer where it was."]);
    ada.drop_onto(ada.backpack());
    assert_eq!(ada.find(DAGGER), dagger);
}

#[test]
fn an_open_door_arrives_closed() {
    let shard = TestShard::standard();
    let mut warden = shard.join_as_staff();
    let door = add_at(&mut warden, "door", spot(2, 0));
    warden.double_click(door);
    assert!(DoorArt::of(warden.item(door).graphic()).is_some_and(DoorArt::is_open));
    say_at(&mut warden, ".move", door);
    warden.target_ground(spot(5, 6));
    shard.pass(Duration::from_secs(60));
    warden.sync();
    let door = warden.item(door);
    assert_eq!((door.graphic(), door.position()), (DOOR, Some(spot(5, 6))));
}

#[test]
fn a_locked_item_stays_through_a_restart_and_does_not_decay() {
    let shard = TestShard::standard();
    let (mut ada, mut warden) = (shard.join("Ada"), shard.join_as_staff());
    let dagger = ada.find(DAGGER);
    ada.drag_to_ground(dagger, spot(1, 0));
    assert_eq!(say_at(&mut warden, ".lock", dagger).messages(), ["It is locked."]);
    assert!(ada.lift(dagger, 1).has::<LiftRejected>());

    shard.restart();
    shard.pass(Duration::from_secs(2 * 3600));
    let (mut ada, mut warden) = (shard.rejoin("Ada"), shard.join_as_staff());
    assert!(ada.lift(dagger, 1).has::<LiftRejected>());
    say_at(&mut warden, ".unlock", dagger);
    shard.pass(Duration::from_secs(60));
    assert!(!ada.lift(dagger, 1).has::<LiftRejected>(), "its time starts anew");
}

#[test]
fn only_loose_items_on_the_ground_are_locked_and_unlocked() {
    let shard = TestShard::standard();
    let mut warden = shard.join_as_staff();
    for serial in [warden.find(DAGGER), warden.serial()] {
        let heard = say_at(&mut warden, ".lock", serial);
        assert_eq!(heard.messages(), ["Only an item on the ground can be locked."]);
    }
    let door = add_at(&mut warden, "door", spot(2, 0));
    assert!(say_at(&mut warden, ".unlock", door).messages()[0].contains("always fixed"));
}

#[test]
fn an_area_is_locked_and_cleared() {
    let shard = TestShard::standard();
    let mut warden = shard.join_as_staff();
    say_over(&mut warden, ".add 0x0519 area", spot(1, 1), spot(3, 3));
    let heard = say_over(&mut warden, ".lock area", spot(1, 1), spot(3, 3));
    assert_eq!(heard.messages(), ["Items locked: 9."]);
    assert!(warden.lift(warden.find_on_ground(Graphic(0x0519)), 1).has::<LiftRejected>());
    say_over(&mut warden, ".remove area", spot(1, 1), spot(3, 2));
    assert_eq!(warden.world().ground().filter(|it| it.graphic() == Graphic(0x0519)).count(), 3);
}
