//! From a name and fields to a packet's bytes.

mod deflate;
mod node;

use std::io::{self, Read};

use bumpalo::Bump;
use encoding_rs::WINDOWS_1252;
use runewire_core::packet::reflect::{self, Value as _};
use runewire_core::packet::{Descriptor, Side, descriptors, second_forms};
use runewire_core::{Capabilities, ClientVersion};
use serde_json::Value;

use crate::description::Description;
use crate::fault::Fault;
use crate::frame::{Frame, written_either};
use crate::lines::{Line, Lines};
use crate::secrets::Secrets;
use crate::spans::join;
use crate::text::side_named;
use node::Node;

/// The bytes of the packet `name`, laid out for `version`: the inverse of [`decode`](crate::decode).
///
/// No two packets share a name, so `from` is only checked. A field may be left out if it is
/// optional, has a declared default, or is not sent to every version.
pub fn encode(
    name: &str,
    fields: &Value,
    from: Option<Side>,
    version: ClientVersion,
) -> Result<Vec<u8>, Fault> {
    let arena = Bump::new();
    let fields = if fields.is_null() { &Value::Object(Default::default()) } else { fields };
    let (side, bytes) = match name {
        "Seed" => {
            let seed = Node::root(fields, &arena).member("seed", "");
            let seed = seed.secret().and_then(|()| seed.number(0..=u32::MAX.into()))? as u32;
            (Side::Client, Ok(seed.to_be_bytes().into()))
        }
        "StatusText" => {
            let text = Node::root(fields, &arena).member("text", "").text()?;
            (Side::Server, Ok([&WINDOWS_1252.encode(text).0[..], &[0]].concat()))
        }
        _ => {
            let packet = descriptors().chain(second_forms()).find(|packet| packet.name() == name);
            let packet = packet.ok_or_else(|| {
                Fault::in_field("name", "no packet has this name; `runewire packets` lists them")
            })?;
            (packet.side(), typed(packet, fields, version.capabilities()))
        }
    };
    match from {
        Some(from) if from != side => {
            Err(Fault::in_field("name", format!("{name} is sent by a {side}, not by a {from}")))
        }
        _ => bytes.map_err(|fault| fault.in_packet(name)),
    }
}

/// Encodes each line of what `runewire decode --json` prints, or of JSON with only `name` and
/// `fields`. Lines that name another sender than `from` are passed over.
pub fn encode_lines(
    input: impl Read,
    from: Option<Side>,
    version: ClientVersion,
) -> impl Iterator<Item = io::Result<Result<Vec<u8>, Fault>>> {
    let encode_line = move |text: Result<String, String>| {
        // The parser's own message is not passed on, since it may quote a password.
        let line: Value = serde_json::from_str(&text.map_err(Fault::new)?)
            .map_err(|error| Fault::new(format!("column {}: expected JSON", error.column())))?;
        let sender = line["from"].as_str().and_then(side_named);
        if from.zip(sender).is_some_and(|(from, sender)| from != sender) {
            return Ok(None);
        }
        let name = line["name"].as_str();
        let name = name.ok_or_else(|| Fault::in_field("name", "expected the name of a packet"))?;
        encode(name, &line["fields"], from.or(sender), version).map(Some)
    };
    Lines::new(input).filter_map(move |line| {
        let encoded = |Line { number, text, .. }| {
            encode_line(text).map_err(|fault: Fault| fault.on_line(number)).transpose()
        };
        line.map(encoded).transpose()
    })
}

fn typed(packet: &Descriptor, fields: &Value, caps: Capabilities) -> Result<Vec<u8>, Fault> {
    let (arena, fields) = (Bump::new(), deflate::as_declared(packet, fields)?);
    let built = reflect::build(packet, &Node::root(&fields, &arena))?;
    let bytes = written_either(built, caps)?;
    let frame = Frame { from: packet.side(), bytes: &bytes, caps };
    let again = Description::as_declared(frame, Secrets::Revealed)?;
    match narrowed_text(&fields, again.fields(), "") {
        Some(field) => Err(Fault::in_field(&field, deflate::NOT_NARROW)),
        None => Ok(bytes),
    }
}

/// The path of a text that came back with `?` in place of a character.
fn narrowed_text(given: &Value, again: &Value, path: &str) -> Option<String> {
    match (given, again) {
        (Value::String(given), Value::String(again)) => {
            let mut pairs = given.chars().zip(again.chars());
            pairs.any(|(given, again)| !given.is_ascii() && again == '?').then(|| path.to_owned())
        }
        (Value::Array(given), _) => (given.iter().enumerate())
            .find_map(|(at, given)| narrowed_text(given, &again[at], &format!("{path}[{at}]"))),
        (Value::Object(given), _) => given
            .iter()
            .find_map(|(key, given)| narrowed_text(given, &again[key], &join(path, key))),
        _ => None,
    }
}
