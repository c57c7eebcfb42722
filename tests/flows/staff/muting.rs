use runewire::testing::TestShard;
use runewire_core::packet::chat::{ChatAction, ChatText, OpenChat};
use runewire_core::packet::party::PartyRequest;
use runewire_core::packet::speech::{SpeechKind, UnicodeSpeech};
use runewire_core::wire::{Secret, Serial, Text};

use super::join_as;
use crate::boards::post;

const MUTED: [&str; 1] = ["You have been muted by staff, so nobody hears you."];
const HAIL: Text<'_> = Text::new("hail");

#[test]
fn a_mute_follows_the_account_through_a_restart_until_it_is_lifted() {
    let shard = TestShard::standard();
    let (mut ada, mut warden) = (join_as(&shard, "smith", "Ada"), shard.join_as_staff());
    assert_eq!(warden.say(".mute Ada").messages(), ["The account smith is muted."]);
    assert_eq!(ada.sync().messages(), ["You have been muted by staff."]);

    shard.restart();
    let (mut alter, mut warden) = (join_as(&shard, "smith", "Alter"), shard.join_as_staff());
    for kind in [SpeechKind::SAY, SpeechKind::EMOTE, SpeechKind::WHISPER, SpeechKind::YELL] {
        let speech = UnicodeSpeech { kind, text: HAIL, ..UnicodeSpeech::default() };
        assert_eq!(alter.ask(speech).messages(), MUTED);
    }
    assert!(alter.say(".where").messages()[0].starts_with("You are at"));
    assert!(warden.sync().is_empty());

    assert!(warden.say(".account Alter").messages()[0].starts_with("Account smith, muted."));
    warden.say(".unmute Ada");
    alter.say("hail");
    assert_eq!(warden.sync().messages(), ["hail"]);
}

#[test]
fn a_mute_stops_chat_party_boards_and_the_profile() {
    let shard = TestShard::standard();
    let (mut ada, mut warden) = (shard.join("Ada"), shard.join_as_staff());
    let chat = |action| ChatText { action, ..ChatText::default() };
    let password = Secret::new(Text::default());
    for member in [&mut ada, &mut warden] {
        member.ask(OpenChat::default());
        member.ask(chat(ChatAction::Join { channel: "General".into(), password }));
    }
    warden.party(PartyRequest::Invite { serial: ada.serial() });
    ada.party(PartyRequest::Accept { leader: warden.serial() });
    ada.party(PartyRequest::Say { text: HAIL });
    warden.double_click(warden.find_on_ground(crate::client::BOARD));
    assert!(warden.world().journal().any(|message| message.text == "hail"));
    warden.say(".mute Ada");
    ada.sync();

    for action in [
        ChatAction::Say { text: HAIL },
        ChatAction::Emote { text: HAIL },
        ChatAction::Private { name: "Warden".into(), text: HAIL },
        ChatAction::Create { channel: HAIL, password },
    ] {
        assert_eq!(ada.ask(chat(action)).messages(), MUTED);
    }
    assert_eq!(ada.party(PartyRequest::Say { text: HAIL }).messages(), MUTED);
    assert_eq!(post(&mut ada, Serial::NONE, "hail").messages(), MUTED);
    assert_eq!(ada.write_profile("hail").messages(), MUTED);
    assert!(warden.sync().is_empty());
}
