//! What one player must not be able to do to the rest, or to the economy.

use runewire::testing::{TestPlayer, TestShard};
use runewire_core::packet::character::DeleteCharacter;
use runewire_core::packet::container::ContainerItem;
use runewire_core::packet::item::{DropItem, LiftRejected};
use runewire_core::wire::{Direction, Serial};
use runewire_shard::{Config, Shard};

use crate::authoring::{FACET, SECOND, START, east, ground, put};
use crate::boards::{listed, post};
use crate::client::{DAGGER, GOLD, Visitor};

fn lying_near_start(shard: &TestShard) -> usize {
    shard.act(|cx| cx.world().items_near(FACET, START, 20).count())
}

fn delete_character(shard: &TestShard, account: &str, slot: u32) {
    Visitor::named(account).lobby(shard).ask(DeleteCharacter { slot, ..Default::default() });
}

#[test]
fn a_lift_with_no_sure_way_back_is_refused() {
    let shard = TestShard::configured(|config| config.world.container_items = 6);
    let mut ada = shard.join("Ada");
    let robe = put(&shard, "robe", 1, ground(east(1)));
    ada.sync();
    let heard = ada.lift(robe, 1);
    assert!(heard.has::<LiftRejected>());
    assert_eq!(heard.messages(), ["Your backpack is full."]);
    assert_eq!(ada.item(robe).position(), Some(east(1)));

    let dagger = ada.find(DAGGER);
    ada.drag_to_ground(dagger, START);
    assert!(!ada.drag_onto(robe, ada.serial()).has::<LiftRejected>());
}

#[test]
fn refused_drops_never_heap_the_ground_past_its_limits() {
    let shard = TestShard::configured(|config| {
        (config.world.container_items, config.world.tile_items) = (6, 1);
    });
    let mut ada = shard.join("Ada");
    let mut gold = ada.find(GOLD);
    shard.act(|cx| {
        while let Some(place) = cx.free_ground_near(FACET, START) {
            cx.create_item("dagger", 1, place).unwrap();
        }
    });
    let count = || (lying_near_start(&shard), shard.act(|cx| cx.world().items().len()));
    let before = count();
    for _ in 0..50 {
        ada.lift(gold, 1);
        ada.ask(DropItem { item: gold, into: Serial(999), ..DropItem::default() });
        gold = ada.find_in(ada.backpack(), GOLD);
    }
    assert_eq!((count(), ada.world().stats().gold), (before, 1000));
}

#[test]
fn an_overfull_world_can_be_entered_and_loses_nothing() {
    const HEAP: usize = 1600;
    let mut shard = TestShard::configured(|config| {
        (config.world.tile_items, config.world.sector_items) = (u16::MAX, u32::MAX);
    });
    shard.act(|cx| (0..HEAP).for_each(|_| _ = cx.create_item("robe", 1, ground(START)).unwrap()));
    shard.restart_with(|it| it.configure(|config| config.world = Default::default()));
    let mut ada = shard.join("Ada");
    let underfoot = |ada: &TestPlayer| {
        Vec::from_iter(ada.world().ground().filter(|it| it.position() == Some(START)).cloned())
    };
    let top = underfoot(&ada);
    assert_eq!(top.len(), 50);
    ada.drag_onto(top[0].serial(), ada.serial());
    assert_eq!(underfoot(&ada).len(), 50, "the next one has come up");
    shard.restart();
    let robes = shard.act(|cx| cx.world().items().filter(|it| it.kind.key == "robe").count());
    assert_eq!(robes, HEAP);
}

#[test]
fn a_serial_that_a_crash_lost_is_not_given_to_another_item() {
    let shard = TestShard::standard();
    drop(shard.join("Ada"));
    shard.pass(SECOND);
    let lost = put(&shard, "gold", 9, ground(east(1)));
    shard.crash();
    let mut ada = shard.rejoin("Ada");
    assert!((0..20).all(|_| put(&shard, "robe", 1, ground(east(1))) != lost));
    assert!(ada.lift(lost, 9).has::<LiftRejected>());
}

#[test]
fn serials_come_round_again_but_not_those_in_use_or_lost_in_a_crash() {
    let data = tempfile::tempdir().unwrap();
    // Nothing polls the hub, so it saves only as it starts.
    let make_items_and_crash = || {
        let mut hub = Shard::builder(Config::default()).open(&data).unwrap();
        let (shard, network) = hub.parts();
        let saved = Vec::from_iter(shard.world().items().map(|item| item.serial));
        let made =
            [(); 9].map(|()| shard.act(network, |cx| cx.create_item("robe", 1, ground(START))));
        assert!(!saved.is_empty() && made.iter().all(|it| !saved.contains(&it.unwrap())));
        made.map(Result::unwrap)
    };
    make_items_and_crash();
    let database = rusqlite::Connection::open(data.path().join("world.db")).unwrap();
    database.execute("UPDATE unused_serials SET item = ?1", [Serial::LAST_ITEM.0 - 3]).unwrap();
    drop(database);

    let (lost, later) = (make_items_and_crash(), make_items_and_crash());
    assert!(lost[8] < lost[0] && lost.iter().all(|serial| serial.is_item()), "{lost:?}");
    assert!(later.iter().all(|serial| !lost.contains(serial)), "{later:?}");
}

#[test]
fn a_new_character_has_its_accounts_posts_to_answer_for() {
    let shard = TestShard::configured(|config| config.world.board_posts_per_author = 1);
    assert!(post(&mut shard.join("Ada"), Serial::NONE, "Goat").has::<ContainerItem>());
    delete_character(&shard, "Ada", 0);
    shard.restart();
    let heard = post(&mut shard.join("Ada"), Serial::NONE, "Goat");
    assert_eq!(heard.messages(), ["You have too many posts on this board. Remove one first."]);
}

#[test]
fn staff_remove_all_of_an_accounts_posts_at_once() {
    let shard = TestShard::standard();
    let (mut bram, mut warden) = (shard.join("Bram"), shard.join_as_staff());
    let kept = post(&mut bram, Serial::NONE, "Goat").one::<ContainerItem>().serial;
    for _ in 0..2 {
        post(&mut shard.join("Ada"), kept, "Spam");
        delete_character(&shard, "Ada", 0);
    }
    assert_eq!(warden.say(".unpost Eve").messages(), ["Nobody has posted under that name."]);
    bram.say(".unpost Ada");
    assert_eq!(listed(&mut bram).len(), 3);
    assert_eq!(
        warden.say(".unpost ada").messages(),
        ["Removed 2 posts, with the replies to them."]
    );
    assert_eq!(listed(&mut bram), [kept]);
}

#[test]
fn an_account_gets_the_starting_gold_once_for_each_slot() {
    let shard = TestShard::standard();
    let gold = || Visitor::named("Ada").create(&shard).world().stats().gold;
    assert_eq!(gold(), 1000);
    delete_character(&shard, "Ada", 0);
    shard.crash();
    assert_eq!([gold(), gold()], [0, 1000]);
}

#[test]
fn arrivals_find_the_nearest_free_spot() {
    let shard =
        TestShard::extended(|it| it.add_item_kinds("[rock]\ngraphic = 0x1363\nsolid = true"));
    let (mut ada, bram) = (shard.join("Ada"), shard.join("Bram"));
    drop(bram);
    ada.run(Direction::EAST, 9);
    put(&shard, "rock", 1, ground(START));
    ada.say(".stuck");
    for player in [ada, shard.rejoin("Bram"), shard.join("Cora")] {
        assert_eq!((player.position().distance(START), player.position().z), (1, 0));
    }
}

#[test]
fn weight_limits_what_a_player_takes_and_not_what_it_is_given() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let hoard = put(&shard, "gold", 60_000, ground(east(1)));
    ada.sync();
    assert_eq!(ada.lift(hoard, 60_000).messages(), ["That is too heavy for you to carry."]);
    assert_eq!(ada.item(hoard).amount(), 60_000);
    ada.lift(hoard, 100);
    ada.drop_onto(ada.serial());
    shard.act(|cx| cx.give_to(ada.serial(), "gold", 50_000)).unwrap();
    let gold = ada.find(GOLD);
    assert_eq!(ada.world().stats().gold, 51_100);
    assert!(!ada.drag_to_ground(gold, START).has::<LiftRejected>(), "it can still put it down");
}
