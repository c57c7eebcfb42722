//! Packs a map as a UOP archive.

#[path = "../../src/files/lookup3.rs"]
mod lookup3;

use crate::map::BLOCK;

/// Where [`packed`] puts the first table.
pub(crate) const TABLE_START: usize = 28;

/// An archive with a table before each part, last part first.
pub(crate) fn packed(facet: u8, map: &[u8]) -> Vec<u8> {
    let mut out = [&b"MYP\0"[..], &[0; 8], &(TABLE_START as u64).to_le_bytes(), &[0; 8]].concat();
    for (part, payload) in map.chunks(4096 * BLOCK).enumerate().rev() {
        let (start, length) = (out.len() as u64 + 12 + 34, payload.len() as u32);
        let next = if part == 0 { 0 } else { start + 3 + u64::from(length) };
        let name = format!("build/map{facet}legacymul/{part:08}.dat");
        out.extend(1u32.to_le_bytes());
        out.extend([next, start].map(u64::to_le_bytes).as_flattened());
        out.extend([3, length, length].map(u32::to_le_bytes).as_flattened());
        out.extend(lookup3::lookup3(name.as_bytes()).to_le_bytes());
        out.extend([0; 4 + 2 + 3]);
        out.extend(payload);
    }
    out
}
