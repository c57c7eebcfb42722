//! A facet's land: blocks of 8 by 8 cells, from `mapN.mul` or `mapNLegacyMUL.uop`.

use runewire_core::wire::Facet;

use super::folder::File;
use super::uop::Archive;
use crate::error::Fault;
use crate::{FacetSize, TerrainError};

const BLOCK_HEADER: usize = 4;
const CELL: usize = 3;
const BLOCK: usize = BLOCK_HEADER + 64 * CELL;
/// An archive holds the map in parts of this many blocks.
const PART_BLOCKS: usize = 4096;
const PART: usize = PART_BLOCKS * BLOCK;
/// The first two facets were this wide until they grew in 2005.
const OLD_WIDTH: u16 = 6144;

/// The file as it was read, so that neither form is copied.
pub(super) struct Land {
    pub(super) size: FacetSize,
    bytes: Vec<u8>,
    part_starts: Vec<usize>,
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
    pub(super) fn from_mul(file: File, size: FacetSize) -> Result<Self, TerrainError> {
        let found = file.bytes.len();
        // A map unpacked from an archive keeps the archive's spare last block.
        let fits = |size| [blocks(size) * BLOCK, (blocks(size) + 1) * BLOCK].contains(&found);
        let size = Some(narrowed(size)).filter(|&old| fits(old)).unwrap_or(size);
        let needed = file.span(0, blocks(size) * BLOCK)?.len();
        if !fits(size) {
            return Err(file.blame(Fault::TooLong { found, needed }));
        }
        Ok(Self { size, bytes: file.bytes, part_starts: (0..needed).step_by(PART).collect() })
    }

    pub(super) fn from_uop(
        file: File,
        facet: Facet,
        size: FacetSize,
    ) -> Result<Self, TerrainError> {
        let archive = Archive::parse(&file)?;
        let entry = |part| archive.entry(&format!("build/map{}legacymul/{part:08}.dat", facet.0));
        let parts = |size| blocks(size).div_ceil(PART_BLOCKS);
        // The part just after a narrow map proves nothing: it may hold only the spare block.
        let is_wide = (parts(narrowed(size)) + 1..parts(size)).any(|part| entry(part).is_some());
        let size = if is_wide { size } else { narrowed(size) };
        let start_of = |part| {
            let entry = entry(part).ok_or_else(|| file.blame(Fault::PartMissing(part)))?;
            let (found, needed) = (entry.length, PART.min(blocks(size) * BLOCK - part * PART));
            if entry.compressed {
                return Err(file.blame(Fault::PartCompressed(part)));
            }
            if found < needed {
                return Err(file.blame(Fault::PartShort { part, found, needed }));
            }
            file.span(entry.start, found).map(|_| entry.start)
        };
        let part_starts = (0..parts(size)).map(start_of).collect::<Result<_, _>>()?;
        Ok(Self { size, bytes: file.bytes, part_starts })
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
        let block_start = self.part_starts[block / PART_BLOCKS] + block % PART_BLOCKS * BLOCK;
        let start = block_start + BLOCK_HEADER + usize::from(cell) * CELL;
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
