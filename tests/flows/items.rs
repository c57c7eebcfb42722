use runewire_core::packet::item::{DropItem, LiftRefusal, WearItem};
use runewire_core::wire::{Direction, Layer, Point, Serial};

use crate::client::{BAG, BOARD, Client, DAGGER, GOLD, Heard, Host, SHIRT};
use crate::realm::{Realm, WARDEN};

pub(crate) fn wear(client: &mut Client, item: Serial) -> Heard {
    client.lift(item, 1);
    client.ask(WearItem { item, layer: Layer::ONE_HANDED, mobile: client.serial() })
}

pub(crate) fn give(realm: &Realm, client: &Client, kind: &str, amount: u16) -> Serial {
    realm.act(|cx| cx.player(client.serial()).unwrap().give(kind, amount)).unwrap()
}

fn piles(client: &Client) -> Vec<u16> {
    client.items.values().filter(|item| item.graphic == GOLD).map(|pile| pile.amount).collect()
}

/// The cursor was emptied, and only then was the item shown in `parent`.
#[track_caller]
fn assert_bounced(client: &Client, heard: &Heard, item: Serial, parent: Serial, message: &str) {
    assert_eq!(heard.opcodes()[0], 0x27);
    assert_eq!(client.items[&item].parent, Some(parent));
    assert_eq!(heard.messages(), [message]);
}

#[test]
pub(crate) fn a_new_backpack_holds_the_starting_kit() {
    let mut ada = Realm::new().join("Ada");
    let heard = ada.double_click(ada.backpack());
    assert_eq!(heard.opcodes()[..3], [0x24, 0x3C, 0xDC]);
    let kit: Vec<_> = one!(heard, ContainerContents)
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
    let mut ada = Realm::new().join("Ada");
    let (gold, into) = (ada.find(GOLD), ada.backpack());
    let rest = one!(ada.lift(gold, 250), ContainerItem);
    assert!(rest.serial != gold && rest.amount == 750);

    let dropped = one!(
        ada.ask(DropItem { item: gold, into, at: Point::new(50, 70, 0), slot: 0 }),
        ContainerItem
    );
    assert_eq!((dropped.serial, dropped.amount, dropped.x, dropped.y), (gold, 250, 50, 70));
    ada.drag_onto(gold, rest.serial);
    assert_eq!(piles(&ada), [1000]);
}

#[test]
fn piles_do_not_merge_past_sixty_thousand() {
    let realm = Realm::new();
    let mut ada = realm.join("Ada");
    let (large, small) = (give(&realm, &ada, "gold", 60_000), give(&realm, &ada, "gold", 10_000));
    let heard = ada.drag_onto(small, large);
    assert_bounced(&ada, &heard, small, ada.backpack(), "That pile cannot hold so many.");
    assert_eq!(piles(&ada), [60_000, 10_000]);
}

#[test]
pub(crate) fn a_dropped_item_flies_for_bystanders_who_can_then_take_it() {
    let realm = Realm::new();
    let (mut ada, mut bram) = (realm.join("Ada"), realm.join("Bram"));
    let (dagger, spot) = (ada.find(DAGGER), Point { x: ada.at().x + 2, z: 3, ..ada.at() });
    assert_eq!(all!(ada.drag_to_ground(dagger, spot), DragEffect), []);

    let heard = bram.sync();
    let flight = one!(heard, DragEffect);
    assert_eq!((flight.source, flight.to, one!(heard, WorldItem).at), (ada.serial(), spot, spot));
    bram.drag_onto(dagger, bram.serial());
    assert_eq!(bram.items[&dagger].parent, Some(bram.backpack()));
    assert_eq!(one!(ada.sync(), RemoveEntity).serial, dagger);
}

#[test]
pub(crate) fn what_is_worn_shows_to_all_and_a_layer_holds_one_item() {
    let realm = Realm::new();
    let (mut ada, mut bram) = (realm.join("Ada"), realm.join("Bram"));
    let (dagger, shirt, gold, backpack) =
        (ada.find(DAGGER), ada.find(SHIRT), ada.find(GOLD), ada.backpack());
    wear(&mut ada, dagger);
    let worn = one!(bram.sync(), WornItem);
    assert_eq!((worn.serial, worn.layer, worn.mobile), (dagger, Layer::ONE_HANDED, ada.serial()));

    let heard = wear(&mut ada, shirt);
    assert_bounced(&ada, &heard, shirt, backpack, "Something is already there.");
    let heard = wear(&mut ada, gold);
    assert_bounced(&ada, &heard, gold, backpack, "That cannot be worn.");
    ada.lift(dagger, 1);
    let heard = ada.ask(WearItem { item: dagger, layer: Layer::ONE_HANDED, mobile: bram.serial() });
    assert_bounced(&ada, &heard, dagger, ada.serial(), "You can dress only yourself.");
}

#[test]
pub(crate) fn anothers_belongings_can_be_neither_taken_nor_seen() {
    let realm = Realm::new();
    let (mut ada, mut bram) = (realm.join("Ada"), realm.join("Bram"));
    let (gold, backpack, dagger) = (ada.find(GOLD), ada.backpack(), bram.find(DAGGER));

    assert_eq!(bram.double_click(backpack).messages(), ["That does not belong to you."]);
    assert_eq!(one!(bram.lift(gold, 1), LiftRejected).reason, LiftRefusal::NOT_YOURS);
    assert!(!bram.items.contains_key(&gold));
    let shirt = bram.find_in(ada.serial(), SHIRT);
    assert_eq!(one!(bram.lift(shirt, 1), WornItem).serial, shirt);
    let heard = bram.drag_onto(dagger, backpack);
    assert_bounced(&bram, &heard, dagger, bram.backpack(), "That does not belong to you.");
}

#[test]
fn reach_is_two_tiles_and_fixed_things_stay() {
    let mut ada = Realm::new().join("Ada");
    let (dagger, start, board) = (ada.find(DAGGER), ada.at(), ada.find_in(None, BOARD));
    let heard = ada.drag_to_ground(dagger, Point { y: start.y + 3, ..start });
    assert_bounced(&ada, &heard, dagger, ada.backpack(), "That is too far away.");
    for fixed in [board, ada.backpack(), ada.serial(), Serial(0x4FFF_FFFF)] {
        assert_eq!(one!(ada.lift(fixed, 1), LiftRejected).reason, LiftRefusal::CANNOT_LIFT);
    }

    ada.drag_to_ground(dagger, start);
    ada.run(Direction::SOUTH, 3);
    let heard = ada.lift(dagger, 1);
    assert_eq!(heard.opcodes()[..2], [0x27, 0xF3]);
    assert_eq!(one!(heard, LiftRejected).reason, LiftRefusal::TOO_FAR);
}

#[test]
fn bags_nest_but_never_in_themselves() {
    let realm = Realm::new();
    let mut ada = realm.join("Ada");
    let (outer, inner, backpack) =
        (give(&realm, &ada, "bag", 1), give(&realm, &ada, "bag", 1), ada.backpack());
    ada.drag_onto(inner, outer);
    for target in [outer, inner] {
        let heard = ada.drag_onto(outer, target);
        assert_bounced(&ada, &heard, outer, backpack, "A container cannot go inside itself.");
    }
    assert_eq!(
        one!(ada.double_click(outer), ContainerContents).items.iter().next().unwrap().serial,
        inner
    );
}

#[test]
fn a_container_on_the_ground_updates_only_those_who_opened_it() {
    let realm = Realm::new();
    let (mut warden, mut ada, mut bram) =
        (realm.join(WARDEN), realm.join("Ada"), realm.join("Bram"));
    warden.say(".add bag");
    let (bag, gold) = (warden.find(BAG), warden.find(GOLD));
    warden.drag_to_ground(bag, warden.at());
    ada.double_click(bag);
    warden.drag_onto(gold, bag);
    assert_eq!(one!(ada.sync(), ContainerItem).serial, gold);
    assert_eq!(all!(bram.sync(), ContainerItem), []);
}

#[test]
fn a_hand_holds_one_item_and_drops_only_that() {
    let mut ada = Realm::new().join("Ada");
    let (gold, dagger) = (ada.find(GOLD), ada.find(DAGGER));
    let before = ada.items.clone();

    ada.lift(gold, 10);
    assert_eq!(one!(ada.lift(dagger, 1), LiftRejected).reason, LiftRefusal::ALREADY_HOLDING);
    assert_eq!(ada.items, before, "even the split is undone");
    ada.lift(gold, 10);
    assert_eq!(
        all!(ada.ask(DropItem { item: dagger, at: ada.at(), ..DropItem::default() }), WorldItem),
        []
    );
    assert_eq!(ada.items, before);
}

#[test]
fn disconnecting_in_mid_drag_returns_the_item() {
    let realm = Realm::new();
    let mut ada = realm.join("Ada");
    let (gold, shirt) = (ada.find(GOLD), ada.find_in(ada.serial(), SHIRT));
    ada.lift(gold, 400);
    drop(ada);

    let mut ada = realm.rejoin("Ada");
    assert_eq!((ada.find(GOLD), piles(&ada)), (gold, vec![1000]));
    ada.lift(shirt, 1);
    let mut ada = realm.rejoin("Ada");
    ada.find(GOLD);
    assert_eq!(ada.items[&shirt].parent, Some(ada.backpack()));
}
