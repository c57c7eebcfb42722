//! Inflating a compressed gump, which core leaves to callers that can allocate.

use std::io::Read;

use encoding_rs::{UTF_16BE, WINDOWS_1252};
use flate2::bufread::ZlibDecoder;
use runewire_core::packet::gump::{CompressedGump, Deflated};

use super::description::Fault;

/// The most that one block may inflate to, whatever length its sender claims.
const MAX_INFLATED: usize = 1 << 20;

/// Where the layout's block begins.
const LAYOUT_OFFSET: usize = 19;

/// The two lengths before each zlib stream, and the count between the blocks.
const BLOCK_HEADER: usize = 8;
const LINE_COUNT: usize = 4;

pub(super) fn layout(gump: &CompressedGump<'_>) -> Result<String, Fault> {
    let bytes = inflate(gump.layout, "layout", LAYOUT_OFFSET)?;
    let text = bytes.split(|byte| *byte == 0).next().unwrap_or_default();
    Ok(WINDOWS_1252.decode_without_bom_handling(text).0.into_owned())
}

pub(super) fn lines(gump: &CompressedGump<'_>) -> Result<Vec<String>, Fault> {
    let offset = LAYOUT_OFFSET + BLOCK_HEADER + gump.layout.zlib.0.len() + LINE_COUNT;
    let bytes = inflate(gump.lines, "lines", offset)?;
    let mut rest = bytes.as_slice();
    let lines: Option<_> = (0..gump.line_count).map(|_| take_line(&mut rest)).collect();
    let why = "it holds fewer lines than `line_count` says";
    lines.ok_or_else(|| Fault::new(CompressedGump::OPCODE, "lines", offset, why))
}

fn take_line(bytes: &mut &[u8]) -> Option<String> {
    let (units, rest) = bytes.split_first_chunk()?;
    let (text, rest) = rest.split_at_checked(2 * usize::from(u16::from_be_bytes(*units)))?;
    *bytes = rest;
    Some(UTF_16BE.decode_without_bom_handling(text).0.into_owned())
}

fn inflate(block: Deflated<'_>, field: &'static str, offset: usize) -> Result<Vec<u8>, Fault> {
    let fault = |why: String| Fault::new(CompressedGump::OPCODE, field, offset, why);
    let mut bytes = Vec::new();
    if !block.zlib.0.is_empty() {
        let mut capped = ZlibDecoder::new(block.zlib.0).take(MAX_INFLATED as u64 + 1);
        capped.read_to_end(&mut bytes).map_err(|why| fault(format!("not zlib data: {why}")))?;
    }
    if bytes.len() > MAX_INFLATED {
        return Err(fault(format!("it inflates past the limit of {MAX_INFLATED} bytes")));
    }
    Ok(bytes)
}
