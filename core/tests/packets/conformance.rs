//! Packets written by real clients and servers, with the values that went into them.

use crate::{Any, caps, hex, names, oracle};
use flate2::read::ZlibDecoder;
use runewire_core::{
    Capabilities,
    packet::{
        ClientPacket, ServerPacket, Side,
        creation::{CreateCharacter, CreateCharacterOld},
    },
};
use serde_json::{Value, json};
use std::{collections::VecDeque, io::Read};

#[test]
fn client_vectors_parse_to_their_fields_and_write_back() {
    check_all(Side::Client);
}

#[test]
fn server_vectors_parse_to_their_fields_and_write_back() {
    check_all(Side::Server);
}

fn check_all(side: Side) {
    let Some(lines) = oracle(&format!("vectors/{side}.jsonl")) else { return };
    let vectors = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let packets: Vec<_> = vectors.filter(|vector| !vector["opcode"].is_null()).collect();
    let failures: Vec<_> = packets
        .iter()
        .filter_map(|vector| {
            let problem = check(side, vector).err()?;
            Some(format!("{} {}: {problem}", vector["opcode"], vector["name"]))
        })
        .collect();
    assert!(!packets.is_empty());
    assert!(
        failures.is_empty(),
        "{} of {}:\n{}",
        failures.len(),
        packets.len(),
        failures.join("\n")
    );
}

fn check(side: Side, vector: &Value) -> Result<(), String> {
    let bytes = hex(vector["hex"].as_str().unwrap());
    let caps = caps(vector["client_version"].as_str().unwrap());
    let parsed = Any::parse(side, &bytes, caps);
    let unsound = ["malformed", "disputed"].iter().any(|oddity| vector["oddity"] == *oddity);
    if unsound || vector["peer_bug"] == true {
        return Ok(());
    }
    let packet = parsed.map_err(|error| error.to_string())?;
    let names = names::of(side, bytes[0]);
    compare(&vector["fields"], &described(&packet, caps), &names)?;

    let written = packet.bytes(caps).map_err(|error| error.to_string())?;
    if vector["note"].is_null() && vector["oddity"].is_null() && written != bytes {
        return Err(format!("wrote {}", hex::encode(written)));
    }
    match Any::parse(side, &written, caps) {
        Ok(again) if again == packet => Ok(()),
        other => Err(format!("came back as {other:?}")),
    }
}

/// The packet as JSON, with what a tool must add itself: secrets, and what zlib hides.
fn described(packet: &Any, caps: Capabilities) -> Value {
    let mut fields = packet.json();
    for (name, value) in packet.secrets() {
        fields[name] = value;
    }
    match packet {
        Any::Client(
            ClientPacket::CreateCharacter(CreateCharacter { character })
            | ClientPacket::CreateCharacterOld(CreateCharacterOld { character }),
        ) => {
            let race = usize::from(character.sex_and_race.race(caps).0);
            fields["race"] = json!(["human", "elf", "gargoyle"].get(race - 1));
            if matches!(packet, Any::Client(ClientPacket::CreateCharacterOld(_))) {
                fields["character"]["skills"].as_array_mut().unwrap().pop();
            }
        }
        Any::Server(ServerPacket::CharacterList(list)) => {
            fields["characters"] = list.characters.iter().map(|slot| json!(slot.name)).collect();
        }
        // The vectors list a lone skill too, and number skills as the wire does.
        Any::Server(ServerPacket::Skills(_)) => {
            let (mut skills, id) = match &fields["update"]["skills"] {
                Value::Array(skills) => (skills.clone(), "number"),
                _ => (vec![fields["update"]["skill"].clone()], "skill"),
            };
            skills.iter_mut().for_each(|skill| skill["id"] = skill[id].clone());
            fields["skills"] = skills.into();
        }
        Any::Server(ServerPacket::CompressedGump(gump)) => {
            let layout = inflate(gump.layout.zlib.0, gump.layout.plain_length as usize);
            fields["layout"] = json!(String::from_utf8(layout).unwrap().trim_end_matches('\0'));
            let text = inflate(gump.lines.zlib.0, gump.lines.plain_length as usize);
            let mut units = text.as_chunks().0.iter().map(|&unit| u16::from_be_bytes(unit));
            let lines = (0..gump.line_count).map(|_| {
                let length = units.next().unwrap().into();
                String::from_utf16(&units.by_ref().take(length).collect::<Vec<_>>()).unwrap()
            });
            fields["lines"] = lines.collect();
        }
        Any::Server(ServerPacket::HouseDesign(design)) => {
            let listed = design.planes.iter().filter(|plane| plane.mode == 0);
            let bytes: Vec<u8> =
                listed.flat_map(|plane| inflate(plane.zlib.0, plane.plain_length.into())).collect();
            let tiles = bytes.as_chunks().0.iter().map(|&[high, low, x, y, z]| {
                let graphic = u16::from_be_bytes([high, low]);
                json!({"graphic": graphic, "x": x as i8, "y": y as i8, "z": z as i8})
            });
            fields["tiles"] = tiles.collect();
        }
        _ => {}
    }
    fields
}

fn inflate(zlib: &[u8], plain_length: usize) -> Vec<u8> {
    let mut plain = Vec::new();
    if !zlib.is_empty() {
        ZlibDecoder::new(zlib).read_to_end(&mut plain).unwrap();
    }
    assert_eq!(plain.len(), plain_length);
    plain
}

/// Checks that every value in `theirs` is in `ours`, under the name that we give it.
fn compare(theirs: &Value, ours: &Value, names: &names::Names) -> Result<(), String> {
    match (theirs, ours) {
        (Value::Object(fields), _) => fields.iter().try_for_each(|(name, value)| {
            let found = names.for_field(name).find_map(|path| path.split('.').try_fold(ours, find));
            let found = found.ok_or_else(|| format!("no field `{name}`"))?;
            compare(value, found, names).map_err(|problem| format!("{name}: {problem}"))
        }),
        (Value::Array(theirs), Value::Array(ours)) if theirs.len() == ours.len() => {
            theirs.iter().zip(ours).try_for_each(|(theirs, ours)| compare(theirs, ours, names))
        }
        (_, &Value::Bool(flag)) if *theirs == u8::from(flag) => Ok(()),
        _ if theirs == ours => Ok(()),
        _ => Err(format!("expected {theirs}, found {ours}")),
    }
}

/// The least deeply nested field of this name, or the element at this index.
fn find<'v>(value: &'v Value, name: &str) -> Option<&'v Value> {
    if let Ok(index) = name.parse::<usize>() {
        return value.get(index);
    }
    let mut queue = VecDeque::from([value]);
    while let Some(next) = queue.pop_front() {
        if let Some(found) = next.get(name) {
            return Some(found);
        }
        queue.extend(next.as_object().into_iter().flat_map(|fields| fields.values()));
    }
    None
}
