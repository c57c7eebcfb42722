//! The town's flows for players, and the ways in which such flows lose or duplicate goods.

pub(crate) mod ambience;
mod bank;
mod decay;
mod doors;
pub(crate) mod party;
pub(crate) mod profiles;
mod teleporters;
pub(crate) mod trade;
pub(crate) mod vendors;

use std::time::Duration;

use runewire::shard::{Flow, Place, Rules};
use runewire::testing::{TestPlayer, TestShard};
use runewire_core::wire::{Facet, Point, Serial};

use crate::client::{DAGGER, Visitor};

const FACET: Facet = Facet(0);
/// Long enough for what has changed to be saved.
const SAVED: Duration = Duration::from_secs(1);

/// So many tiles east and south of where characters start.
fn spot(east: i16, south: i16) -> Point {
    Point::new(633u16.strict_add_signed(east), 858u16.strict_add_signed(south), 0)
}

fn lay(shard: &TestShard, kind: &str, at: Point) -> Serial {
    shard.act(|cx| cx.create_item(kind, 1, Place::Ground { facet: FACET, at })).unwrap()
}

fn hire(shard: &TestShard, kind: &str, at: Point) -> Serial {
    shard.act(|cx| cx.create_mobile(kind, FACET, at)).unwrap()
}

fn give(shard: &TestShard, holder: Serial, kind: &str, amount: u32) {
    shard.act(|cx| cx.give_to(holder, kind, amount)).unwrap();
}

/// How many are in a container or a mobile's backpack.
fn count(shard: &TestShard, holder: Serial, kind: &str) -> u64 {
    shard.act(|cx| cx.count_in(holder, kind))
}

/// Uses up the room in a container or a mobile's backpack, with things that weigh nothing.
fn fill(shard: &TestShard, holder: Serial) {
    shard.act(|cx| while cx.give_to(holder, "0x0001", 1).is_ok() {});
}

fn place_of(shard: &TestShard, item: Serial) -> Option<Place> {
    shard.act(|cx| cx.world().item(item).map(|item| item.place))
}

fn join_on(shard: &TestShard, name: &str, version: &str) -> TestPlayer {
    Visitor::named(name).on(version).create(shard.loopback())
}

#[test]
fn a_game_can_leave_each_flow_out() {
    let all = [Flow::Ambience, Flow::Bank, Flow::Doors, Flow::Profiles, Flow::Trade, Flow::Vendors];
    let shard = TestShard::new(move || Rules::without(&all));
    let (mut ada, bram) = (shard.join("Ada"), shard.join("Bram"));
    let door = lay(&shard, "door", spot(0, 1));
    for kind in ["banker", "shopkeeper"] {
        hire(&shard, kind, spot(1, 0));
    }
    let dagger = ada.find(DAGGER);

    assert!(!ada.arrival().messages().iter().any(|message| message.contains("Welcome")));
    assert_eq!(ada.say("bank, vendor buy").opcodes(), [0xAE]);
    assert_eq!(ada.double_click(door).messages(), ["You cannot think of a way to use that."]);
    assert!(ada.read_profile(bram.serial()).is_empty());
    ada.drag_onto(dagger, bram.serial());
    assert_eq!((ada.world().trades().len(), count(&shard, ada.serial(), "dagger")), (0, 1));
}
