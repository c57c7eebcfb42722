//! A facet's land: blocks of 8 by 8 cells, from `mapN.mul` or `mapNLegacyMUL.uop`.

use runewire_core::wire::Facet;

use super::folder::File;
use super::uop::Archive;
use crate::error::TerrainError;
use crate::terrain::FacetSize;
use crate::warning::Oddity;

const BLOCK_HEADER: usize = 4;
const CELL: usize = 3;
pub(super) const BLOCK: usize = BLOCK_HEADER + 64 * CELL;
/// An archive holds the map in parts of this many blocks.
const PART_BLOCKS: usize = 4096;
const PART: usize = PART_BLOCKS * BLOCK;
/// The first two facets were this wide until they grew in 2005.
const OLD_WIDTH: u16 = 6144;

/// The blocks as `mapN.mul` has them.
pub(super) struct Land {
    pub(super) size: FacetSize,
    bytes: Vec<u8>,
}

pub(super) struct Cell {
    pub(super) id: u16,
    /// The height of the north-west corner.
    pub(super) z: i8,
}

/// Where the files keep a tile.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub(super) block: usize,
    pub(super) cell: u8,
}

impl Land {
    pub(super) fn from_mul(file: File<'_>, size: FacetSize) -> Self {
        // A map unpacked from an archive keeps the archive's spare last block.
        let is_narrow =
            matches!((file.bytes.len() / BLOCK).checked_sub(blocks(narrowed(size))), Some(0 | 1));
        let size = if is_narrow { narrowed(size) } else { size };
        let needed = blocks(size) * BLOCK;
        if file.bytes.len() != needed + BLOCK {
            file.expect_length(needed);
        }
        let mut bytes = file.bytes;
        bytes.resize(needed, 0);
        Self { size, bytes }
    }

    /// ClassicUO reads on from where a part starts, whatever the archive says of it, and takes a
    /// missing part to start at 0. Players walk on the garbage that results, so it is kept.
    pub(super) fn from_uop(
        file: &File<'_>,
        facet: Facet,
        size: FacetSize,
    ) -> Result<Self, TerrainError> {
        let archive = Archive::parse(file)?;
        let entry = |part| archive.entry(&format!("build/map{}legacymul/{part:08}.dat", facet.0));
        let parts = |size| blocks(size).div_ceil(PART_BLOCKS);
        // The part just after a narrow map proves nothing: it may hold only the spare block.
        let is_wide = (parts(narrowed(size)) + 1..parts(size)).any(|part| entry(part).is_some());
        let size = if is_wide { size } else { narrowed(size) };
        let mut bytes = vec![0; blocks(size) * BLOCK];
        for (part, into) in bytes.chunks_mut(PART).enumerate() {
            let entry = entry(part);
            match entry {
                None => file.warn(Oddity::PartMissing(part)),
                Some(entry) if entry.compressed => file.warn(Oddity::PartCompressed(part)),
                Some(entry) if entry.length < into.len() => file.warn(Oddity::PartShort(part)),
                Some(_) => {}
            }
            file.copy_into(entry.map_or(0, |entry| entry.start), into);
        }
        Ok(Self { size, bytes })
    }

    /// Replaces a block of the map with the one at `start` in `file`.
    pub(super) fn patch(&mut self, block: usize, file: &File<'_>, start: usize) {
        file.copy_into(start, &mut self.bytes[block * BLOCK..][..BLOCK]);
    }

    pub(super) fn locate(&self, x: u16, y: u16) -> Address {
        let block = usize::from(x / 8) * usize::from(self.size.height / 8) + usize::from(y / 8);
        Address { block, cell: (y % 8 * 8 + x % 8) as u8 }
    }

    /// `None` off the map.
    pub(super) fn cell(&self, x: u16, y: u16) -> Option<Cell> {
        if x >= self.size.width || y >= self.size.height {
            return None;
        }
        let Address { block, cell } = self.locate(x, y);
        let start = block * BLOCK + BLOCK_HEADER + usize::from(cell) * CELL;
        let &[low, high, z] = self.bytes[start..].first_chunk()?;
        Some(Cell { id: u16::from_le_bytes([low, high]), z: z.cast_signed() })
    }
}

pub(super) fn blocks(size: FacetSize) -> usize {
    usize::from(size.width / 8) * usize::from(size.height / 8)
}

fn narrowed(size: FacetSize) -> FacetSize {
    FacetSize { width: size.width.min(OLD_WIDTH), ..size }
}
