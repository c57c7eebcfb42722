//! The zlib blocks of gumps and house designs, which core leaves to callers that can allocate.

use std::io::Read;

use encoding_rs::{UTF_16BE, WINDOWS_1252};
use flate2::Compression;
use flate2::bufread::{ZlibDecoder, ZlibEncoder};
use runewire_core::packet::gump::CompressedGump;
use runewire_core::packet::multi::HouseDesign;
use runewire_core::packet::{Opcode, Side};
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::frame::Frame;

/// The key under which a gump's blocks are kept as they came, since no two compressors agree.
pub(crate) const DEFLATED: &str = "deflated";

/// The most that a block may inflate to, whatever length its sender claims.
const MAX_GUMP_BLOCK: usize = 1 << 20;
const MAX_PLANE: usize = 0xFFF;

/// Puts what the zlib blocks of `frame` hold into its `fields`.
pub(crate) fn inflate_fields(frame: Frame<'_>, fields: &mut Value) -> Result<(), Fault> {
    let Frame { from: Side::Server, bytes, caps } = frame else { return Ok(()) };
    if let Ok(gump) = CompressedGump::try_parse(bytes, caps) {
        let (layout, lines) = layout_and_lines(&gump)?;
        fields[DEFLATED] = json!({ "layout": gump.layout, "lines": gump.lines });
        (fields["layout"], fields["lines"]) = (layout.into(), lines.into());
    } else if let Ok(house) = HouseDesign::try_parse(bytes, caps) {
        let mut offset = 18;
        for (index, plane) in house.planes.iter().enumerate() {
            let fault = |why| Fault::at(HouseDesign::OPCODE, "planes", offset, why);
            fields["planes"][index]["tiles"] = tiles(plane.zlib.0, plane.mode).map_err(fault)?;
            offset += 4 + plane.zlib.0.len();
        }
    }
    Ok(())
}

/// The layout of a compressed gump, and its lines of text.
pub fn layout_and_lines(gump: &CompressedGump<'_>) -> Result<(String, Vec<String>), Fault> {
    const OPCODE: Opcode = CompressedGump::OPCODE;
    const LAYOUT_AT: usize = 19;
    let zlib = gump.layout.zlib.0;
    // The layout's two lengths and its stream come first, then the count of lines.
    let lines_at = LAYOUT_AT + 8 + zlib.len() + 4;
    Ok((
        layout(zlib).map_err(|why| Fault::at(OPCODE, "layout", LAYOUT_AT, why))?,
        lines(gump.lines.zlib.0, gump.line_count as usize)
            .map_err(|why| Fault::at(OPCODE, "lines", lines_at, why))?,
    ))
}

pub(crate) fn layout(zlib: &[u8]) -> Result<String, String> {
    let bytes = inflate(zlib, MAX_GUMP_BLOCK)?;
    let text = bytes.split(|byte| *byte == 0).next().unwrap_or_default();
    Ok(WINDOWS_1252.decode_without_bom_handling(text).0.into_owned())
}

pub(crate) fn lines(zlib: &[u8], count: usize) -> Result<Vec<String>, String> {
    let bytes = inflate(zlib, MAX_GUMP_BLOCK)?;
    let mut rest = bytes.as_slice();
    let lines: Option<_> = (0..count).map(|_| take_line(&mut rest)).collect();
    lines.ok_or_else(|| "fewer lines than `line_count` says".to_owned())
}

fn take_line(bytes: &mut &[u8]) -> Option<String> {
    let (units, rest) = bytes.split_first_chunk()?;
    let (text, rest) = rest.split_at_checked(2 * usize::from(u16::from_be_bytes(*units)))?;
    *bytes = rest;
    Some(UTF_16BE.decode_without_bom_handling(text).0.into_owned())
}

/// Each mode gives a tile one coordinate fewer, and a grid's tiles have none.
pub(crate) fn axes(mode: u8) -> &'static [&'static str] {
    match mode {
        0 => &["x", "y", "z"],
        1 => &["x", "y"],
        _ => &[],
    }
}

pub(crate) fn tiles(zlib: &[u8], mode: u8) -> Result<Value, String> {
    let (bytes, axes) = (inflate(zlib, MAX_PLANE)?, axes(mode));
    let tiles = bytes.chunks_exact(2 + axes.len()).map(|bytes| {
        let mut tile = json!({ "graphic": u16::from_be_bytes([bytes[0], bytes[1]]) });
        axes.iter().zip(&bytes[2..]).for_each(|(axis, at)| tile[axis] = json!(*at as i8));
        tile
    });
    Ok(tiles.collect())
}

fn inflate(zlib: &[u8], limit: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    if !zlib.is_empty() {
        let read = ZlibDecoder::new(zlib).take(limit as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|why| format!("not zlib data: {why}"))?;
    }
    if bytes.len() > limit {
        return Err(format!("it inflates past the limit of {limit} bytes"));
    }
    Ok(bytes)
}

/// Nothing deflates to nothing, as servers have it.
pub(crate) fn deflate(plain: &[u8]) -> Vec<u8> {
    let mut zlib = Vec::new();
    if !plain.is_empty() {
        let read = ZlibEncoder::new(plain, Compression::default()).read_to_end(&mut zlib);
        read.expect("a slice can be read");
    }
    zlib
}
