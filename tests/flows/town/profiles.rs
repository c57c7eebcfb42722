use runewire::testing::TestShard;
use runewire_core::packet::encoded::{EncodedCommand, EncodedRequest};
use runewire_core::packet::gump::{GumpId, GumpReply};
use runewire_core::packet::help::{OpenStore, Profile, ProfileAction, ProfileRequest};
use runewire_core::wire::Serial;

#[test]
pub(crate) fn anyone_reads_a_profile_and_only_its_owner_writes_it() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    let serial = ada.serial();
    ada.write_profile("Grüße\r<b>世界</b>\u{1b}");
    bram.ask(ProfileRequest { action: ProfileAction::Save { serial, text: "Forged".into() } });
    let refusal = ada.write_profile(&"x".repeat(512)).messages();
    assert_eq!(refusal, ["That text is too long. The most is 511 characters."]);
    assert!(bram.read_profile(Serial(0x0123_4567)).is_empty());
    shard.restart();

    let (_ada, mut bram) = (shard.rejoin("Ada"), shard.rejoin("Bram"));
    let heard = bram.read_profile(serial);
    let Profile { header, body, .. } = heard.one::<Profile>();
    assert_eq!((header, body), ("Ada".into(), "Grüße\r<b>世界</b>".into()));
    assert_eq!(bram.read_profile(bram.serial()).one::<Profile>().body, "");
}

#[test]
pub(crate) fn buttons_with_nothing_behind_them_say_so() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let (serial, switches) = (ada.serial(), [ada.serial().0]);
    let button = |command| EncodedRequest { player: serial, command };
    assert_eq!(
        ada.ask(button(EncodedCommand::QuestMenu)).messages(),
        ["There are no quests here."]
    );
    assert_eq!(
        ada.ask(button(EncodedCommand::GuildMenu)).messages(),
        ["There are no guilds here."]
    );
    assert_eq!(ada.ask(OpenStore {}).messages(), ["There is no store here."]);
    let (gump, switches) = (GumpId(0x1CD), switches[..].into());
    let virtues = GumpReply { serial, gump, button: 1, switches, ..GumpReply::default() };
    assert_eq!(ada.ask(virtues).messages(), ["There are no virtues here."]);
    assert_eq!(shard.refusals("unasked reply"), 0);
}
