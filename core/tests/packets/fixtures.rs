//! Packets spelled out byte by byte, so that reading and writing cannot be wrong in the same way.

use crate::{Any, caps, hex};
use runewire_core::packet::{skill::*, speech::*, status::*};
use runewire_core::{
    packet::{action::*, book::*, chat::*, extended::*, item::*, login::*, menu::*, mobile::*, *},
    wire::*,
};
use serde_json::json;

pub(crate) fn client<'a>(version: &str, bytes: &str, packet: impl Into<ClientPacket<'a>>) {
    check(Side::Client, version, bytes, Any::Client(packet.into()));
}

pub(crate) fn server<'a>(version: &str, bytes: &str, packet: impl Into<ServerPacket<'a>>) {
    check(Side::Server, version, bytes, Any::Server(packet.into()));
}

fn check(side: Side, version: &str, bytes: &str, packet: Any) {
    let (bytes, caps) = (hex(bytes), caps(version));
    assert_eq!(Any::parse(side, &bytes, caps), Ok(packet));
    assert_eq!(packet.bytes(caps).map(hex::encode), Ok(hex::encode(&bytes)));
}

pub(crate) fn zeros(count: usize) -> String {
    "00".repeat(count)
}

pub(crate) const NEW: &str = "7.0.102.3";

#[test]
fn the_server_list_reverses_an_address_and_the_redirect_does_not() {
    let address = [192, 168, 1, 5].into();
    let servers =
        [ServerEntry { index: 1, name: "Fé".into(), percent_full: 2, timezone: -1, address }];
    let list = ServerList { servers: List::from(&servers), ..<_>::default() };
    let front = format!("a8 002e 5d 0001 0001 46e9{} 02 ff", "00".repeat(30));
    server(NEW, &format!("{front} 0501a8c0"), list);
    server("3.0.8j", &format!("{front} c0a80105"), list);
    server(
        NEW,
        "8c c0a80105 0a21 00000007",
        ServerRedirect { address, port: 2593, key: Secret::new(7) },
    );
}

#[test]
fn layouts_grow_with_the_client() {
    let at = Point::new(3, 4, -2);
    let drop = DropItem { item: Serial(0x4000_0001), at, ..<_>::default() };
    client("6.0.1.6", "08 40000001 0003 0004 fe ffffffff", drop);
    client("6.0.1.7", "08 40000001 0003 0004 fe 09 ffffffff", DropItem { slot: 9, ..drop });

    let features = SupportedFeatures { flags: Features::SECOND_AGE | Features::LIVE_ACCOUNT };
    server("6.0.14.1", "b9 8001", features);
    server("6.0.14.2", "b9 00008001", features);
}

#[test]
fn older_clients_are_sent_only_the_hues_that_are_set() {
    let shirt = Equipment {
        serial: Serial(2),
        graphic: Graphic(0x1517),
        layer: Layer::SHIRT,
        hue: Hue(33),
    };
    let worn = [shirt, Equipment { hue: Hue(0), ..shirt }];
    let mobile = MobileMoving {
        serial: Serial(1),
        body: Body::HUMAN_MALE,
        at: Point::new(3, 4, 5),
        direction: Direction::EAST.running(),
        hue: Hue(6),
        flags: MobileFlags::WAR_MODE,
        notoriety: Notoriety::INNOCENT,
    };
    let incoming = MobileIncoming { mobile, equipment: List::from(&worn) };
    let who = "00000001 0190 0003 0004 05 82 0006 40 01";
    server(NEW, &format!("77 {who}"), mobile);
    server(
        NEW,
        &format!("78 0029 {who} 00000002151705 0021 00000002151705 0000 00000000"),
        incoming,
    );
    server(
        "7.0.33.0",
        &format!("78 0027 {who} 00000002951705 0021 00000002151705 00000000"),
        incoming,
    );
}

#[test]
fn an_old_world_item_flags_its_optional_fields() {
    let bare =
        WorldItemOld { serial: Serial(0x4000_0001), graphic: Graphic(0xEED), ..<_>::default() };
    server("6.0.14.2", "1a 000e 40000001 0eed 0000 0000 00", bare);
    let full = WorldItemOld { amount: 9, light: 2, hue: Hue(3), flags: ItemFlags::MOVABLE, ..bare };
    server("6.0.14.2", "1a 0014 c0000001 0eed 0009 8000 c000 02 00 0003 20", full);
}

#[test]
fn keywords_are_packed_and_turn_speech_into_utf8() {
    let speech = UnicodeSpeech { kind: SpeechKind::YELL, text: "é".into(), ..<_>::default() };
    client(NEW, "ad 0010 09 0000 0000 454e5500 00e9 0000", speech);
    let words = [Keyword(0x123), Keyword(0x456), Keyword(0x789)];
    let with = |count| UnicodeSpeech { keywords: words[..count].into(), ..speech };
    client(NEW, "ad 0014 c9 0000 0000 454e5500 002 123 456 0 c3a9 00", with(2));
    client(NEW, "ad 0015 c9 0000 0000 454e5500 003 123 456 789 c3a9 00", with(3));
}

#[test]
fn a_skill_list_counts_from_one_and_an_update_from_zero() {
    let skill =
        [SkillValue { skill: Skill(0), value: 500, base: 400, lock: Lock::DOWN, cap: 1000 }];
    server(
        NEW,
        "3a 000f 02 0001 01f4 0190 01 03e8 0000",
        Skills::all(List::from(&skill), caps(NEW)),
    );
    server(NEW, "3a 000d df 0000 01f4 0190 01 03e8", Skills::one(skill[0], caps(NEW)));
}

#[test]
fn a_status_is_as_long_as_its_kind() {
    for (version, length) in
        [("2.0.7", 66), ("3.0.8j", 70), ("4.0.0a", 88), ("6.0.1.7", 91), (NEW, 121)]
    {
        let kind = StatusKind::fullest(caps(version));
        let status = MobileStatus { kind, stats: Some(Stats::default()), ..<_>::default() };
        assert_eq!(status.length(caps(version)), Ok(length));
    }
}

#[test]
fn sub_commands_are_typed_or_keep_their_bytes() {
    let cast = Action::CastFromBook { spell: Spell(12), book: Serial(305) };
    client(NEW, "12 000b 27 3132 20 333035 00", ActionRequest { action: cast });
    client(
        NEW,
        "bf 0007 7777 0102",
        ClientCommand::Unknown { code: 0x7777, bytes: Bytes(&[1, 2]) },
    );

    let entries = [ContextMenuEntry { cliloc: Cliloc(3_000_002), index: 7, ..<_>::default() }];
    let menu = |format| ServerCommand::ContextMenu {
        menu: ContextMenu { format, serial: Serial(1), entries: List::from(&entries) },
    };
    server(NEW, "bf 0012 0014 0001 00000001 01 0007 0002 0000", menu(ContextMenuFormat::COMPACT));
    server(NEW, "bf 0014 0014 0002 00000001 01 002dc6c2 0007 0000", menu(ContextMenuFormat::WIDE));
}

#[test]
fn a_page_is_saved_or_asked_for() {
    let lines = ["é".into(), "".into()];
    let pages =
        [Page { number: 1, lines: Some(List::from(&lines)) }, Page { number: 2, lines: None }];
    let change = BookPagesChange { serial: Serial(5), pages: List::from(&pages) };
    client(NEW, "66 0015 00000005 0002 0001 0002 c3a900 00 0002 ffff", change);
}

#[test]
fn a_join_is_read_with_or_without_the_nul_inside_its_quotes() {
    let action = ChatAction::Join { channel: "a".into(), password: Secret::new("b".into()) };
    let join = ChatText { action, ..<_>::default() };
    client(NEW, "b3 0015 454e5500 0062 0022 0061 0022 0020 0062 0000", join);
    let with_nul = hex("b3 0017 454e5500 0062 0022 0061 0000 0022 0020 0062 0000");
    assert_eq!(ChatText::try_parse(&with_nul, caps(NEW)), Ok(join));
    let action = json!({"code": 0x62, "subcommand": "Join", "channel": "a", "password": REDACTED});
    assert_eq!(Any::Client(join.into()).json(), json!({"language": "ENU", "action": action}));
}

#[test]
fn narrow_text_is_windows_1252_with_a_question_mark_for_the_rest() {
    let said =
        |text| runewire_samples::to_bytes(&AsciiSpeech { text, ..<_>::default() }, caps(NEW));
    assert_eq!(said("€ж🐉".into()), Ok(hex("03 000c 00 0000 0000 80 3f 3f 00")));
}

#[test]
fn ids_and_places_deserialize_from_what_they_serialize_as() {
    let values = (Serial(7), Point::new(1, 2, -3), Direction::EAST, Layer::SECURE_TRADE);
    let saved = json!([7, {"x": 1, "y": 2, "z": -3}, 2, 0x1E]);
    assert_eq!(json!(values), saved);
    assert_eq!(serde_json::from_value(saved).ok(), Some(values));
}
