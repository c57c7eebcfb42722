//! Forms that only some servers, clients or assistants use.

use runewire_core::packet::action::UseHotbar;
use runewire_core::packet::board::{BoardCommand, BoardReply, BoardRequest, BoardView};
use runewire_core::packet::character::{CharacterList, Slot};
use runewire_core::packet::creation::{CreateCharacterEnhanced, Race, StartingSkill, Style};
use runewire_core::packet::freeshard::{AssistVersion, AssistVersionRequest, CompactStatus};
use runewire_core::packet::mahjong::{
    Facing, Mahjong, MahjongAction, MahjongRequest, MahjongUpdate, Seat, Spot, TableOptions, Tile,
    Wind,
};
use runewire_core::packet::system::ClientKind;
use runewire_core::packet::target::DyeWindow;
use runewire_core::packet::{ErrorKind, Packet};
use runewire_core::wire::{Bytes, Graphic, Hue, List, Serial, Text};

use crate::fixtures::{NEW, client, server, zeros};
use crate::{caps, hex};

#[test]
fn assistants_state_their_version_with_or_without_a_number() {
    server(NEW, "be 0003", AssistVersionRequest { allowed: None });
    server(NEW, "be 0007 00000009", AssistVersionRequest { allowed: Some(9) });
    let version = "1.9.7".into();
    client(NEW, "be 0009 312e392e3700", AssistVersion { assistant: None, version });
    client(NEW, "be 000d 00000009 312e392e3700", AssistVersion { assistant: Some(9), version });
}

#[test]
fn a_client_states_its_kind_with_or_without_its_version() {
    let enhanced = ClientKind { kind: 3, ..Default::default() };
    client(NEW, "e1 0009 0001 00000003", enhanced);
    client(NEW, "e1 000c 0001 0003 36372e3000", ClientKind { version: "67.0".into(), ..enhanced });
}

#[test]
fn what_servers_put_in_spare_bytes_is_kept() {
    let (serial, hue, graphic) = (Serial(1), Hue(0x421), Graphic(0xFAB));
    server(NEW, "95 00000001 0421 0fab", DyeWindow { serial, hue, graphic });
    let slots = [Slot { name: "A".into(), spare: Bytes(&[0, 1, 3]) }];
    let list = CharacterList { characters: List::new(&slots), ..Default::default() };
    server(NEW, &format!("a9 0047 01 41{} 000103{} 00 00000000 ffff", zeros(29), zeros(27)), list);
}

#[test]
fn a_boards_name_need_not_be_padded() {
    let bytes = hex("71 000b 00 40000001 426f00");
    let view = BoardView::Open { board: Serial(0x4000_0001), name: "Bo".into() };
    assert_eq!(BoardReply::try_parse(&bytes, caps(NEW)), Ok(BoardReply { view }));
}

#[test]
fn a_paragraph_too_long_for_its_length_byte_is_read_and_passed_on_but_never_made() {
    for length in [254, 255, 256, 511, 1000] {
        let paragraph = "x".repeat(length);
        let (whole, line) = (length + 20, (length + 1) % 256);
        let text = "78".repeat(length);
        let bytes =
            hex(&format!("71 {whole:04x} 05 00000001 00000000 025300 02 {line:02x}{text}00 0100"));
        let lines = [Text::new(&paragraph), Text::new("")];
        let (board, parent, subject) = (Serial(1), Serial::NONE, "S".into());
        let command = BoardCommand::Post { board, parent, subject, lines: List::new(&lines) };
        let (made, parsed) = (BoardRequest { command }, BoardRequest::try_parse(&bytes, caps(NEW)));
        assert_eq!(parsed, Ok(made));

        let mut out = vec![0; whole];
        assert_eq!(parsed.unwrap().write(caps(NEW), &mut out), Ok(whole));
        assert_eq!(out, bytes);
        let refusal = made.length(caps(NEW)).err().map(|error| error.kind());
        assert_eq!(refusal, (length > 254).then_some(ErrorKind::TooLong));
    }
}

#[test]
fn the_enhanced_client_has_its_own_creation_and_a_hotbar() {
    let style = |part, hue, graphic| Style { part, hue: Hue(hue), graphic: Graphic(graphic) };
    let create = CreateCharacterEnhanced {
        slot: 2,
        name: "Al".into(),
        city: 4,
        female: true,
        race: Race::ELF,
        strength: 50,
        dexterity: 30,
        intelligence: 10,
        skin_hue: Hue(0x4DE),
        skills: [1, 2, 3, 4].map(|id| StartingSkill { id, value: 30 }),
        hair: style(11, 0x34, 0x2FC0),
        shirt: style(13, 33, 0x1517),
        face: style(15, 0x4DE, 0x3B44),
        beard: style(16, 7, 0x203E),
        ..Default::default()
    };
    let front = format!("8d 0092 edededed 00000002 416c{} 00 04 01 02 321e0a 04de", zeros(58));
    let looks = "0b00342fc0 0000000000 0d00211517 0f04de3b44 100007203e";
    client(NEW, &format!("{front} {} 011e021e031e041e {} {looks}", zeros(8), zeros(25)), create);
    let press = UseHotbar { kind: 3, subject: 21, ..Default::default() };
    client(NEW, "eb 0001 0006 03 00 00000015", press);
}

#[test]
fn a_shard_gives_its_numbers_in_a_packet() {
    let status = CompactStatus { clients: 1, items: 2, mobiles: 3, uptime: 4, memory: 5 };
    server(NEW, "51 001b 00000001 00000002 00000003 00000004 0000000000000005", status);
}

#[test]
fn mahjong_puts_y_before_x() {
    let (serial, at, facing) = (Serial(1), Spot { y: 2, x: 3 }, Facing::RIGHT);
    let action = MahjongAction::MoveDealerMark { facing, wind: Wind::SOUTH, to: at };
    client(NEW, "da 000f 00000001 0018 03 02 00020003", MahjongRequest { serial, action });

    let shown = |bytes: &str, update| server(NEW, bytes, Mahjong { serial, update });
    let tile = Tile { number: 7, face: 8, at, level: 1, facing, flipped: 0x10 };
    shown("da 0012 00000001 0003 07 08 00020003 01 03 10", MahjongUpdate::Tile { tile });
    let table = MahjongUpdate::Table {
        options: TableOptions::SPECTATOR_VISION,
        dice: [5, 6],
        wind: Wind::EAST,
        dealer_mark: at,
        dealer_facing: facing,
        wall_break: Spot { y: 4, x: 5 },
    };
    shown("da 0019 00000001 0005 00000002 0506 01 00020003 03 00040005", table);
    let seats = [Seat { player: Serial(9), score: -1, public: true, ..Default::default() }];
    let seat = format!("00000009 02 00 ffffffff 00000001 {} 00", zeros(30));
    let update = MahjongUpdate::Seats { seats: List::new(&seats) };
    shown(&format!("da 0038 00000001 0002 0001 {seat}"), update);
}
