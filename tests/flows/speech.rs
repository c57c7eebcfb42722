use runewire::testing::TestShard;
use runewire_core::packet::action::{Action, ActionRequest, Spell};
use runewire_core::packet::effect::Animation;
use runewire_core::packet::speech::{
    AsciiSpeech, Keyword, SpeechKind, UnicodeMessage, UnicodeSpeech,
};
use runewire_core::packet::status::Skill;
use runewire_core::wire::{Direction, Hue};

use crate::client::NOTHING;

#[test]
pub(crate) fn every_form_of_speech_is_heard_in_any_script() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    assert_eq!(ada.say("  Grüße, привет 世界 🐐 ").messages(), ["Grüße, привет 世界 🐐"]);
    ada.ask(UnicodeSpeech {
        keywords: (&[Keyword(7)]).into(),
        text: "guards 世界".into(),
        ..Default::default()
    });
    ada.ask(AsciiSpeech {
        text: "café".into(), kind: SpeechKind::EMOTE, ..AsciiSpeech::default()
    });

    let heard = bram.sync();
    assert_eq!(heard.messages(), ["Grüße, привет 世界 🐐", "guards 世界", "café"]);
    let last = heard.all::<UnicodeMessage>()[2];
    assert_eq!(
        (last.serial, last.name, last.kind),
        (ada.serial(), "Ada".into(), SpeechKind::EMOTE)
    );
}

#[test]
fn each_voice_carries_its_own_distance() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    for (steps, carried) in [(1, 3), (1, 2), (13, 2), (1, 1), (2, 1), (1, 0)] {
        bram.run(Direction::SOUTH, steps);
        for kind in [SpeechKind::WHISPER, SpeechKind::SAY, SpeechKind::YELL, SpeechKind::GUILD] {
            ada.ask(UnicodeSpeech { kind, text: "hail".into(), ..UnicodeSpeech::default() });
        }
        assert_eq!(
            bram.sync().messages().len(),
            carried,
            "at {}",
            bram.position().distance(ada.position())
        );
    }
}

#[test]
fn a_player_cannot_pose_as_the_server_or_overrun_a_line() {
    let mut ada = TestShard::standard().join("Ada");
    let heard = ada.ask(UnicodeSpeech {
        kind: SpeechKind::SYSTEM,
        hue: Hue(5000),
        text: "a\u{1b}b\nc".into(),
        ..Default::default()
    });
    let said = heard.one::<UnicodeMessage>();
    assert_eq!((said.kind, said.hue, said.text), (SpeechKind::SAY, Hue(1001), "a b c".into()));
    assert_eq!(ada.say("   ").opcodes(), NOTHING);
    assert_eq!(ada.say(&"é".repeat(128)).messages(), ["é".repeat(128)]);
    assert_eq!(ada.say(&"é".repeat(129)).messages(), ["That text is too long."]);
}

#[test]
pub(crate) fn gestures_animate_and_what_nobody_takes_gets_a_message() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    for name in ["bow", "salute", "moonwalk"] {
        ada.ask(ActionRequest { action: Action::Animate { name: name.into() } });
    }
    assert_eq!(
        bram.sync().all::<Animation>().iter().map(|it| it.action).collect::<Vec<_>>(),
        [32, 33]
    );

    let mut act = |action| ada.ask(ActionRequest { action }).messages();
    assert_eq!(act(Action::UseSkill { skill: Skill(21) }), ["That skill cannot be used here."]);
    assert_eq!(act(Action::CastSpell { spell: Spell(4) }), ["That spell cannot be cast here."]);
}
