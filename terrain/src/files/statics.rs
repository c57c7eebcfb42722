//! The fixed things on a facet, from `staidxN.mul` and `staticsN.mul`.

use bytes::Buf;
use runewire_core::wire::Graphic;
use rustc_hash::FxHashMap;

use super::folder::{File, INDEX_ENTRY};
use super::land::{Address, blocks};
use super::tiledata::TileData;
use crate::column::{Shape, Solid};
use crate::error::Fault;
use crate::{FacetSize, TerrainError};

const RECORD: usize = 7;
/// The client ignores the rest of a longer block.
const MOST_IN_A_BLOCK: usize = 1024;

/// The solid statics alone, sorted by cell within each block.
pub(super) struct Statics {
    blocks: Vec<Block>,
    solids: Vec<Static>,
}

#[derive(Clone, Copy, Default)]
struct Block {
    /// A bit for each cell that has a solid. Most have none, and so cost no further cache miss.
    occupied: u64,
    start: u32,
    end: u32,
}

struct Static {
    cell: u8,
    z: i8,
    shape: Shape,
}

impl Statics {
    pub(super) fn parse(
        index: &File,
        data: &File,
        size: FacetSize,
        tiles: &TileData,
    ) -> Result<Self, TerrainError> {
        let count = blocks(size);
        index.span(0, count * INDEX_ENTRY)?;
        if let Some(excess) = index.index().skip(count).position(|entry| entry.is_some()) {
            return Err(index.blame(Fault::BlockOffMap(count + excess)));
        }
        let mut statics = Self { blocks: vec![Block::default(); count], solids: Vec::new() };
        // Blocks may share their records. Any other overlap could fill memory from a small file.
        let mut parsed = FxHashMap::default();
        let mut unread = data.bytes.len();
        for (block, entry) in index.index().enumerate() {
            let Some((offset, length)) = entry else { continue };
            if let Some(&twin) = parsed.get(&(offset, length)) {
                statics.blocks[block] = statics.blocks[twin];
                continue;
            }
            if length % RECORD != 0 {
                return Err(index.blame(Fault::RaggedBlock { block, length }));
            }
            let records = data.bytes.get(offset..offset + length).ok_or_else(|| {
                data.blame(Fault::BlockPastEnd { index: index.path.display().to_string(), block })
            })?;
            unread = unread.checked_sub(length).ok_or_else(|| index.blame(Fault::BlocksOverlap))?;
            statics.add_block(block, records, tiles).map_err(|fault| data.blame(fault))?;
            parsed.insert((offset, length), block);
        }
        Ok(statics)
    }

    fn add_block(&mut self, block: usize, records: &[u8], tiles: &TileData) -> Result<(), Fault> {
        let start = self.solids.len();
        for mut record in records.chunks_exact(RECORD).take(MOST_IN_A_BLOCK) {
            let graphic = record.get_u16_le();
            let (x, y, z) = (record.get_u8(), record.get_u8(), record.get_i8());
            if matches!(graphic, 0 | u16::MAX) {
                continue;
            }
            if x >= 8 || y >= 8 {
                return Err(Fault::StaticOffBlock { block, x, y });
            }
            let Some(shape) = tiles.shape(Graphic(graphic)) else {
                return Err(Fault::UnknownGraphic { block, graphic });
            };
            if shape.is_solid() {
                self.solids.push(Static { cell: y * 8 + x, z, shape });
            }
        }
        self.solids[start..].sort_by_key(|solid| solid.cell);
        let occupied = self.solids[start..].iter().fold(0, |bits, solid| bits | 1 << solid.cell);
        self.blocks[block] = Block { occupied, start: start as u32, end: self.solids.len() as u32 };
        Ok(())
    }

    /// The solids on a tile of the map, in file order.
    pub(super) fn at(&self, Address { block, cell }: Address) -> impl Iterator<Item = Solid> {
        let Block { occupied, start, end } = self.blocks[block];
        let is_empty = occupied & 1 << cell == 0;
        let block = if is_empty { &[] } else { &self.solids[start as usize..end as usize] };
        // Searched from where it would be if all piles were equal, which spares cache misses.
        let piles_before = (occupied & !(u64::MAX << cell)).count_ones();
        let guess = (block.len() as u32 * piles_before / occupied.count_ones().max(1)) as usize;
        let too_far = block[..guess].iter().rev().take_while(|solid| solid.cell >= cell).count();
        block[guess - too_far..]
            .iter()
            .skip_while(move |solid| solid.cell < cell)
            .take_while(move |solid| solid.cell == cell)
            .map(|solid| Solid::placed(solid.shape, solid.z))
    }
}
