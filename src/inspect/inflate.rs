//! Inflating gumps and house designs, which core leaves to callers that can allocate.

use std::io::Read;

use encoding_rs::{UTF_16BE, WINDOWS_1252};
use flate2::bufread::ZlibDecoder;
use runewire_core::packet::gump::CompressedGump;
use runewire_core::packet::multi::HouseDesign;
use runewire_core::packet::{Opcode, ServerPacket};
use serde_json::{Value, json};

use super::description::Fault;

/// The most that a block may inflate to, whatever length its sender claims.
const MAX_GUMP_BLOCK: usize = 1 << 20;
const MAX_PLANE: usize = 0xFFF;

/// Puts what the zlib blocks of `packet` hold into its `fields`.
pub(super) fn into_fields(packet: &ServerPacket<'_>, fields: &mut Value) -> Result<(), Fault> {
    match packet {
        ServerPacket::CompressedGump(gump) => gump_into(gump, fields),
        ServerPacket::HouseDesign(house) => house_into(house, fields),
        _ => Ok(()),
    }
}

fn gump_into(gump: &CompressedGump<'_>, fields: &mut Value) -> Result<(), Fault> {
    let (layout, lines) = layout_and_lines(gump)?;
    (fields["layout"], fields["lines"]) = (layout.into(), lines.into());
    Ok(())
}

pub(crate) fn layout_and_lines(gump: &CompressedGump<'_>) -> Result<(String, Vec<String>), Fault> {
    let layout = Block { opcode: CompressedGump::OPCODE, field: "layout", offset: 19 };
    let bytes = layout.inflate(gump.layout.zlib.0, MAX_GUMP_BLOCK)?;
    let text = bytes.split(|byte| *byte == 0).next().unwrap_or_default();
    let controls = WINDOWS_1252.decode_without_bom_handling(text).0.into_owned();

    // The layout's two lengths and its stream come first, then the count of lines.
    let offset = layout.offset + 8 + gump.layout.zlib.0.len() + 4;
    let block = Block { field: "lines", offset, ..layout };
    let bytes = block.inflate(gump.lines.zlib.0, MAX_GUMP_BLOCK)?;
    let mut rest = bytes.as_slice();
    let lines: Option<_> = (0..gump.line_count).map(|_| take_line(&mut rest)).collect();
    Ok((controls, lines.ok_or_else(|| block.fault("fewer lines than `line_count` says"))?))
}

fn take_line(bytes: &mut &[u8]) -> Option<String> {
    let (units, rest) = bytes.split_first_chunk()?;
    let (text, rest) = rest.split_at_checked(2 * usize::from(u16::from_be_bytes(*units)))?;
    *bytes = rest;
    Some(UTF_16BE.decode_without_bom_handling(text).0.into_owned())
}

fn house_into(house: &HouseDesign<'_>, fields: &mut Value) -> Result<(), Fault> {
    let mut block = Block { opcode: HouseDesign::OPCODE, field: "planes", offset: 18 };
    for (index, plane) in house.planes.iter().enumerate() {
        let bytes = block.inflate(plane.zlib.0, MAX_PLANE)?;
        // Each mode gives a tile one coordinate fewer, and a grid's tiles have none.
        let axes: &[&str] = match plane.mode {
            0 => &["x", "y", "z"],
            1 => &["x", "y"],
            _ => &[],
        };
        let tiles = bytes.chunks_exact(2 + axes.len()).map(|bytes| {
            let mut tile = json!({ "graphic": u16::from_be_bytes([bytes[0], bytes[1]]) });
            axes.iter().zip(&bytes[2..]).for_each(|(axis, at)| tile[axis] = json!(*at as i8));
            tile
        });
        fields["planes"][index]["tiles"] = tiles.collect();
        block.offset += 4 + plane.zlib.0.len();
    }
    Ok(())
}

/// Where in a packet a zlib block is.
struct Block {
    opcode: Opcode,
    field: &'static str,
    offset: usize,
}

impl Block {
    fn inflate(&self, zlib: &[u8], limit: usize) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        if !zlib.is_empty() {
            let read = ZlibDecoder::new(zlib).take(limit as u64 + 1).read_to_end(&mut bytes);
            read.map_err(|why| self.fault(&format!("not zlib data: {why}")))?;
        }
        if bytes.len() > limit {
            return Err(self.fault(&format!("it inflates past the limit of {limit} bytes")));
        }
        Ok(bytes)
    }

    fn fault(&self, why: &str) -> Fault {
        Fault::new(self.opcode, self.field, self.offset, why)
    }
}
