//! Putting inflated gumps and house designs back into zlib blocks.
//!
//! A block that came with the fields is kept for as long as it still inflates to what they say.

use std::borrow::Cow;

use bumpalo::Bump;
use encoding_rs::WINDOWS_1252;
use runewire_core::packet::Descriptor;
use runewire_core::packet::gump::CompressedGump;
use runewire_core::packet::multi::HouseDesign;
use runewire_core::packet::reflect::Value as _;
use serde_json::{Value, json};

use super::node::Node;
use crate::fault::Fault;
use crate::zlib::{self, DEFLATED};

pub(super) const NOT_NARROW: &str = "it has a character that Windows-1252 lacks";

/// `fields` as the packet's struct has them.
pub(super) fn as_declared<'v>(
    packet: &Descriptor,
    fields: &'v Value,
) -> Result<Cow<'v, Value>, Fault> {
    let arena = Bump::new();
    let root = Node::root(fields, &arena);
    if packet == CompressedGump::DESCRIPTOR && fields.is_object() {
        gump(&root, fields.clone()).map(Cow::Owned)
    } else if packet == HouseDesign::DESCRIPTOR && fields.is_object() {
        house(&root, fields.clone()).map(Cow::Owned)
    } else {
        Ok(Cow::Borrowed(fields))
    }
}

fn gump(root: &Node<'_>, mut fields: Value) -> Result<Value, Fault> {
    let kept = fields.as_object_mut().and_then(|it| it.remove(DEFLATED)).unwrap_or_default();
    let [layout, lines] = ["layout", "lines"].map(|name| root.member(name, ""));

    let text = layout.text()?;
    let (narrow, _, is_lossy) = WINDOWS_1252.encode(text);
    if is_lossy {
        return Err(layout.fault(NOT_NARROW));
    }
    fields["layout"] = match zlib_of(&kept["layout"]).map(|zlib| zlib::layout(&zlib)) {
        Some(Ok(was)) if was == text => kept["layout"].clone(),
        _ => block(&[&narrow[..], &[0]].concat()),
    };

    let (mut texts, mut wide) = (Vec::new(), Vec::new());
    for line in lines.elements()? {
        let text = line.text()?;
        let units = u16::try_from(text.encode_utf16().count());
        let units = units.map_err(|_| line.fault("too long for the wire"))?;
        wide.extend([units].into_iter().chain(text.encode_utf16()).flat_map(u16::to_be_bytes));
        texts.push(text);
    }
    fields["lines"] = match zlib_of(&kept["lines"]).map(|zlib| zlib::lines(&zlib, texts.len())) {
        Some(Ok(were)) if were == texts => kept["lines"].clone(),
        _ => block(&wide),
    };
    fields["line_count"] = texts.len().into();
    Ok(fields)
}

fn house(root: &Node<'_>, mut fields: Value) -> Result<Value, Fault> {
    for (index, plane) in root.member("planes", "").elements()?.enumerate() {
        let declared = &mut fields["planes"][index];
        let Some(tiles) = declared.as_object_mut().and_then(|it| it.remove("tiles")) else {
            continue;
        };
        let mode = plane.member("mode", "").number(0..=15)? as u8;
        if zlib_of(declared).is_some_and(|zlib| zlib::tiles(&zlib, mode) == Ok(tiles)) {
            continue;
        }
        let mut plain = Vec::new();
        for tile in plane.member("tiles", "").elements()? {
            plain.extend((tile.member("graphic", "").number(0..=0xFFFF)? as u16).to_be_bytes());
            for axis in zlib::axes(mode) {
                plain.push(tile.member(axis, "").number(-128..=127)? as u8);
            }
        }
        let block = block(&plain);
        ["plain_length", "zlib"].into_iter().for_each(|key| declared[key] = block[key].clone());
    }
    Ok(fields)
}

fn zlib_of(block: &Value) -> Option<Vec<u8>> {
    hex::decode(block["zlib"].as_str()?).ok()
}

fn block(plain: &[u8]) -> Value {
    json!({ "plain_length": plain.len(), "zlib": hex::encode(zlib::deflate(plain)) })
}
