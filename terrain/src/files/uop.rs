//! The table of contents of a UOP archive, which knows its entries by a hash of their names.

use std::collections::HashMap;

use bytes::Buf;

use super::folder::File;
use super::lookup3::lookup3;
use crate::error::{Fault, TerrainError};

pub(super) const MAGIC: &[u8] = b"MYP\0";
const FIRST_TABLE_POINTER: usize = 12;
const TABLE_HEADER: usize = 12;
const SLOT: usize = 34;

pub(super) struct Archive(HashMap<u64, Entry>);

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) start: usize,
    pub(super) length: usize,
    pub(super) compressed: bool,
}

impl Archive {
    pub(super) fn parse(file: &File<'_>) -> Result<Self, TerrainError> {
        if file.span(0, MAGIC.len())? != MAGIC {
            return Err(file.blame(Fault::NotUop));
        }
        let mut entries = HashMap::new();
        let mut table = offset(&mut file.span(FIRST_TABLE_POINTER, 8)?);
        // Honest tables do not overlap, so together they are smaller than the file.
        let mut unread = file.bytes.len();
        while table != 0 {
            let mut header = file.span(table, TABLE_HEADER)?;
            let length = (header.get_u32_le() as usize).saturating_mul(SLOT);
            let slots = file.span(table + TABLE_HEADER, length)?;
            unread = (unread.checked_sub(TABLE_HEADER + length))
                .ok_or_else(|| file.blame(Fault::TablesLoop))?;
            entries.extend(slots.chunks_exact(SLOT).filter_map(parse_slot));
            table = offset(&mut header);
        }
        Ok(Self(entries))
    }

    pub(super) fn entry(&self, name: &str) -> Option<Entry> {
        self.0.get(&lookup3(name.as_bytes())).copied()
    }
}

fn parse_slot(mut slot: &[u8]) -> Option<(u64, Entry)> {
    let header_start = Some(offset(&mut slot)).filter(|&start| start != 0)?;
    let start = header_start.saturating_add(slot.get_u32_le() as usize);
    let length = slot.get_u32_le() as usize;
    let _plain_length = slot.get_u32_le();
    let name_hash = slot.get_u64_le();
    let _checksum = slot.get_u32_le();
    Some((name_hash, Entry { start, length, compressed: slot.get_u16_le() != 0 }))
}

fn offset(bytes: &mut &[u8]) -> usize {
    bytes.get_u64_le().try_into().unwrap_or(usize::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_hash_to_known_values() {
        assert_eq!(lookup3(b""), 0xDEAD_BEEF_DEAD_BEEF);
        assert_eq!(lookup3(b"Four score and seven years ago"), 0xCE72_26E6_1777_0551);
        assert_eq!(lookup3(b"build/map4legacymul/00000000.dat"), 0xDEA3_9C86_55BA_717C);
    }
}
