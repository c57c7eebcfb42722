use runewire::testing::{Heard, TestPlayer, TestShard};
use runewire_core::packet::chat::{ChatAction as Do, ChatMessage, ChatText, OpenChat};
use runewire_core::wire::{Secret, Text};

/// Each chat message as its code in hex and its texts.
fn notices(heard: &Heard) -> Vec<String> {
    let shown = |it: &runewire_core::packet::chat::ChatMessage<'_>| {
        format!("{:X} {} {}", it.code.0, it.first, it.second)
    };
    heard.all::<ChatMessage>().iter().map(|it| shown(it).trim().to_owned()).collect()
}

pub(crate) fn act(client: &mut TestPlayer, action: Do<'_>) -> Vec<String> {
    notices(&client.ask(ChatText { action, ..ChatText::default() }))
}

fn news(client: &mut TestPlayer) -> Vec<String> {
    notices(&client.sync())
}

fn join<'a>(channel: &'a str, password: &'a str) -> Do<'a> {
    Do::Join { channel: channel.into(), password: Secret::new(password.into()) }
}

pub(crate) fn create<'a>(channel: &'a str, password: &'a str) -> Do<'a> {
    Do::Create { channel: channel.into(), password: Secret::new(password.into()) }
}

const ADA: Text<'_> = Text::new("Ada");
const BRAM: Text<'_> = Text::new("Bram Tallow");
const HAIL: Do<'_> = Do::Say { text: Text::new("hail") };

/// Ada moderates "Trade", and Bram Tallow and Cora are in it.
fn trade() -> [TestPlayer; 3] {
    let shard = TestShard::standard();
    let mut members = ["Ada", "Bram Tallow", "Cora"].map(|name| shard.join(name));
    for (index, member) in members.iter_mut().enumerate() {
        member.ask(OpenChat::default());
        act(member, if index == 0 { create("Trade", "") } else { join("trade", "") });
    }
    members.iter_mut().for_each(|member| drop(member.sync()));
    members
}

#[test]
pub(crate) fn general_always_exists_and_names_default_to_the_characters() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    assert_eq!(act(&mut ada, join("General", "")), [""; 0], "the window is closed");
    assert_eq!(notices(&ada.ask(OpenChat::default())), ["3ED Ada", "3E8 General 0"]);
    assert_eq!(
        notices(&bram.ask(OpenChat { name: "ada".into() }))[0],
        "3ED ada3",
        "a taken name gets a number"
    );

    assert_eq!(act(&mut ada, HAIL), ["B"]);
    assert_eq!(act(&mut ada, join("General", "")), ["3F1 General", "3EE 0Ada"]);
    assert_eq!(act(&mut ada, join("General", "")), ["1A General"]);
    assert_eq!(act(&mut ada, Do::LeaveChannel), ["3F0", "3F4 General"]);
    assert_eq!(act(&mut bram, join("General", ""))[0], "3F1 General");
    assert_eq!(act(&mut ada, Do::LeaveChat), ["3EC"]);
    assert_eq!(act(&mut ada, join("General", "")), [""; 0]);
}

#[test]
fn members_hear_messages_and_emotes_and_see_one_another_leave() {
    let [mut ada, mut bram, cora] = trade();
    assert_eq!(act(&mut ada, Do::Say { text: "привет".into() }), ["25 1Ada привет"]);
    assert_eq!(
        act(&mut bram, Do::Emote { text: "waves".into() }),
        ["25 1Ada привет", "26 0Bram Tallow waves"]
    );
    drop(cora);
    act(&mut bram, Do::LeaveChannel);
    assert_eq!(news(&mut ada)[1..], ["3EF Cora", "3EF Bram Tallow"]);
    act(&mut ada, Do::LeaveChannel);
    assert_eq!(news(&mut bram), ["3E9 Trade"]);
}

#[test]
fn channels_have_usable_names_and_may_have_passwords() {
    let [mut ada, mut bram, mut cora] = trade();
    assert_eq!(act(&mut bram, create("TRADE", "")), ["8 TRADE"]);
    assert_eq!(act(&mut bram, create(&"x".repeat(32), "")), ["7"]);
    assert_eq!(act(&mut bram, join("Nowhere", "")), ["D Nowhere"]);
    assert_eq!(act(&mut bram, create("Vault", "sesame"))[0], "3E8 Vault 1");
    assert_eq!(act(&mut cora, join("Vault", "guess")).last().unwrap(), "E");
    assert!(act(&mut cora, join("Vault", "sesame")).contains(&"3F1 Vault".into()));

    ada.sync();
    assert_eq!(
        act(&mut ada, Do::SetPassword { password: Secret::new("new".into()) }),
        ["28", "3E8 Trade 1"]
    );
    assert_eq!(
        act(&mut ada, Do::Rename { channel: "Market".into() }),
        ["3E9 Trade", "3E8 Market 1", "3F1 Market"]
    );
    assert_eq!(act(&mut cora, join("Market", "")).last().unwrap(), "E");
    for name in ["MARKET", "Market"] {
        let renamed = act(&mut ada, Do::Rename { channel: name.into() });
        assert_eq!(renamed.last(), Some(&format!("3F1 {name}")), "its own name is not taken");
    }
    assert_eq!(act(&mut ada, HAIL), ["25 1Ada hail"]);
}

#[test]
fn private_messages_respect_the_switch_and_the_ignore_list() {
    let [mut ada, mut bram, mut cora] = trade();
    let psst = Do::Private { name: "Bram".into(), text: "Tallow psst".into() };
    act(&mut ada, psst);
    assert_eq!((news(&mut bram), news(&mut cora)), (vec!["27 1Ada psst".into()], vec![]));
    assert_eq!(act(&mut ada, Do::Private { name: "Zed".into(), text: "hi".into() }), ["C Zed"]);

    assert_eq!(act(&mut bram, Do::RefusePrivate), ["12"]);
    assert_eq!(act(&mut ada, psst), ["16 Bram Tallow"]);
    assert_eq!(
        [Do::TogglePrivate, Do::AllowPrivate].map(|it| act(&mut bram, it).concat()),
        ["11", "11"]
    );

    assert_eq!(act(&mut bram, Do::Unignore { name: ADA }), ["5 Ada"]);
    assert_eq!(act(&mut bram, Do::Ignore { name: ADA }), ["3 Ada"]);
    assert_eq!(act(&mut bram, Do::Ignore { name: ADA }), ["2 Ada"]);
    assert_eq!(act(&mut ada, psst), ["F Bram Tallow"]);
    act(&mut ada, HAIL);
    assert_eq!(act(&mut bram, Do::ToggleIgnore { name: ADA }), ["4 Ada", "6"]);
}

#[test]
fn whois_tells_the_character_unless_it_is_hidden() {
    let [mut ada, mut bram, _] = trade();
    bram.sync();
    assert_eq!(act(&mut bram, Do::Whois { name: ADA }), ["17 Ada Ada"]);
    assert_eq!(act(&mut ada, Do::HideName).last().unwrap(), "14");
    assert_eq!(act(&mut bram, Do::Whois { name: ADA }), ["15 Ada"]);
    assert_eq!([Do::ToggleName, Do::ShowName].map(|it| act(&mut ada, it).concat()), ["13", "13"]);
}

#[test]
fn moderators_decide_who_speaks() {
    let [mut ada, mut bram, mut cora] = trade();
    assert_eq!(act(&mut ada, Do::OnlyModeratorsSpeak), ["24"]);
    assert_eq!(act(&mut bram, HAIL), ["24", "10"]);
    assert_eq!(act(&mut ada, Do::GiveVoice { name: BRAM }), ["20 Bram Tallow", "3EE 2Bram Tallow"]);
    assert_eq!(act(&mut bram, HAIL), ["22 Ada", "3EE 2Bram Tallow", "25 2Bram Tallow hail"]);
    act(&mut ada, Do::ToggleVoice { name: BRAM });
    assert_eq!(
        [Do::ToggleSpeaking, Do::AllMaySpeak].map(|it| act(&mut ada, it).concat()),
        ["23", "23"]
    );
    assert_eq!(act(&mut bram, HAIL), ["21 Ada", "3EE 0Bram Tallow", "23", "23", "10"]);
    assert_eq!(act(&mut ada, Do::TakeVoice { name: "Cora".into() })[0], "1F Cora");
    assert_eq!(act(&mut cora, HAIL).last().unwrap(), "10");
}

#[test]
fn only_moderators_moderate() {
    let [mut ada, mut bram, mut cora] = trade();
    let password = Secret::new("x".into());
    for action in [
        Do::Kick { name: ADA },
        Do::MakeModerator { name: BRAM },
        Do::TakeVoice { name: ADA },
        Do::OnlyModeratorsSpeak,
        Do::SetPassword { password },
        Do::Rename { channel: "Mine".into() },
    ] {
        assert_eq!(act(&mut bram, action), ["9"]);
    }
    assert_eq!(
        act(&mut ada, Do::MakeModerator { name: BRAM }),
        ["1C Bram Tallow", "3EE 1Bram Tallow"]
    );
    assert_eq!(
        act(&mut bram, Do::Kick { name: "Cora".into() }),
        ["1E Ada", "3EE 1Bram Tallow", "18 Cora", "3EF Cora"]
    );
    assert_eq!(act(&mut cora, HAIL)[2..], ["19 Bram Tallow", "3F0", "3F4 Trade", "B"]);
    act(&mut bram, Do::ToggleModerator { name: ADA });
    assert_eq!(act(&mut bram, Do::UnmakeModerator { name: BRAM })[0], "1D Bram Tallow");
    assert_eq!(act(&mut ada, Do::Kick { name: BRAM }).last().unwrap(), "9");
}
