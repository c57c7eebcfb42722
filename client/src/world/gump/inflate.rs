//! The zlib blocks of a compressed gump. Each is `None` if it is damaged or too large.

use std::io::Read;

use encoding_rs::{UTF_16BE, WINDOWS_1252};
use flate2::bufread::ZlibDecoder;
use runewire_core::Capabilities;
use runewire_core::packet::gump::{CompressedGump, Deflated};
use runewire_core::wire::Reader;

/// The most that a block may inflate to, whatever length its sender claims.
const LARGEST_BLOCK: u64 = 1 << 20;
/// As many as the plain form of a gump can count.
const MOST_LINES: u32 = u16::MAX as u32;

pub(super) fn layout(gump: &CompressedGump<'_>) -> Option<String> {
    Some(WINDOWS_1252.decode_without_bom_handling(&inflate(gump.layout)?).0.into_owned())
}

pub(super) fn lines(gump: &CompressedGump<'_>) -> Option<Vec<String>> {
    let bytes = inflate(gump.lines).filter(|_| gump.line_count <= MOST_LINES)?;
    let mut reader = Reader::new(&bytes, Capabilities::NONE);
    let lines = (0..gump.line_count).map(|_| {
        let units = usize::from(reader.u16().ok()?);
        Some(UTF_16BE.decode_without_bom_handling(reader.bytes(2 * units).ok()?).0.into_owned())
    });
    lines.collect()
}

fn inflate(block: Deflated<'_>) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut stream = ZlibDecoder::new(block.zlib.0).take(LARGEST_BLOCK + 1);
    let is_read = block.zlib.0.is_empty() || stream.read_to_end(&mut bytes).is_ok();
    (is_read && stream.limit() > 0).then_some(bytes)
}
