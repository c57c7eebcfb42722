use runewire::testing::world::Health;
use runewire::testing::{TestPlayer, TestShard};
use runewire_core::packet::combat::Damage;
use runewire_core::packet::effect::Animation;
use runewire_core::packet::mobile::{MobileFlags, MobileName, Notoriety};
use runewire_core::packet::movement::{MoveAck, MoveReject};
use runewire_core::packet::speech::UnicodeMessage;
use runewire_core::packet::status::{Skill, StatusQuery, StatusRequest};
use runewire_core::wire::{Body, Direction, Facet, Graphic, Hue, Layer, Point, Serial};
use runewire_shard::{Misfit, Mobile, Motion, Stats};

use super::{FACET, START, change, crash_after_a_save, create, east, mobile};
use crate::client::{SHIRT, Visitor};

const HIDING: Skill = Skill(21);

fn sees(player: &mut TestPlayer, serial: Serial) -> bool {
    player.sync();
    player.world().mobile(serial).is_some()
}

#[test]
fn a_creature_comes_dressed_and_goes_with_all_that_it_has() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let items = || shard.act(|cx| cx.world().items().len());
    let before = items();
    let villager = create(&shard, "Villager", east(2));
    ada.sync();
    assert_eq!(ada.click(villager).messages(), ["a villager"]);
    assert_eq!(ada.world().mobile(villager).unwrap().position(), east(2));
    assert_eq!(ada.world().worn(villager, Layer::SHIRT).unwrap().graphic(), SHIRT);
    let characters = shard.act(|cx| Vec::from_iter(cx.world().mobiles().map(|it| it.serial)));
    assert_eq!(characters, [ada.serial()], "a creature is no character");

    assert!(shard.act(|cx| cx.remove_mobile(villager) && !cx.remove_mobile(ada.serial())));
    assert!(!sees(&mut ada, villager));
    crash_after_a_save(&shard);
    assert_eq!((items(), sees(&mut shard.rejoin("Ada"), villager)), (before, false));
}

#[test]
fn a_creature_needs_a_kind_and_a_place_on_the_map() {
    TestShard::standard().act(|cx| {
        assert_eq!(cx.create_mobile("dragon", FACET, START), Err(Misfit::Missing));
        assert_eq!(cx.create_mobile("rat", Facet(9), START), Err(Misfit::OffTheMap));
        let beyond = Point::new(60_000, 60_000, 0);
        assert_eq!(cx.create_mobile("rat", FACET, beyond), Err(Misfit::OffTheMap));
        assert_eq!(cx.change_mobile(Serial(77), |_| {}).err(), Some(Misfit::Missing));
    });
}

#[test]
fn speech_gestures_and_damage_reach_those_nearby() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let [near, unheard, unseen] = [15, 16, 19].map(|tiles| create(&shard, "rat", east(tiles)));
    ada.sync();
    shard.act(|cx| {
        for rat in [near, unheard, unseen] {
            cx.say(rat, "squeak");
            cx.animate(rat, Motion::ANIMAL_ATTACK);
            cx.show_damage(rat, 3);
        }
    });
    let heard = ada.sync();
    let words = heard.one::<UnicodeMessage>();
    assert_eq!((words.serial, words.name, words.text), (near, "a rat".into(), "squeak".into()));
    let moves = Vec::from_iter(heard.all::<Animation>().iter().map(|it| (it.serial, it.action)));
    assert_eq!(moves, [(near, 5), (unheard, 5)]);
    assert_eq!(heard.all::<Damage>(), [near, unheard].map(|serial| Damage { serial, amount: 3 }));
}

#[test]
fn what_a_mobile_is_given_to_wear_shows_and_counts() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    let strength = ada.world().stats().strength;
    let ring = shard.act(|cx| cx.wear(ada.serial(), "ring")).unwrap();
    let _ = (ada.sync(), bram.sync());
    assert_eq!(bram.world().worn(ada.serial(), Layer::RING).unwrap().serial(), ring);
    assert_eq!(ada.world().stats().strength, strength + 5);
    let refusals = shard.act(|cx| ["ring", "gold", "cape"].map(|it| cx.wear(ada.serial(), it)));
    assert_eq!(refusals, [Misfit::Occupied, Misfit::NotWearable, Misfit::Missing].map(Err));
}

#[test]
fn new_looks_and_names_show_at_once_for_creatures_and_players() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    for serial in [create(&shard, "rat", east(1)), ada.serial()] {
        let looks = (Body(0x3B), Hue(0x21), Notoriety::MURDERER);
        change(&shard, serial, |it| (it.body, it.hue, it.notoriety) = looks);
        change(&shard, serial, |it| it.name = "Smaug".into());
        for player in [&mut ada, &mut bram] {
            assert_eq!(player.sync().one::<MobileName>().name, "Smaug");
            let shown = player.world().mobile(serial).unwrap();
            assert_eq!((shown.body(), shown.hue(), shown.notoriety()), looks);
            assert_eq!(player.click(serial).messages(), ["Smaug"]);
        }
    }
    assert_eq!(ada.run(Direction::EAST, 1).all::<MoveAck>().len(), 2, "it still walks");
}

#[test]
fn only_staff_see_the_hidden_or_anything_that_they_do() {
    let shard = TestShard::standard();
    let (mut ada, mut bram, mut warden) =
        (shard.join("Ada"), shard.join("Bram"), shard.join_as_staff());
    let serial = ada.serial();
    change(&shard, serial, |it| it.is_hidden = true);
    assert_eq!([&mut bram, &mut warden].map(|it| sees(it, serial)), [false, true]);
    ada.run(Direction::EAST, 2);
    assert!(ada.world().player().flags().contains(MobileFlags::HIDDEN));
    change(&shard, serial, |it| it.hits.lower(9));
    shard.act(|cx| (cx.animate(serial, Motion::BOW), cx.wear(serial, "robe").unwrap()));
    assert!(bram.click(serial).is_empty() && !sees(&mut shard.join("Cora"), serial));

    change(&shard, serial, |it| it.is_hidden = false);
    assert!(sees(&mut bram, serial) && bram.world().worn(serial, Layer::OUTER_TORSO).is_some());
    assert_eq!(bram.world().mobile(serial).unwrap().position(), east(2));
}

#[test]
fn the_frozen_take_no_step() {
    let shard = TestShard::standard();
    let (mut ada, rat) = (shard.join("Ada"), create(&shard, "rat", east(1)));
    for is_frozen in [true, false] {
        for serial in [ada.serial(), rat] {
            change(&shard, serial, |it| it.is_frozen = is_frozen);
        }
        assert_eq!(ada.run(Direction::EAST, 1).has::<MoveReject>(), is_frozen);
        assert_eq!(ada.world().player().flags().contains(MobileFlags::FROZEN), is_frozen);
        assert_eq!(shard.act(|cx| cx.step_mobile(rat, Direction::EAST)), !is_frozen);
    }
    assert_eq!([ada.position(), mobile(&shard, rat).position.at], [east(1), east(2)]);
}

#[test]
fn a_player_sees_its_own_numbers_and_others_a_share_of_its_hits() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    let serial = ada.serial();
    ada.ask(StatusRequest { kind: StatusQuery::SKILLS, serial });
    let stats = Stats { strength: 100, dexterity: 70, intelligence: 40 };
    change(&shard, serial, |it| it.stats = stats);
    change(&shard, serial, |it| {
        it.hits.set_max(200);
        it.hits.lower(150);
        it.mana.lower(1);
        it.stamina.set(7);
        it.skills.set(HIDING, 995);
    });
    let _ = (ada.sync(), bram.sync());
    let shown = ada.world().stats();
    assert_eq!((shown.strength, shown.dexterity, shown.intelligence), (100, 70, 40));
    assert_eq!((shown.mana, shown.mana_max, shown.stamina, shown.stamina_max), (39, 40, 7, 70));
    assert_eq!(ada.world().skill(HIDING).unwrap().value, 995);
    let bars = [&ada, &bram].map(|it| it.world().mobile(serial).unwrap().health().unwrap());
    assert_eq!(bars, [Health { current: 50, max: 200 }, Health { current: 25, max: 100 }]);
}

#[test]
fn a_level_may_be_set_in_the_same_change_as_the_stat_that_allows_it() {
    let shard = TestShard::standard();
    let villager = create(&shard, "villager", east(1));
    change(&shard, villager, |it| {
        it.hits.lower(5);
        it.stats = Stats { strength: 100, dexterity: 90, intelligence: 80 };
        it.mana.fill();
        it.stamina.set(7);
    });
    let Mobile { hits, mana, stamina, .. } = mobile(&shard, villager);
    assert_eq!([hits, mana, stamina].map(|gauge| gauge.current()), [95, 80, 7]);
}

#[test]
fn every_change_to_a_creature_or_an_offline_character_outlasts_a_crash() {
    let shard = TestShard::standard();
    let serials = [shard.join("Ada").serial(), create(&shard, "villager", east(1))];
    for serial in serials {
        shard.act(|cx| cx.wear(serial, "ring")).unwrap();
        shard.pass(super::SECOND);
        shard.act(|cx| cx.teleport_mobile(serial, Facet(1), east(9))).unwrap();
        change(&shard, serial, |it| {
            (it.name, it.body, it.hue) = ("Смауг".into(), Body(0x3B), Hue(0x21));
            (it.notoriety, it.is_hidden, it.is_frozen) = (Notoriety::ENEMY, true, true);
            (it.is_at_war, it.health_bar.is_green, it.stats.strength) = (true, true, 300);
            it.hits.lower(3);
            it.mana.set_max(500);
            it.stamina.set(0);
            it.skills.set(HIDING, 1200);
        });
    }
    let before = serials.map(|serial| mobile(&shard, serial));
    crash_after_a_save(&shard);
    assert_eq!(serials.map(|serial| mobile(&shard, serial)), before);
}

#[test]
fn no_value_that_an_author_sets_costs_a_client_its_connection() {
    let shard = TestShard::standard();
    let versions = ["5.0.1", "6.0.14.2", "7.0.15.1", "7.0.102.3", "67.0.102.0"];
    let visitors = ["Ada", "Bram", "Cora", "Dara", "Eve"].map(Visitor::named).into_iter();
    let mut players = Vec::from_iter(visitors.zip(versions).map(|(it, v)| it.on(v).create(&shard)));
    let texts = ["a\0b".to_owned(), "a🐉\n".repeat(30_000)];
    let mut serials = Vec::from_iter(players.iter().map(TestPlayer::serial));
    serials.push(create(&shard, "villager", east(1)));
    let extremes = texts.iter().zip([i16::MAX, i16::MIN]).cycle();
    for (serial, (text, extreme)) in serials.iter().copied().zip(extremes) {
        change(&shard, serial, |it| {
            (it.name, it.body, it.hue) = (text.clone(), Body(u16::MAX), Hue(u16::MAX));
            it.stats = Stats { strength: extreme, dexterity: extreme, intelligence: extreme };
            it.hits.set_max(0);
            it.skills.set(Skill(u16::MAX), u16::MAX);
        });
        shard.act(|cx| {
            cx.say(serial, text);
            let worn = cx.wear(serial, "ring").unwrap();
            let lying = cx.create_item("dagger", 1, super::ground(east(1))).unwrap();
            for item in [worn, lying] {
                let changed = cx.change_item(item, |it| {
                    (it.graphic, it.hue) = (Graphic(u16::MAX), Hue(u16::MAX));
                    it.set_name(text);
                    it.tooltip_mut().extend([text.clone(), text.clone()]);
                });
                changed.unwrap();
                for viewer in &serials[..versions.len()] {
                    let mut viewer = cx.player(*viewer).expect("it is still connected");
                    viewer.redraw();
                    for thing in [serial, item] {
                        viewer.show_tooltip(thing);
                        viewer.show_label(thing);
                    }
                    viewer.show_paperdoll(serial);
                    viewer.show_status(serial);
                }
            }
        });
        players.iter_mut().for_each(|player| drop(player.sync()));
    }
    shard.restart();
    change(&shard, serials[1], |it| it.name.clear());
    assert_eq!(mobile(&shard, serials[1]).name.chars().count(), 29);
    assert_eq!(mobile(&shard, serials[5]).name, texts[1]);
    assert_eq!(Visitor::named("Bram").lobby(&shard).arrival().opcodes().last(), Some(&0xA9));
    let mut lobby = Visitor::named("Ada").lobby(&shard);
    lobby.enter(runewire_core::packet::character::PlayCharacter::default());
    assert_eq!(lobby.serial(), serials[0]);
}
