//! A gump as a packet, compressed for the clients that can take that.

use std::io::Read;

use flate2::Compression;
use flate2::bufread::ZlibEncoder;
use runewire_core::packet::gump::{self, CompressedGump, Deflated, GumpId};
use runewire_core::packet::{Packet, ServerPacket};
use runewire_core::wire::{Bytes, Serial, Text};
use runewire_core::{Capabilities, Capability};

use super::Gump;

/// A gump is over the `gump_bytes` limit, or does not fit one packet. It was not sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("That window is too large to show.")]
#[non_exhaustive]
pub struct TooLarge;

impl Gump {
    pub(crate) fn pack(
        &self,
        serial: Serial,
        gump: GumpId,
        caps: Capabilities,
        limit: u32,
        send: impl FnOnce(ServerPacket<'_>),
    ) -> Result<(), TooLarge> {
        let (layout, table) = ([self.layout.as_bytes(), &[0]].concat(), self.text_table()?);
        if layout.len() + table.len() > limit as usize {
            return Err(TooLarge);
        }
        let send = |packet: ServerPacket<'_>| {
            packet.length(caps).map(|_| send(packet)).map_err(|_| TooLarge)
        };
        let (x, y) = (self.x, self.y);
        if !caps.has(Capability::COMPRESSED_GUMPS) {
            let lines: Vec<_> = self.lines.iter().map(|line| Text::new(line)).collect();
            let layout = self.layout.as_str().into();
            return send(gump::Gump { serial, gump, x, y, layout, lines: lines[..].into() }.into());
        }
        let (packed_layout, packed_table) = (deflate(&layout)?, deflate(&table)?);
        let layout = Deflated { plain_length: layout.len() as u32, zlib: Bytes(&packed_layout) };
        let lines = Deflated { plain_length: table.len() as u32, zlib: Bytes(&packed_table) };
        send(
            CompressedGump {
                serial,
                gump,
                x,
                y,
                layout,
                line_count: self.lines.len() as u32,
                lines,
            }
            .into(),
        )
    }

    fn text_table(&self) -> Result<Vec<u8>, TooLarge> {
        let mut table = Vec::new();
        for line in &self.lines {
            let units = u16::try_from(line.encode_utf16().count()).map_err(|_| TooLarge)?;
            table.extend([units].into_iter().chain(line.encode_utf16()).flat_map(u16::to_be_bytes));
        }
        Ok(table)
    }
}

/// Nothing stays nothing, which is how a gump with no text is sent.
fn deflate(plain: &[u8]) -> Result<Vec<u8>, TooLarge> {
    let mut packed = Vec::new();
    if !plain.is_empty() {
        ZlibEncoder::new(plain, Compression::default())
            .read_to_end(&mut packed)
            .map_err(|_| TooLarge)?;
    }
    Ok(packed)
}
