//! What cannot be read or written is an error that says where.

use crate::{caps, hex};
use runewire_core::{
    Capabilities,
    packet::{
        ClientPacket, Error, ErrorKind, Packet,
        chat::{ChatAction, ChatText},
        container::{ContainerContents, ContainerItem},
        login::AccountLogin,
        menu::{Menu, MenuEntry},
        mobile::{Equipment, MobileIncoming},
        speech::UnicodeMessage,
    },
    wire::{Graphic, List, Serial},
};

const CAPS: Capabilities = Capabilities::MODERN;

fn fault<T: std::fmt::Debug>(result: Result<T, Error>) -> (ErrorKind, &'static str, usize) {
    let error = result.unwrap_err();
    (error.kind(), error.field(), error.offset())
}

#[test]
fn a_bad_packet_is_blamed_on_a_field() {
    let parse = |text| fault(ClientPacket::try_parse(&hex(text), CAPS));
    assert_eq!(parse(""), (ErrorKind::Truncated, "opcode", 0));
    assert_eq!(parse("ff 00"), (ErrorKind::UnknownOpcode, "opcode", 0));
    assert_eq!(parse("02 01 05 0000"), (ErrorKind::Truncated, "fastwalk_key", 3));
    assert_eq!(parse("73 01 02"), (ErrorKind::WrongLength, "length", 2));
    assert_eq!(parse("d6 0009 00000001"), (ErrorKind::WrongLength, "length", 1));
    assert_eq!(parse("bf 0007 0013 0000"), (ErrorKind::Truncated, "serial", 5));
    assert_eq!(parse("12 0006 56 7800"), (ErrorKind::Invalid, "spell", 4));
    let endless = "b1 0017 00000001 00000002 00000003 00000000 ffffffff";
    assert_eq!(parse(endless), (ErrorKind::Truncated, "entries", 23));

    let error = ClientPacket::try_parse(&[0x07, 0x40], CAPS).unwrap_err();
    assert_eq!(
        error.to_string(),
        "packet 0x07, field `item` at offset 1: the packet ends too soon"
    );
}

#[test]
fn text_may_fill_its_field_but_not_overflow_it() {
    let name = "é".repeat(31);
    let login =
        |account: &str| AccountLogin { account: account.into(), ..<_>::default() }.length(CAPS);
    assert_eq!(login(&name[2..]), Ok(62));
    assert_eq!(fault(login(&name)), (ErrorKind::TooLong, "account", 1));

    let long = "x".repeat(256);
    let menu = |question: &str| Menu { question: question.into(), ..<_>::default() }.length(CAPS);
    assert_eq!(menu(&long[1..]), Ok(266));
    assert_eq!(fault(menu(&long)), (ErrorKind::TooLong, "question", 9));
}

#[test]
fn neither_a_count_nor_a_length_wraps_around() {
    let entries = [MenuEntry::default(); 256];
    let menu = Menu { entries: List::from(&entries), ..<_>::default() };
    assert_eq!(fault(menu.length(CAPS)), (ErrorKind::TooLong, "entries", 10));

    let items = vec![ContainerItem::default(); 3277];
    let contents = |count| ContainerContents { items: items[..count].into() };
    assert_eq!(contents(3276).length(CAPS), Ok(65_525));
    let written = contents(3277).write(CAPS, &mut vec![0; 100_000]);
    assert_eq!(fault(written), (ErrorKind::TooLong, "length", 1));
}

#[test]
fn a_value_that_would_be_read_as_something_else_is_refused() {
    let message = UnicodeMessage { text: "a\0b".into(), ..<_>::default() };
    assert_eq!(fault(message.length(CAPS)), (ErrorKind::Invalid, "text", 50));

    let action = ChatAction::Join { channel: "a\" b".into(), password: <_>::default() };
    let join = ChatText { action, ..<_>::default() };
    assert_eq!(fault(join.length(CAPS)), (ErrorKind::Invalid, "channel", 11));

    let wearing = |serial, graphic, caps| {
        let item =
            [Equipment { serial: Serial(serial), graphic: Graphic(graphic), ..<_>::default() }];
        MobileIncoming { equipment: List::from(&item), ..<_>::default() }.length(caps)
    };
    assert_eq!(fault(wearing(0, 1, CAPS)), (ErrorKind::Invalid, "serial", 19));
    assert_eq!(wearing(1, 0x8000, CAPS), Ok(32));
    assert_eq!(fault(wearing(1, 0x8000, caps("7.0.33.0"))), (ErrorKind::Invalid, "graphic", 23));
}
