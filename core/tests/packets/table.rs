//! The table of packets, and the lengths of all opcodes.

use crate::{caps, oracle};
use runewire_core::{
    Capabilities,
    packet::{
        ClientPacket, ClientVariant, Error, Length, Opcode, ServerPacket, ServerVariant, Side,
        descriptor_of, descriptors, length_of,
        login::{Ping, Pong},
        second_forms,
        speech::UnicodeSpeech,
    },
};
use serde_json::Value;
use std::collections::HashSet;

#[test]
fn each_packet_has_its_own_name_and_is_found_by_its_opcode() {
    let mut names = HashSet::new();
    for descriptor in descriptors() {
        assert!(names.insert(descriptor.name()), "{} is declared twice", descriptor.name());
        assert_eq!(descriptor_of(descriptor.side(), descriptor.opcode()), Some(descriptor));
    }
    assert!(second_forms().all(|descriptor| names.insert(descriptor.name())));
    let name = |side| descriptor_of(side, Opcode(0x22)).unwrap().name();
    assert_eq!((name(Side::Client), name(Side::Server)), ("ResyncRequest", "MoveAck"));
}

#[test]
fn a_packet_is_selected_by_its_own_type_alone() {
    let packet = ClientPacket::from(Ping { sequence: 3 });
    assert_eq!(Ping::select(&packet), Some(&Ping { sequence: 3 }));
    assert_eq!(UnicodeSpeech::select(&packet), None);
    assert_eq!(<UnicodeSpeech as ClientVariant>::OPCODE, Opcode(0xAD));
    assert_eq!(Pong::select(&Pong { sequence: 3 }.into()), Some(&Pong { sequence: 3 }));
}

#[test]
fn what_is_passed_by_value_stays_small() {
    assert!(size_of::<Error>() <= 16);
    assert!(size_of::<ClientPacket>() <= 176, "{}", size_of::<ClientPacket>());
    assert!(size_of::<ServerPacket>() <= 176, "{}", size_of::<ServerPacket>());
}

#[test]
fn opcodes_with_no_type_are_framed_unless_nobody_uses_them() {
    let length = |side, opcode| length_of(side, Opcode(opcode), Capabilities::MODERN);
    assert_eq!(length(Side::Client, 0xBB), Some(Length::Fixed(9)));
    assert_eq!(length(Side::Client, 0xD0), Some(Length::Variable));
    assert_eq!(length(Side::Client, 0xFF), None);
    assert_eq!(length(Side::Client, 0xF1), Some(Length::Variable));
    assert_eq!(length(Side::Server, 0xF1), Some(Length::Fixed(9)));
}

fn length(listed: &Value) -> Length {
    listed.as_u64().map_or(Length::Variable, |bytes| Length::Fixed(bytes as u16))
}

fn reference() -> Option<Value> {
    oracle("vectors/lengths.json").map(|text| serde_json::from_str(&text).unwrap())
}

#[test]
fn what_a_client_sends_is_as_long_as_servers_expect() {
    let Some(reference) = reference() else { return };
    for (opcode, listed) in reference["modernuo_incoming"]["opcodes"].as_object().unwrap() {
        let opcode = Opcode(u8::from_str_radix(&opcode[2..], 16).unwrap());
        let later = listed.get("length_from_6.0.1.7").unwrap_or(&listed["length"]);
        for (version, listed) in [("6.0.1.6", &listed["length"]), ("6.0.1.7", later)] {
            let ours = length_of(Side::Client, opcode, caps(version));
            assert_eq!(ours, Some(length(listed)), "{opcode} from {version}");
        }
    }
}

#[test]
fn what_a_server_sends_is_as_long_as_clients_expect() {
    let Some(reference) = reference() else { return };
    let tables = reference["classicuo"]["tables"].as_array().unwrap();
    let newest = &tables.last().unwrap()["lengths"];
    for table in tables {
        let version = table["from_version"].as_str().unwrap();
        for opcode in 0..=u8::MAX {
            let [listed, latest] =
                [&table["lengths"], newest].map(|all| length(&all[opcode as usize]));
            let agrees = match length_of(Side::Server, Opcode(opcode), caps(version)) {
                // The reference calls an opcode variable where it is not in use, or not yet.
                None => listed == Length::Variable && latest == listed,
                Some(ours) => ours == listed || listed == Length::Variable && ours == latest,
            };
            // Servers read 0x00 and 0xE1 otherwise, and 0xE3 was not sent while it was fixed.
            assert!(agrees || [0x00, 0xE1, 0xE3].contains(&opcode), "{opcode:#04X} from {version}");
        }
    }
}
