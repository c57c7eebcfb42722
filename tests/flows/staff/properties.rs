use runewire::shard::fixtures::{Destination, Key, Lock};
use runewire::testing::{Heard, TestPlayer, TestShard};
use runewire_core::wire::{Body, Facet, Hue, Point};

use super::{add_at, creatures, say_at, spot};

/// Edits the fields beside these labels in the open form, and presses Okay.
fn edit(warden: &mut TestPlayer, edits: &[(&str, &str)]) -> Heard {
    let form = warden.gump().clone();
    let fields = form.fields().zip(form.texts().skip(1)).map(|((id, shown), label)| {
        (id, edits.iter().find(|edit| edit.0 == label).map_or(shown, |edit| edit.1))
    });
    warden.answer_gump(1, &[], &fields.collect::<Vec<_>>())
}

#[test]
fn set_changes_an_item_for_all_and_for_good() {
    let shard = TestShard::standard();
    let mut warden = shard.join_as_staff();
    let gold = add_at(&mut warden, "gold", spot(1, 2));
    for line in [".set HUE 0x21", ".set amount 7", ".set name pieces of eight", ".set z -5"] {
        assert!(say_at(&mut warden, line, gold).messages()[0].ends_with("is set."), "{line}");
    }
    shard.restart();
    let mut ada = shard.join("Ada");
    let (item, at) = (ada.item(gold), Point { z: -5, ..spot(1, 2) });
    assert_eq!((item.hue(), item.amount(), item.position()), (Hue(0x21), 7, Some(at)));
    assert_eq!(ada.click(gold).messages(), ["7 pieces of eight"]);
}

#[test]
fn set_changes_a_mobile_by_the_start_of_a_name() {
    let shard = TestShard::standard();
    let (mut ada, mut warden) = (shard.join("Ada"), shard.join_as_staff());
    for line in [".set body 0xC8", ".set str 200", ".set hits 999", ".set name Ann", ".set x 640"] {
        say_at(&mut warden, line, ada.serial());
    }
    ada.sync();
    assert_eq!((ada.world().player().body(), ada.position()), (Body(0xC8), spot(7, 0)));
    let now = shard.act(|cx| cx.world().mobile(ada.serial()).unwrap().clone());
    assert_eq!((now.stats.strength, now.hits.current()), (200, 999));
    assert!(warden.say(".account ann").messages()[0].starts_with("Account Ada."));
}

#[test]
fn a_wrong_property_or_value_is_named_and_changes_nothing() {
    let shard = TestShard::standard();
    let mut warden = shard.join_as_staff();
    let (dagger, me) = (add_at(&mut warden, "dagger", spot(1, 2)), warden.serial());
    let snapshot =
        || shard.act(|cx| (cx.world().item(dagger).cloned(), cx.world().mobile(me).cloned()));
    let before = snapshot();
    for (line, serial, why) in [
        (".set body 5", dagger, "It has name, graphic, hue"),
        (".set h 5", me, "no such property"),
        (".set hue 65536", dagger, "Its hue cannot be \"65536\"."),
        (".set amount 2", dagger, "does not make one pile"),
        (".set x 9000", dagger, "not on the map"),
        (".set strength 0", me, "cannot be"),
        (".set notoriety 8", me, "cannot be"),
        (".set name \"\"", me, "cannot be"),
        (".set name A name that no character list could hold", me, "cannot be"),
    ] {
        assert!(say_at(&mut warden, line, serial).messages()[0].contains(why), "{line}");
    }
    assert_eq!(snapshot(), before);
    assert_eq!(warden.say(".set hue").messages(), ["Usage: .set PROPERTY VALUE"]);
}

#[test]
fn locks_keys_and_destinations_are_properties() {
    let shard = TestShard::standard();
    let mut warden = shard.join_as_staff();
    let [door, key, teleporter] = [("door", 1), ("key", 2), ("teleporter", 3)]
        .map(|(kind, east)| add_at(&mut warden, kind, spot(east, 5)));
    say_at(&mut warden, ".set key 7", key);
    say_at(&mut warden, ".set key 7", door);
    say_at(&mut warden, ".set locked yes", door);
    say_at(&mut warden, ".set destination 10, 20, 3, 1", teleporter);
    let saved = || {
        shard.act(|cx| {
            (cx.saved(door).copied(), cx.saved(key).copied(), cx.saved(teleporter).copied())
        })
    };
    let lock = Lock { key: Key(7), is_locked: true };
    let to = Destination { facet: Facet(1), at: Point::new(10, 20, 3) };
    assert_eq!(saved(), (Some(lock), Some(Key(7)), Some(to)));

    say_at(&mut warden, ".set key none", door);
    say_at(&mut warden, ".set key none", key);
    say_at(&mut warden, ".set destination none", teleporter);
    assert_eq!(saved(), (None, None, None));
}

#[test]
fn the_form_sets_only_what_was_edited() {
    let shard = TestShard::standard();
    let mut warden = shard.join_as_staff();
    let gold = add_at(&mut warden, "gold 50", spot(1, 2));
    say_at(&mut warden, ".props", gold);
    shard.act(|cx| cx.set_amount(gold, 20)).unwrap();

    let name = "<b>}{ button 0 0 1 1 1 0 9 }";
    let heard = edit(&mut warden, &[("hue", "33"), ("name", name), ("z", "high")]);
    assert_eq!(heard.messages(), ["Its z cannot be \"high\"."]);
    assert_eq!((warden.item(gold).hue(), warden.item(gold).amount()), (Hue(33), 20));
    assert_eq!(warden.gump().fields().next(), Some((1, name)), "it opens again");
    assert_eq!(warden.gump().buttons().collect::<Vec<_>>(), [0, 1]);

    warden.answer_gump(0, &[], &[(3, "44")]);
    assert_eq!(warden.item(gold).hue(), Hue(33), "closing it sets nothing");
}

#[test]
fn the_form_of_a_creature_that_has_gone_sets_nothing() {
    let shard = TestShard::standard();
    let mut warden = shard.join_as_staff();
    warden.say(".add rat");
    let rat = creatures(&shard)[0];
    say_at(&mut warden, ".props", rat);
    assert_eq!(warden.gump().fields().next(), Some((1, "a rat")));
    shard.act(|cx| cx.remove_mobile(rat));
    assert_eq!(edit(&mut warden, &[("hue", "1")]).messages()[0], "There is no such thing.");
}
