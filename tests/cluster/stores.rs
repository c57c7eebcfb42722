//! What either engine keeps of a world.

use runewire_core::packet::status::Skill;
use runewire_core::wire::{Facet, Hue, Point, Serial};
use runewire_shard::{Context, Error, Owner, Place, Rules, Saved};
use serde::{Deserialize, Serialize};

use crate::engine::Engine;

on_both_engines!(
    every_change_is_there_after_a_restart,
    a_batch_may_be_larger_than_a_statement,
    a_second_server_is_refused_until_the_first_stops,
);

const AWKWARD: &str = "a\0b \u{1}0 '; DROP TABLE items; -- \\ {NULL} \"é\" 😀";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Note(String);

impl Saved for Note {
    const KEY: &str = "note";
}

pub(crate) fn ground(number: u16) -> Place {
    Place::Ground { facet: Facet(1), at: Point::new(100 + number % 200, 100 + number / 200, -5) }
}

/// Makes something of each kind that is saved, and gives a bag and a rat.
pub(crate) fn furnish(cx: &mut Context<'_>) -> [Serial; 2] {
    let bag = cx.create_item("bag", 1, ground(0)).unwrap();
    cx.give_to(bag, "gold", 123).unwrap();
    cx.give_to(bag, "guide", 1).unwrap();
    let named = cx.create_item_with("dagger", ground(1), |item| {
        item.set_name(AWKWARD);
        item.tooltip_mut().push(AWKWARD.into());
        item.is_movable = false;
    });
    cx.set_saved(named.unwrap(), Note(AWKWARD.into()));
    cx.create_mobile("villager", Facet(0), Point::new(60, 60, 0)).unwrap();
    let rat = cx.create_mobile("rat", Facet(0), Point::new(50, 60, 0)).unwrap();
    let train = cx.change_mobile(rat, |rat| {
        (rat.name, rat.is_frozen) = (AWKWARD.into(), true);
        rat.hits.lower(3);
        rat.skills.set(Skill(1), 500);
        rat.skills.set(Skill(2), 7);
    });
    train.unwrap();
    [bag, rat]
}

fn every_change_is_there_after_a_restart(engine: Engine) {
    let shard = engine.start();
    let [bag, rat] = shard.act(furnish);
    shard.act(|cx| cx.set_saved(Owner::World, Note("soon gone".into())));
    let before = shard.contents();
    drop(shard);

    let shard = engine.start();
    assert_eq!(shard.contents(), before);
    shard.act(move |cx| {
        cx.remove_item(bag);
        cx.remove_saved::<Note>(Owner::World).unwrap();
        cx.change_mobile(rat, |rat| rat.skills.set(Skill(1), 0)).unwrap();
        let villager = cx.world().creatures().find(|it| it.serial != rat && it.position.at.y == 60);
        cx.remove_mobile(villager.unwrap().serial);
    });
    let after = shard.contents();
    assert!(after.len() < before.len());
    drop(shard);

    let shard = engine.start();
    assert_eq!(shard.contents(), after);
    let notes =
        shard.act(|cx| Vec::from_iter(cx.world().all_saved::<Note>().map(|it| it.1.0.clone())));
    assert_eq!(notes, [AWKWARD]);
}

fn a_batch_may_be_larger_than_a_statement(engine: Engine) {
    let shard = engine.start();
    let made = shard.act(|cx| {
        Vec::from_iter((0..5200).map(|n| cx.create_item("dagger", 1, ground(n)).unwrap()))
    });
    shard.wait_until_saved();
    shard.act(move |cx| {
        made[..5100].iter().for_each(|item| cx.remove_item(*item));
        made[5100..].iter().for_each(|item| cx.set_hue(*item, Hue(33)));
    });
    let before = shard.contents();
    drop(shard);
    assert_eq!(engine.start().contents(), before);
}

fn a_second_server_is_refused_until_the_first_stops(engine: Engine) {
    let first = engine.start();
    let refusal = engine.try_start(Rules::standard()).err().unwrap();
    assert!(matches!(refusal, Error::InUse(_) | Error::Claimed(_)), "{refusal}");
    first.act(furnish);
    let before = first.contents();
    drop(first);
    assert_eq!(engine.start().contents(), before);
}
