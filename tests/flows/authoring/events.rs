use runewire::testing::TestShard;
use runewire_core::intent::Attack;
use runewire_core::packet::mobile::Paperdoll;
use runewire_core::wire::{Direction, Hue, Serial};
use runewire_shard::event::{
    CreatureMade, CreatureMoved, Event, ItemChanged, ItemMade, ItemMerged, ItemOffered,
    ItemRemoved, MobileChanged, MobileRemoved, MobileUsed, Moved, Started, Stopping,
};
use runewire_shard::{Order, Rules};

use super::log::logged;
use super::{
    FACET, START, change, create, east, ground, mobile, put, put_inside, record, recorded,
};
use crate::client::{DAGGER, GOLD};

#[test]
fn an_attack_is_an_intent_that_names_its_target() {
    let shard = TestShard::extended(|rules| {
        rules.on_intent::<Attack>(Order::Normal, |player, attack| {
            player.change_mobile(attack.target, |it| it.hits.lower(4)).unwrap();
        });
    });
    let (mut ada, rat) = (shard.join("Ada"), create(&shard, "rat", east(1)));
    ada.attack(rat);
    assert_eq!(ada.world().mobile(rat).unwrap().health().unwrap().current, 60);
}

#[test]
fn a_double_click_on_a_mobile_in_sight_is_heard_before_its_paperdoll() {
    let shard = TestShard::extended(|rules| {
        record::<MobileUsed>(rules);
        rules.on_event::<MobileUsed>(Order::Normal, |cx, used| {
            if cx.world().mobile(used.mobile).unwrap().is_frozen {
                cx.stop();
            }
        });
    });
    let mut ada = shard.join("Ada");
    let [near, far] = [1, 30].map(|tiles| create(&shard, "villager", east(tiles)));
    assert!(ada.double_click(near).has::<Paperdoll>());
    change(&shard, near, |it| it.is_frozen = true);
    assert!([near, far].iter().all(|serial| !ada.double_click(*serial).has::<Paperdoll>()));
    let uses = recorded::<MobileUsed>(&shard).into_iter().map(|it| (it.player, it.mobile));
    assert_eq!(Vec::from_iter(uses), [(ada.serial(), near); 2]);
}

#[test]
fn a_creatures_life_is_told() {
    let shard = TestShard::extended(|rules| {
        record::<CreatureMade>(rules);
        record::<CreatureMoved>(rules);
        record::<MobileChanged>(rules);
        record::<MobileRemoved>(rules);
    });
    let rat = create(&shard, "rat", START);
    assert_eq!(recorded::<CreatureMade>(&shard).pop().unwrap().mobile, rat);
    shard.act(|cx| {
        cx.turn_mobile(rat, Direction::EAST);
        cx.step_mobile(rat, Direction::EAST);
        cx.teleport_mobile(rat, FACET, east(9)).unwrap();
    });
    let moves = recorded::<CreatureMoved>(&shard).into_iter().map(|it| (it.to.at, it.is_step));
    assert_eq!(Vec::from_iter(moves), [(east(1), true), (east(9), false)]);
    recorded::<MobileChanged>(&shard);
    for damage in [3, 0] {
        change(&shard, rat, |it| it.hits.lower(damage));
    }
    let changes = recorded::<MobileChanged>(&shard).into_iter().map(|it| it.before.hits.current());
    assert_eq!(Vec::from_iter(changes), [10]);
    shard.act(|cx| cx.remove_mobile(rat));
    assert_eq!(recorded::<MobileRemoved>(&shard)[0].mobile.hits.current(), 7);
}

#[test]
fn an_items_life_is_told() {
    let shard = TestShard::extended(|rules| {
        record::<ItemMade>(rules);
        record::<ItemChanged>(rules);
        record::<ItemRemoved>(rules);
    });
    let _ = (recorded::<ItemMade>(&shard), recorded::<ItemChanged>(&shard));
    let bag = put(&shard, "bag", 1, ground(START));
    let dagger = put_inside(&shard, "dagger", 1, bag);
    assert!(recorded::<ItemMade>(&shard).iter().map(|it| it.item).eq([bag, dagger]));
    shard.act(|cx| [1, 1].map(|hue| cx.set_hue(dagger, Hue(hue))));
    assert_eq!(recorded::<ItemChanged>(&shard).len(), 1, "the second changed nothing");
    shard.act(|cx| cx.remove_item(bag));
    assert!(recorded::<ItemRemoved>(&shard).iter().map(|it| it.item.serial).eq([dagger, bag]));
}

#[test]
fn a_player_who_splits_and_merges_a_pile_raises_events_for_both() {
    let shard = TestShard::extended(|rules| {
        record::<ItemMade>(rules);
        record::<ItemMerged>(rules);
        record::<ItemRemoved>(rules);
    });
    let mut ada = shard.join("Ada");
    let gold = ada.find(GOLD);
    ada.lift(gold, 250);
    let rest = recorded::<ItemMade>(&shard).pop().unwrap();
    assert_eq!(rest.split_from, Some(gold));
    ada.drop_onto(rest.item);
    let merges = recorded::<ItemMerged>(&shard).into_iter().map(|it| (it.item.amount, it.into));
    assert_eq!(
        (Vec::from_iter(merges), recorded::<ItemRemoved>(&shard)),
        (vec![(250, rest.item)], vec![])
    );
}

#[test]
fn an_item_dropped_on_a_creature_is_taken_or_goes_back() {
    let shard = TestShard::extended(|rules| {
        rules.on_event::<ItemOffered>(Order::Normal, |cx, offer| {
            if cx.world().item(offer.item).unwrap().graphic == GOLD {
                cx.remove_item(offer.item);
            }
        });
    });
    let (mut ada, rat) = (shard.join("Ada"), create(&shard, "rat", east(1)));
    let (gold, dagger) = (ada.find(GOLD), ada.find(DAGGER));
    assert!(ada.drag_onto(gold, rat).messages().is_empty());
    assert_eq!(ada.drag_onto(dagger, rat).messages().len(), 1);
    assert_eq!((ada.world().stats().gold, ada.item(dagger).place().parent()), (0, ada.backpack()));
}

#[test]
fn every_start_is_told_and_so_is_a_stop_in_time_to_save() {
    let shard = TestShard::extended(|rules| {
        record::<Started>(rules);
        rules.on_event::<Stopping>(Order::Normal, |cx, _| {
            cx.create_mobile("rat", FACET, east(99)).unwrap();
        });
    });
    shard.restart();
    shard.crash();
    assert_eq!(recorded::<Started>(&shard).len(), 1);
    assert_eq!(shard.act(|cx| cx.world().mobiles_near(FACET, east(99), 0).count()), 1);
}

#[derive(Clone)]
struct Rang(u8);

impl Event for Rang {}

#[test]
fn an_authors_own_event_comes_after_its_cause_in_order_and_can_be_stopped() {
    let shard = TestShard::extended(|rules| {
        rules.on_event::<Rang>(Order::Last, |cx, rang| cx.tell_all(&format!("last {}", rang.0)));
        rules.on_event::<Rang>(Order::First, |cx, rang| {
            cx.tell_all(&format!("first {}", rang.0));
            if rang.0 == 1 {
                cx.stop();
            }
        });
    });
    let mut ada = shard.join("Ada");
    shard.act(|cx| {
        for bell in [1, 2] {
            cx.emit(Rang(bell));
        }
        cx.tell_all("cause");
    });
    assert_eq!(ada.sync().messages(), ["cause", "first 1", "first 2", "last 2"]);
}

fn teleporter(rules: &mut Rules, from: u16, to: u16) {
    rules.on_event::<Moved>(Order::Normal, move |cx, moved| {
        if moved.to.at == east(from) {
            cx.teleport_mobile(moved.mobile, FACET, east(to)).unwrap();
        }
    });
}

#[test]
fn two_teleporters_that_face_each_other_are_cut_short_and_named() {
    let shard = TestShard::extended(|rules| {
        teleporter(rules, 1, 50);
        teleporter(rules, 50, 1);
    });
    let mut ada = shard.join("Ada");
    let log = logged(|| drop(ada.run(Direction::EAST, 1)));
    assert!(log.contains("chain of events was cut") && log.contains("teleporter"), "{log}");
    assert!(log.contains("events.rs"), "{log}");
    assert_eq!(ada.position(), mobile(&shard, ada.serial()).position.at);
    assert_eq!(ada.say("hail").messages(), ["hail"]);
}

#[test]
fn events_that_multiply_are_cut_short_but_a_large_job_is_not() {
    struct Counted(Serial);
    impl Event for Counted {}

    let shard = TestShard::extended(|rules| {
        record::<Rang>(rules);
        rules.on_event::<Rang>(Order::Normal, |cx, _| (0..2).for_each(|_| cx.emit(Rang(0))));
        rules.on_event::<Counted>(Order::Normal, |cx, it| cx.shared_mut::<Vec<_>>().push(it.0));
    });
    assert!(logged(|| shard.act(|cx| cx.emit(Rang(0)))).contains("chain of events was cut"));
    assert!((10_000..11_000).contains(&recorded::<Rang>(&shard).len()));
    shard.act(|cx| (0..50_000).for_each(|number| cx.emit(Counted(Serial(number)))));
    assert_eq!(recorded::<Serial>(&shard).len(), 50_000);
}
