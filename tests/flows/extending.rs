//! A user's listeners, registered from outside the shard's crate.

use std::sync::mpsc;
use std::time::Duration;

use runewire::testing::TestShard;
use runewire_core::intent::{Speak, UseSkill};
use runewire_core::packet::action::{Action, ActionRequest};
use runewire_core::packet::speech::{UnicodeMessage, UnicodeSpeech};
use runewire_core::packet::status::Skill;
use runewire_core::packet::target::{CursorPurpose, TargetKind, TargetRequest};
use runewire_core::packet::{Length, Opcode};
use runewire_core::wire::Direction;
use runewire_shard::event::{Created, Entered, ItemMoved, Left, Moved, Spoke};
use runewire_shard::{Command, Order};

use crate::client::DAGGER;

#[test]
fn listeners_run_packet_first_then_by_order_then_as_added() {
    let shard = TestShard::extended(|rules| {
        rules.on_intent::<Speak>(Order::Last, |player, _| player.tell("last"));
        rules.on_intent::<Speak>(Order::Normal, |player, _| player.tell("after the built-in"));
        rules.on_intent::<Speak>(Order::First, |player, _| player.tell("first"));
        rules.on_packet::<UnicodeSpeech>(Order::Normal, |client, _| client.tell("packet 1"));
        rules.on_packet::<UnicodeSpeech>(Order::Normal, |client, _| client.tell("packet 2"));
    });
    let told = shard.join("Ada").say("hail").messages();
    assert_eq!(told, ["packet 1", "packet 2", "first", "hail", "after the built-in", "last"]);
}

#[test]
fn a_listener_can_veto_speech_or_take_a_skill() {
    let shard = TestShard::extended(|rules| {
        rules.on_intent::<Speak>(Order::First, |player, speak| {
            if speak.text == "rude" {
                player.stop();
            }
        });
        rules.on_intent::<UseSkill>(Order::Normal, |player, _| {
            player.tell("You hide.");
            player.stop();
        });
    });
    let mut ada = shard.join("Ada");
    assert_eq!([ada.say("rude").messages(), ada.say("kind").messages()].concat(), ["kind"]);
    assert_eq!(
        ada.ask(ActionRequest { action: Action::UseSkill { skill: Skill(21) } }).messages(),
        ["You hide."]
    );
}

#[test]
fn game_events_tell_a_players_story() {
    let (note, story) = mpsc::channel();
    let shard = TestShard::extended(move |rules| {
        let [on_created, on_entered, on_spoke, on_moved, on_item, on_left] =
            std::array::from_fn(|_| note.clone());
        rules.on_event::<Created>(Order::Normal, move |_, _| {
            on_created.send("created".into()).unwrap()
        });
        rules.on_event::<Entered>(Order::Normal, move |cx, _| {
            on_entered.send(format!("{} online", cx.online().len())).unwrap()
        });
        rules.on_event::<Spoke>(Order::Normal, move |_, spoke| {
            on_spoke.send(spoke.text.clone()).unwrap()
        });
        rules.on_event::<Moved>(Order::Normal, move |_, moved| {
            on_moved.send(format!("to y {}", moved.to.at.y)).unwrap()
        });
        rules
            .on_event::<ItemMoved>(Order::Normal, move |_, _| on_item.send("item".into()).unwrap());
        rules.on_event::<Left>(Order::Normal, move |cx, left| {
            on_left.send(cx.world().mobile(left.mobile).unwrap().name.clone()).unwrap()
        });
    });
    let mut ada = shard.join("Ada");
    ada.say("hail");
    ada.say(".where");
    ada.run(Direction::NORTH, 1);
    let dagger = ada.find(DAGGER);
    ada.lift(dagger, 1);
    drop(ada);
    assert_eq!(
        story.try_iter().collect::<Vec<_>>(),
        ["created", "1 online", "hail", "to y 857", "item", "item", "Ada"]
    );
}

#[test]
fn a_timer_can_cancel_a_target_cursor() {
    let shard = TestShard::extended(|rules| {
        rules.on_command(Command::new("quick", "Gives you five seconds."), |player, _| {
            player.target(TargetKind::GROUND, |_, picked| Err(format!("{picked:?}").into()));
            let serial = player.serial();
            player.after(Duration::from_secs(5), move |cx| {
                cx.player(serial).unwrap().cancel_target()
            });
            Ok(())
        });
    });
    let mut ada = shard.join("Ada");
    ada.say(".quick");
    let heard = ada.until::<UnicodeMessage>();
    assert_eq!(
        (heard.one::<TargetRequest>().purpose, heard.messages()),
        (CursorPurpose::CANCEL, vec!["Nothing".into()])
    );
    assert_eq!(shard.elapsed(), Duration::from_secs(5));
}

#[test]
fn a_private_opcode_reaches_its_listener() {
    let shard = TestShard::extended(|rules| {
        rules.on_frame(Opcode(0xFE), Order::Normal, |client, frame| {
            client.tell(&format!("{frame:?}"))
        })
    });
    shard
        .loopback()
        .with_hub(|hub, _| hub.set_private_opcodes(&[(Opcode(0xFE), Length::Fixed(2))]));
    let mut ada = shard.join("Ada");
    ada.send_bytes(&[0xFE, 7]);
    assert_eq!(ada.sync().messages(), ["[254, 7]"]);
}

#[test]
fn a_panic_in_any_listener_ends_only_the_connection_that_caused_it() {
    let shard = TestShard::extended(|rules| {
        rules.on_intent::<Speak>(Order::First, |_, speak| assert_ne!(speak.text, "intent"));
        rules.on_event::<Spoke>(Order::Normal, |_, spoke| assert_ne!(spoke.text, "event"));
        rules.on_event::<Left>(Order::Normal, |_, _| panic!("even while leaving"));
        rules.on_command(Command::new("command", "Panics."), |_, _| panic!("planted"));
    });
    let mut bystander = shard.join("Bram");
    for (name, text) in [("Ada", "intent"), ("Cora", "event"), ("Dara", ".command")] {
        let mut culprit = shard.join(name);
        culprit.send(UnicodeSpeech { text: text.into(), ..UnicodeSpeech::default() });
        culprit.until_closed();
        assert_eq!(bystander.say(".who").messages().last().unwrap(), "1 online: Bram");
    }
    assert_eq!(shard.refusals("a listener panicked"), 6);
}
