//! Packets whose counts or lengths are off, and opcodes that mean two things.

use runewire_core::packet::character::{CharacterList, CharacterListFlags, CharacterListUpdate};
use runewire_core::packet::container::{ContainerContents, ContainerItem};
use runewire_core::packet::extended::ClientCommand;
use runewire_core::packet::freeshard::{ForkMessage, ForkRequest};
use runewire_core::packet::gateway::WebIdentity;
use runewire_core::packet::live_map::*;
use runewire_core::packet::skill::{SkillUpdate, SkillValue, Skills};
use runewire_core::packet::status::{Lock, MobileStatus, Skill};
use runewire_core::packet::timed::{TimeSyncRequest, TimedStep, TimedSteps};
use runewire_core::packet::{ClientPacket, Length, Opcode, Side, blank_secrets, length_of};
use runewire_core::stream::Framer;
use runewire_core::wire::{Bytes, Direction, Facet, Graphic, Hue, List, Secret, Serial};

use crate::fixtures::{NEW, client, server, zeros};
use crate::{Any, caps, hex};

const OLD: &str = "5.0.9.1";

/// A variable packet, with its length filled in.
fn framed(opcode: &str, body: &str) -> Vec<u8> {
    hex(&format!("{opcode} {:04x} {body}", hex(body).len() + 3))
}

#[test]
fn slots_are_counted_by_the_length_when_their_count_is_wrong() {
    let slots = format!("41{} 42{}", zeros(59), zeros(4 * 60 - 1));
    for (version, city, tail) in [(OLD, 63, "00000028"), (NEW, 89, "00000028 ffff")] {
        for count in 0..=7 {
            let bytes =
                framed("a9", &format!("{count:02x} {slots} 01 0043{} {tail}", zeros(city - 2)));
            let list = CharacterList::try_parse(&bytes, caps(version)).unwrap();
            assert_eq!((list.characters.len(), list.flags), (5, CharacterListFlags(0x28)));
            assert_eq!(list.cities.iter().next().unwrap().name, "C");

            let bytes = framed("86", &format!("{count:02x} {slots}"));
            let update = CharacterListUpdate::try_parse(&bytes, caps(version)).unwrap();
            assert_eq!(Vec::from_iter(update.characters), ["A", "B", "", "", ""]);
        }
    }
}

#[test]
fn a_status_may_stop_anywhere_after_its_kind() {
    let status = |tail: usize| framed("11", &format!("{} 06 {}", zeros(39), "01".repeat(tail)));
    for tail in 1..=23 + 3 + 2 + 2 + 18 + 30 + 28 {
        let bytes = status(tail);
        let stats = MobileStatus::try_parse(&bytes, caps(NEW)).unwrap().stats.unwrap();
        assert_eq!(stats.gold, if tail >= 19 { 0x0101_0101 } else { 0 });
        assert_eq!(stats.combat.luck, if tail >= 40 { 0x0101 } else { 0 });
        assert_eq!(stats.bonuses.fire_resist_max, if tail >= 52 { 0x0101 } else { 0 });
    }
}

#[test]
fn a_short_status_of_kind_7_has_no_race() {
    let tail = "00e1 01 05 0001 0002 0003 0004 0005 0006 0007";
    let bytes = framed("11", &format!("{} 07 {} {tail}", zeros(39), zeros(23)));
    let stats = MobileStatus::try_parse(&bytes, caps("3.0.6m")).unwrap().stats.unwrap();
    assert_eq!((stats.weight_max, stats.stat_cap, stats.combat.damage_max), (0, 225, 7));
}

#[test]
fn other_tails_that_clients_read_as_zeros_may_be_left_off() {
    let place = zeros(16);
    for (opcode, short, tail) in [
        ("a9", "00 00".into(), 4),
        ("b0", format!("{place} 0001 00"), 2),
        ("dd", format!("{place} 00000000"), 8),
        ("b2", "03ec".into(), 8),
        ("bf", "0004 00000001".into(), 4),
        ("3a", "df 0001 0002 0003 00".into(), 2),
    ] {
        let [short, whole] = [0, tail].map(|tail| framed(opcode, &(short.clone() + &zeros(tail))));
        let whole = Any::parse(Side::Server, &whole, caps(NEW)).unwrap();
        assert_eq!(Any::parse(Side::Server, &short, caps(NEW)), Ok(whole));
    }
}

#[test]
fn contents_are_read_in_the_layout_that_their_length_shows() {
    let item = |serial| ContainerItem {
        serial: Serial(serial),
        container: Serial(9),
        hue: Hue(5),
        ..Default::default()
    };
    for (version, slot) in [(OLD, "07"), (NEW, "")] {
        let items = [1, 2].map(|serial| format!("{serial:08x} {} {slot} 00000009 0005", zeros(9)));
        let bytes = framed("3c", &format!("0002 {}", items.concat()));
        let contents = ContainerContents::try_parse(&bytes, caps(version)).unwrap();
        assert_eq!(Vec::from_iter(contents.items), [item(1), item(2)]);
    }
}

#[test]
fn a_height_may_be_in_the_upper_half_of_its_field() {
    let size = ClientCommand::ScreenSize { width: 1024, height: 768 };
    client(NEW, "bf 000d 0005 00000400 00000300", size);
    let original = hex("bf 000d 0005 00000400 0300 00a7");
    assert_eq!(ClientPacket::try_parse(&original, caps(OLD)), Ok(size.into()));
}

#[test]
fn a_gateways_secret_is_redacted_and_blanked() {
    let (secret, user) = (Secret::new("XXX".into()), "u".into());
    let identity = WebIdentity { timestamp: 7, secret, user, ..Default::default() };
    let bytes = format!("a4 43554f574542 01 00000007 58585800 7500 {}", zeros(131));
    client(NEW, &bytes, identity);
    assert!(!format!("{identity:?} {}", Any::Client(identity.into()).json()).contains('X'));
    for length in 1..=149 {
        let mut frame = hex(&bytes)[..length].to_vec();
        blank_secrets(Side::Client, &mut frame);
        assert!(!frame.contains(&b'X'));
    }
    let mut frame = hex(&bytes);
    blank_secrets(Side::Client, &mut frame);
    client(NEW, &hex::encode(frame), WebIdentity { secret: Secret::default(), ..identity });

    let full = "r".repeat(149 - 22);
    let bytes =
        format!("a4 43554f574542 01 00000007 58585800 7500 00000000 {}", hex::encode(&full));
    client(NEW, &bytes, WebIdentity { role: full.as_str().into(), ..identity });
}

#[test]
fn the_opcodes_of_forks_are_framed() {
    client(NEW, "ce 0005 0001", ForkRequest { id: 1, payload: Bytes(&[]) });
    server(NEW, "ce 0007 0002 0001", ForkMessage { id: 2, payload: Bytes(&[0, 1]) });
    assert_eq!(length_of(Side::Server, Opcode(0xFC), caps(NEW)), Some(Length::Variable));
}

#[test]
fn timed_steps_are_told_from_what_free_shards_send() {
    let direction = Direction::EAST;
    let steps =
        [TimedStep { start: 1, end: 2, sequence: 3, direction, mode: 1, x: 4, y: 5, z: -1 }];
    let step = "0000000000000001 0000000000000002 03 02 00000001 00000004 00000005 ffffffff";
    client(NEW, &format!("f0 0026 01 {step}"), TimedSteps { steps: List::new(&steps) });
    client(NEW, "f1 0000010203040506", TimeSyncRequest { ticks: 0x0102_0304_0506 });
}

#[test]
fn a_request_for_the_time_is_framed_beside_a_status_poll() {
    let length = |bytes| Framer::default().length(Side::Client, &hex(bytes));
    assert_eq!([length("f1 0000"), length("f1 0004")], [Ok(Some(9)), Ok(Some(4))]);
}

#[test]
fn skills_that_open_their_window_count_from_zero() {
    let skills = [SkillValue { skill: Skill(0), value: 1, base: 2, lock: Lock::DOWN, cap: 3 }];
    let skills = List::new(&skills);
    let update = SkillUpdate::Shown { skills, is_terminated: false };
    server(NEW, "3a 000d 01 0000 0001 0002 01 0003", Skills { update });
    let update = SkillUpdate::ShownWithCaps { skills, is_terminated: true };
    server(NEW, "3a 000f 03 0000 0001 0002 01 0003 0000", Skills { update });
}

#[test]
fn a_live_map_carries_the_little_endian_records_of_the_clients_files() {
    let (facet, graphic) = (Facet::TRAMMEL, Graphic(0x0102));
    let live = |count, body: &str, command| {
        let bytes = framed("3f", &format!("00000007 {count:08x} 0000 {body}"));
        server(NEW, &hex::encode(bytes), LiveMap { block: 7, count, sequence: 0, command });
    };
    let statics = [LiveStatic { graphic, x: 3, y: 4, z: -1, hue: Hue(5) }];
    live(
        1,
        "00 01 0201 03 04 ff 0500",
        LiveMapCommand::Statics { facet, statics: List::new(&statics) },
    );
    let maps = [LiveMapSize { facet, width: 1, height: 2, wrap_width: 3, wrap_height: 4 }];
    live(
        2,
        "01 00 01 0001000200030004 0000000000",
        LiveMapCommand::Maps { maps: List::new(&maps) },
    );
    live(4, &format!("02 00 41{}", zeros(27)), LiveMapCommand::Login { shard: "A".into() });
    live(0, "ff 01", LiveMapCommand::QueryChecksums { facet });

    let tiles = [LiveTile { graphic, z: 3 }; 64];
    let land = LiveLand { block: 7, tiles: List::new(&tiles), facet, ..Default::default() };
    server(NEW, &format!("40 00000007 {} 000000 01", "020103".repeat(64)), land);
}
