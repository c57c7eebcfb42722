//! The test kit itself, on its public API alone.

use std::time::Duration;

use runewire::core::intent::{Attack, Picked};
use runewire::core::packet::login::LoginRefusal;
use runewire::core::packet::movement::{MoveAck, MoveReject};
use runewire::core::packet::speech::UnicodeMessage;
use runewire::core::packet::target::TargetKind;
use runewire::core::wire::{Cliloc, Direction, Facet, Graphic, Hue, Point};
use runewire::shard::event::Entered;
use runewire::shard::gump::{Button, Gump, Rect};
use runewire::shard::{Command, MenuOffer, Order, Player};
use runewire::terrain::{FacetSize, OpenGround, Scene, Terrain};
use runewire::testing::{FaultKind, Login, PASSWORD, TestShard};

const DAGGER: Graphic = Graphic(0x0F52);
const HOUR: Duration = Duration::from_secs(3600);

#[test]
fn a_name_is_one_character_and_what_greets_it_is_kept() {
    let shard = TestShard::extended(|rules| {
        rules.on_event::<Entered>(Order::Normal, |cx, _| cx.tell_all("Come in."));
    });
    let greeting = ["Welcome! Say .help for a list of commands.", "Come in."];
    let ada = shard.join("Ada");
    assert_eq!(ada.arrival().messages(), greeting);
    assert_eq!(shard.join("Ada").serial(), ada.serial());
    assert_eq!(shard.rejoin("Ada").arrival().messages(), greeting);
    assert_eq!(shard.join_as_staff().say(".add dagger").messages(), ["Added dagger."]);
}

#[test]
#[should_panic = "no Ada in"]
fn rejoining_makes_no_character() {
    TestShard::standard().rejoin("Ada");
}

#[test]
fn a_login_may_be_old_encrypted_or_refused() {
    let shard = TestShard::standard();
    let old = Login::new("Ada", PASSWORD).version("5.0.2b".parse().unwrap()).encrypted(true);
    assert!(shard.log_in(old).unwrap().arrival().opcodes().contains(&0x1A));
    let fault = shard.log_in(Login::new("Ada", "guess")).unwrap_err();
    assert_eq!(fault.kind, FaultKind::Refused(LoginRefusal::WRONG_PASSWORD));
}

#[test]
fn a_bad_config_is_an_error_that_names_its_key() {
    let builder = TestShard::builder().configure(|config| config.shard.name.clear());
    assert!(builder.try_start().unwrap_err().to_string().contains("name"));
}

#[test]
fn time_passes_when_told_to_or_while_a_player_waits_and_silence_is_allowed() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    shard.pass(HOUR);
    for (minutes, text) in [(1, "one"), (2, "two")] {
        shard.act(|cx| cx.after(HOUR / 60 * minutes, move |cx| cx.tell_all(text)));
    }
    assert_eq!(ada.until::<UnicodeMessage>().messages(), ["one"]);
    assert_eq!(shard.elapsed().as_secs(), 3660);
    let lines = ada.world().journal().count();
    assert_eq!(ada.until_sees(|world| world.journal().count() > lines).messages(), ["two"]);
    assert_eq!(shard.elapsed().as_secs(), 3720);
}

#[test]
#[should_panic = "never came"]
fn a_wait_for_what_never_comes_ends() {
    TestShard::standard().join("Ada").until::<MoveAck>();
}

#[test]
#[should_panic = "2 of runewire_core::packet::movement::MoveAck, and not one"]
fn one_packet_is_not_two() {
    TestShard::standard().join("Ada").run(Direction::EAST, 1).one::<MoveAck>();
}

/// Open ground, but for a wall three tiles east of the start.
struct Walled;

impl Terrain for Walled {
    fn describe(&self) -> String {
        "a wall".into()
    }

    fn size(&self, facet: Facet) -> Option<FacetSize> {
        OpenGround.size(facet)
    }

    fn step(&self, scene: Scene<'_>, from: Point, direction: Direction) -> Option<Point> {
        OpenGround.step(scene, from, direction).filter(|to| to.x != 636 || to.y.abs_diff(858) > 4)
    }

    fn stand(&self, scene: Scene<'_>, near: Point) -> Option<Point> {
        OpenGround.stand(scene, near)
    }

    fn land(&self, scene: Scene<'_>, from: Point, at: Point) -> Option<Point> {
        OpenGround.land(scene, from, at)
    }

    fn in_sight(&self, _: Scene<'_>, _: Point, _: Point) -> bool {
        true
    }
}

#[test]
fn a_walk_finds_its_way_round_a_wall() {
    let mut ada = TestShard::builder().terrain(|| Walled).start().join("Ada");
    assert!(ada.walk_to(Point::new(640, 858, 0)).has::<MoveReject>());
    assert_eq!(ada.say(".where").messages(), ["You are at 640 858 0 on facet 0."]);
    ada.walk_near(Point::new(650, 858, 0), 2);
    assert_eq!(ada.position(), Point::new(648, 858, 0));
}

#[test]
#[should_panic = "no way from"]
fn a_walk_into_a_wall_gives_up() {
    TestShard::builder().terrain(|| Walled).start().join("Ada").walk_to(Point::new(636, 858, 0));
}

#[test]
fn players_learn_names_attack_and_hand_things_over() {
    let shard = TestShard::extended(|rules| {
        rules.on_intent::<Attack>(Order::First, |player, it| player.tell(&it.target.0.to_string()));
    });
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    ada.click(bram.serial());
    assert_eq!(ada.world().mobile(bram.serial()).unwrap().name(), "Bram");
    assert_eq!(ada.attack(bram.serial()).messages()[0], bram.serial().0.to_string());

    let dagger = ada.find(DAGGER);
    ada.drag_to_ground(dagger, ada.position());
    bram.sync();
    bram.wear(bram.find_on_ground(DAGGER));
    ada.sync();
    assert_eq!(ada.find_in(bram.serial(), DAGGER), dagger);
}

#[test]
fn a_cursor_is_answered_with_a_thing_a_place_or_nothing() {
    let shard = TestShard::extended(|rules| {
        rules.on_command(Command::new("pick", "Asks."), |player, _| {
            player.target(TargetKind::GROUND, |_, picked| Err(format!("{picked:?}").into()));
            Ok(())
        });
    });
    let mut ada = shard.join("Ada");
    let (serial, at) = (ada.serial(), ada.position());
    for picked in [Picked::Object(serial), Picked::Ground { at, graphic: Graphic(0) }] {
        ada.say(".pick");
        let heard = match picked {
            Picked::Object(_) => ada.target(serial),
            _ => ada.target_ground(at),
        };
        assert_eq!(heard.messages(), [format!("{picked:?}")]);
    }
    ada.say(".pick");
    assert_eq!(ada.cancel_target().messages(), ["Nothing"]);
}

#[test]
fn a_gump_is_answered_by_label_or_in_full() {
    let shard = TestShard::extended(|rules| {
        rules.on_command(Command::new("order", "Asks."), |player, _| {
            let gump = Gump::at(0, 0)
                .button(0, 0, Button::OKAY, 1)
                .label(30, 0, Hue(0), "Ale")
                .button(0, 30, Button::OKAY, 2)
                .label(30, 30, Hue(0), "Wine")
                .check_box(0, 60, 5, true)
                .text_entry(Rect::new(0, 90, 90, 20), Hue(0), 6, "one");
            Ok(player.show_gump(&gump, |_, it| {
                Err(format!("{:?} {} {}", it.button(), it.is_on(5), it.text(6)).into())
            })?)
        });
    });
    let mut ada = shard.join("Ada");
    ada.say(".order");
    assert_eq!(ada.press("wine").messages(), ["Some(2) true one"]);
    ada.say(".order");
    assert_eq!(ada.answer_gump(1, &[], &[(6, "two")]).messages(), ["Some(1) false two"]);
}

#[test]
fn a_restart_keeps_everything_and_a_crash_what_was_saved() {
    let mut shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let start = ada.position();
    ada.run(Direction::EAST, 1);
    shard.restart();
    assert!(!ada.until_closed().messages().is_empty());

    let mut ada = shard.rejoin("Ada");
    ada.run(Direction::EAST, 1);
    shard.pass(HOUR);
    ada.run(Direction::EAST, 1);
    shard.crash();
    assert!(ada.until_closed().is_empty());
    assert_eq!(shard.rejoin("Ada").position().x, start.x + 2);
    assert_eq!(shard.act(|cx| cx.date()), std::time::UNIX_EPOCH + shard.elapsed());
    assert!(shard.elapsed() >= HOUR);

    shard.restart_with(|it| it.configure(|config| config.shard.name = "Second".into()));
    assert_eq!(shard.act(|cx| cx.config().shard.name.clone()), "Second");
}

#[test]
fn a_context_menu_is_read_and_chosen_from_by_label() {
    const WAVE: Cliloc = Cliloc(3_000_001);
    let shard = TestShard::extended(|rules| {
        let is_own = |player: &Player<'_>, serial| serial == player.serial();
        rules.add_menu_offer(MenuOffer::new(WAVE, is_own, |_, _| Err("You wave.".into())));
    });
    let (mut ada, bram) = (shard.join("Ada"), shard.join("Bram"));
    assert!(!ada.context_menu(bram.serial()).contains(&WAVE));
    assert_eq!(ada.context_menu(ada.serial()).last(), Some(&WAVE));
    assert_eq!(ada.choose(ada.serial(), WAVE).messages(), ["You wave."]);
}
