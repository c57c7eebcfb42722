//! The fixed things on a facet, from `staidxN.mul` and `staticsN.mul`.

use bytes::Buf;
use runewire_core::wire::Graphic;
use rustc_hash::FxHashMap;

use super::folder::{File, INDEX_ENTRY};
use super::land::Address;
use super::tiledata::TileData;
use crate::column::{Shape, Solid};
use crate::error::{Fault, TerrainError};
use crate::warning::Oddity;

const RECORD: usize = 7;
/// The client ignores the rest of a longer block.
const MOST_IN_A_BLOCK: usize = 1024;
/// A record's last two bytes are its hue.
const RECORD_WITHOUT_HUE: usize = 5;
/// Blocks that overlap could fill memory from a small file, so they may add only so many statics.
const MOST_REPEATED: usize = 1 << 22;

/// Where the statics of a block are.
#[derive(Clone, Copy)]
pub(super) struct Records<'a> {
    /// The file that gives the offset and length.
    pub(super) index: &'a File<'a>,
    pub(super) data: &'a File<'a>,
    pub(super) offset: usize,
    pub(super) length: usize,
}

impl<'a> Records<'a> {
    /// What each entry of an index points to.
    pub(super) fn listed(
        index: &'a File<'a>,
        data: &'a File<'a>,
    ) -> impl Iterator<Item = Option<Self>> {
        let at = move |(offset, length)| Self { index, data, offset, length };
        index.index().map(move |entry| entry.map(at))
    }

    /// As much of them as the client reads.
    fn bytes(self, block: usize) -> &'a [u8] {
        let Self { index, data, offset, length } = self;
        if length % RECORD != 0 {
            index.warn(Oddity::RaggedBlock { block, length });
        }
        if length / RECORD > MOST_IN_A_BLOCK {
            index.warn(Oddity::CrowdedBlock(block));
        }
        let length = (length / RECORD).min(MOST_IN_A_BLOCK) * RECORD;
        let bytes = data.up_to(offset, length);
        if bytes.len() < length {
            data.warn(Oddity::BlockPastEnd(block));
        }
        bytes
    }
}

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
    /// `patches` replace whole blocks, of which the map has `count`.
    pub(super) fn parse<'a>(
        (index, data): (&'a File<'a>, &'a File<'a>),
        patches: &FxHashMap<usize, Option<Records<'a>>>,
        count: usize,
        tiles: &TileData,
    ) -> Result<Self, TerrainError> {
        if index.bytes.len() < count * INDEX_ENTRY {
            index.expect_length(count * INDEX_ENTRY);
        } else if let Some(excess) = index.index().skip(count).position(|entry| entry.is_some()) {
            index.warn(Oddity::BlockOffMap(count + excess));
        }
        let mut statics = Self { blocks: vec![Block::default(); count], solids: Vec::new() };
        // Blocks often share their records.
        let mut parsed = FxHashMap::default();
        let mut listed = Records::listed(index, data);
        for block in 0..count {
            let unpatched = listed.next().flatten();
            let Some(records) = patches.get(&block).copied().unwrap_or(unpatched) else { continue };
            let key = (std::ptr::from_ref(records.data), records.offset, records.length);
            statics.blocks[block] =
                *parsed.entry(key).or_insert_with(|| statics.add(block, records, tiles));
            if statics.solids.len() > data.bytes.len() / RECORD + MOST_REPEATED {
                return Err(records.index.blame(Fault::BlocksOverlap(MOST_REPEATED)));
            }
        }
        Ok(statics)
    }

    fn add(&mut self, block: usize, records: Records<'_>, tiles: &TileData) -> Block {
        let start = self.solids.len();
        let chunks = records.bytes(block).chunks(RECORD);
        for mut record in chunks.filter(|record| record.len() >= RECORD_WITHOUT_HUE) {
            let graphic = record.get_u16_le();
            let (x, y, z) = (record.get_u8(), record.get_u8(), record.get_i8());
            if matches!(graphic, 0 | u16::MAX) {
                continue;
            }
            match tiles.shape(Graphic(graphic)) {
                _ if x >= 8 || y >= 8 => records.data.warn(Oddity::StaticOffBlock { block, x, y }),
                None => records.data.warn(Oddity::UnknownGraphic { block, graphic }),
                Some(shape) if !shape.is_solid() => {}
                Some(_) if records.offset == 0 => records.data.warn(Oddity::BlockAtStart(block)),
                Some(shape) => self.solids.push(Static { cell: y * 8 + x, z, shape }),
            }
        }
        self.solids[start..].sort_by_key(|solid| solid.cell);
        let occupied = self.solids[start..].iter().fold(0, |bits, solid| bits | 1 << solid.cell);
        Block { occupied, start: start as u32, end: self.solids.len() as u32 }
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
