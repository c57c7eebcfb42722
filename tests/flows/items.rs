use runewire::testing::world::Item;
use runewire::testing::{Heard, TestPlayer, TestShard};
use runewire_core::packet::container::{ContainerContents, ContainerItem};
use runewire_core::packet::item::{
    DragEffect, DropItem, LiftRefusal, LiftRejected, WearItem, WorldItem, WornItem,
};
use runewire_core::packet::world::RemoveEntity;
use runewire_core::wire::{Direction, Layer, Point, Serial};

use crate::client::{BAG, BOARD, DAGGER, GOLD, SHIRT};

/// The answer to the drop alone.
fn drag_onto(client: &mut TestPlayer, item: Serial, into: Serial) -> Heard {
    client.lift(item, u16::MAX);
    client.drop_onto(into)
}

pub(crate) fn give(shard: &TestShard, client: &TestPlayer, kind: &str, amount: u16) -> Serial {
    shard.act(|cx| cx.player(client.serial()).unwrap().give(kind, amount)).unwrap()
}

fn piles(client: &TestPlayer) -> Vec<u16> {
    client.world().items().filter(|item| item.graphic() == GOLD).map(Item::amount).collect()
}

/// The cursor was emptied, and only then was the item shown in `parent`.
#[track_caller]
fn assert_bounced(client: &TestPlayer, heard: &Heard, item: Serial, parent: Serial, message: &str) {
    assert_eq!(heard.opcodes()[0], 0x27);
    assert_eq!(client.item(item).place().parent(), parent);
    assert_eq!(heard.messages(), [message]);
}

#[test]
pub(crate) fn a_new_backpack_holds_the_starting_kit() {
    let mut ada = TestShard::standard().join("Ada");
    let heard = ada.double_click(ada.backpack());
    assert_eq!(heard.opcodes()[..3], [0x24, 0x3C, 0xDC]);
    let kit: Vec<_> = heard
        .one::<ContainerContents>()
        .items
        .iter()
        .map(|it| (it.graphic.0, it.amount, it.hue.0))
        .collect();
    assert_eq!(
        kit,
        [
            (0x0EED, 1000, 0),
            (0x0F52, 1, 0),
            (0x1517, 1, 0),
            (0x0FF1, 1, 0),
            (0x0FA9, 1, 0),
            (0x0FAB, 1, 0)
        ]
    );
}

#[test]
pub(crate) fn a_pile_splits_under_its_own_serial_and_merges_again() {
    let mut ada = TestShard::standard().join("Ada");
    let (gold, into) = (ada.find(GOLD), ada.backpack());
    let rest = ada.lift(gold, 250).one::<ContainerItem>();
    assert!(rest.serial != gold && rest.amount == 750);

    let dropped = ada
        .ask(DropItem { item: gold, into, at: Point::new(50, 70, 0), slot: 0 })
        .one::<ContainerItem>();
    assert_eq!((dropped.serial, dropped.amount, dropped.x, dropped.y), (gold, 250, 50, 70));
    ada.drag_onto(gold, rest.serial);
    assert_eq!(piles(&ada), [1000]);
}

#[test]
fn piles_do_not_merge_past_sixty_thousand() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let (small, large) = (ada.find(GOLD), give(&shard, &ada, "gold", 60_000));
    let heard = drag_onto(&mut ada, small, large);
    assert_bounced(&ada, &heard, small, ada.backpack(), "That pile cannot hold so many.");
    assert_eq!(piles(&ada), [1000, 60_000]);
}

#[test]
pub(crate) fn a_dropped_item_flies_for_bystanders_who_can_then_take_it() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    let (dagger, spot) =
        (ada.find(DAGGER), Point { x: ada.position().x + 2, z: 3, ..ada.position() });
    assert_eq!(ada.drag_to_ground(dagger, spot).all::<DragEffect>(), []);

    let heard = bram.sync();
    let flight = heard.one::<DragEffect>();
    assert_eq!((flight.source, flight.to, heard.one::<WorldItem>().at), (ada.serial(), spot, spot));
    bram.drag_onto(dagger, bram.serial());
    assert_eq!(bram.item(dagger).place().parent(), bram.backpack());
    assert_eq!(ada.sync().one::<RemoveEntity>().serial, dagger);
}

#[test]
pub(crate) fn what_is_worn_shows_to_all_and_a_layer_holds_one_item() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    let (dagger, shirt, gold, backpack) =
        (ada.find(DAGGER), ada.find(SHIRT), ada.find(GOLD), ada.backpack());
    ada.wear(dagger);
    let worn = bram.sync().one::<WornItem>();
    assert_eq!((worn.serial, worn.layer, worn.mobile), (dagger, Layer::ONE_HANDED, ada.serial()));

    for (item, mobile, parent, message) in [
        (shirt, ada.serial(), backpack, "Something is already there."),
        (gold, ada.serial(), backpack, "That cannot be worn."),
        (dagger, bram.serial(), ada.serial(), "You can dress only yourself."),
    ] {
        ada.lift(item, 1);
        let heard = ada.ask(WearItem { item, layer: Layer::ONE_HANDED, mobile });
        assert_bounced(&ada, &heard, item, parent, message);
    }
}

#[test]
pub(crate) fn anothers_belongings_can_be_neither_taken_nor_seen() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    let (gold, backpack, dagger) = (ada.find(GOLD), ada.backpack(), bram.find(DAGGER));

    assert_eq!(bram.double_click(backpack).messages(), ["That does not belong to you."]);
    assert_eq!(bram.lift(gold, 1).one::<LiftRejected>().reason, LiftRefusal::NOT_YOURS);
    assert!(bram.world().item(gold).is_none());
    let shirt = bram.find_in(ada.serial(), SHIRT);
    assert_eq!(bram.lift(shirt, 1).one::<WornItem>().serial, shirt);
    let heard = drag_onto(&mut bram, dagger, backpack);
    assert_bounced(&bram, &heard, dagger, bram.backpack(), "That does not belong to you.");
}

#[test]
fn reach_is_two_tiles_and_fixed_things_stay() {
    let mut ada = TestShard::standard().join("Ada");
    let (dagger, start, board) = (ada.find(DAGGER), ada.position(), ada.find_on_ground(BOARD));
    ada.lift(dagger, 1);
    let heard = ada.drop_on_ground(Point { y: start.y + 3, ..start });
    assert_bounced(&ada, &heard, dagger, ada.backpack(), "That is too far away.");
    for fixed in [board, ada.backpack(), ada.serial(), Serial(0x4FFF_FFFF)] {
        assert_eq!(ada.lift(fixed, 1).one::<LiftRejected>().reason, LiftRefusal::CANNOT_LIFT);
    }

    ada.drag_to_ground(dagger, start);
    ada.run(Direction::SOUTH, 3);
    let heard = ada.lift(dagger, 1);
    assert_eq!(heard.opcodes()[..2], [0x27, 0xF3]);
    assert_eq!(heard.one::<LiftRejected>().reason, LiftRefusal::TOO_FAR);
}

#[test]
fn bags_nest_but_never_in_themselves() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let (outer, inner, backpack) =
        (give(&shard, &ada, "bag", 1), give(&shard, &ada, "bag", 1), ada.backpack());
    ada.drag_onto(inner, outer);
    for target in [outer, inner] {
        let heard = drag_onto(&mut ada, outer, target);
        assert_bounced(&ada, &heard, outer, backpack, "A container cannot go inside itself.");
    }
    assert_eq!(
        ada.double_click(outer).one::<ContainerContents>().items.iter().next().unwrap().serial,
        inner
    );
}

#[test]
fn a_container_on_the_ground_updates_only_those_who_opened_it() {
    let shard = TestShard::standard();
    let (mut warden, mut ada, mut bram) =
        (shard.join_as_staff(), shard.join("Ada"), shard.join("Bram"));
    warden.say(".add bag");
    let (bag, gold) = (warden.find(BAG), warden.find(GOLD));
    warden.drag_to_ground(bag, warden.position());
    ada.double_click(bag);
    warden.drag_onto(gold, bag);
    assert_eq!(ada.sync().one::<ContainerItem>().serial, gold);
    assert_eq!(bram.sync().all::<ContainerItem>(), []);
}

#[test]
fn a_hand_holds_one_item_and_drops_only_that() {
    let mut ada = TestShard::standard().join("Ada");
    let (gold, dagger) = (ada.find(GOLD), ada.find(DAGGER));
    let shown =
        |item: &Item| (item.serial(), item.graphic(), item.hue(), item.amount(), item.place());
    let items = |ada: &TestPlayer| Vec::from_iter(ada.world().items().map(shown));
    let before = items(&ada);

    ada.lift(gold, 10);
    assert_eq!(ada.lift(dagger, 1).one::<LiftRejected>().reason, LiftRefusal::ALREADY_HOLDING);
    assert_eq!(items(&ada), before, "even the split is undone");
    ada.lift(gold, 10);
    assert_eq!(
        ada.ask(DropItem { item: dagger, at: ada.position(), ..DropItem::default() })
            .all::<WorldItem>(),
        []
    );
    assert_eq!(items(&ada), before);
}

#[test]
fn disconnecting_in_mid_drag_returns_the_item() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let (gold, shirt) = (ada.find(GOLD), ada.find_in(ada.serial(), SHIRT));
    ada.lift(gold, 400);
    drop(ada);

    let mut ada = shard.rejoin("Ada");
    assert_eq!((ada.find(GOLD), piles(&ada)), (gold, vec![1000]));
    ada.lift(shirt, 1);
    let mut ada = shard.rejoin("Ada");
    ada.find(GOLD);
    assert_eq!(ada.item(shirt).place().parent(), ada.backpack());
}

#[test]
fn what_is_dropped_in_a_container_lies_inside_its_window() {
    let mut ada = TestShard::standard().join("Ada");
    let (item, into) = (ada.find(DAGGER), ada.backpack());
    for ((x, y), spot) in [((0, 9000), (44, 159)), ((9000, 1), (186, 65))] {
        ada.lift(item, 1);
        let heard = ada.ask(DropItem { item, into, at: Point::new(x, y, 0), slot: 0 });
        assert_eq!((heard.one::<ContainerItem>().x, heard.one::<ContainerItem>().y), spot);
    }
}
