//! Builds a map in code and writes it as a client's files. It needs nothing but `std`, so any
//! test or benchmark can include it by `#[path]`.

#![allow(dead_code, reason = "each includer uses a part")]

use std::fs;
use std::path::Path;

/// An entry in the made-up tile data.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tile {
    pub(crate) graphic: u16,
    pub(crate) name: &'static str,
    pub(crate) flags: u32,
    pub(crate) height: u8,
    pub(crate) weight: u8,
    pub(crate) layer: u8,
}

impl Tile {
    const fn fixed(graphic: u16, name: &'static str, flags: u32, height: u8) -> Self {
        Self { graphic, name, flags, height, weight: 255, layer: 0 }
    }
}

const IMPASSABLE: u32 = 0x40;
const WET: u32 = 0x80;
const SURFACE: u32 = 0x200;
const BRIDGE: u32 = 0x400;

pub(crate) const WALL: Tile = Tile::fixed(0x10, "wall", IMPASSABLE, 20);
/// A player stands 2 above its base, and can go on to a stair or floor 5 above its base.
pub(crate) const STAIR: Tile = Tile::fixed(0x11, "stair", SURFACE | BRIDGE, 5);
pub(crate) const FLOOR: Tile = Tile::fixed(0x12, "floor", SURFACE, 0);
pub(crate) const TABLE: Tile = Tile::fixed(0x13, "table", SURFACE | IMPASSABLE, 6);
pub(crate) const DOOR: Tile = Tile::fixed(0x14, "door", IMPASSABLE | 0x2000_0000, 20);
pub(crate) const FIELD: Tile = Tile::fixed(0x3946, "energy field", IMPASSABLE, 20);
pub(crate) const BARREL: Tile = Tile { weight: 25, ..Tile::fixed(0x15, "barrel", IMPASSABLE, 5) };
pub(crate) const LOAF: Tile = Tile { weight: 1, ..Tile::fixed(0x16, "loa%ves/f%", 0x800, 1) };
pub(crate) const HAT: Tile = Tile { weight: 2, layer: 6, ..Tile::fixed(0x17, "hat", 0x40_0000, 1) };
pub(crate) const LAMP: Tile = Tile { layer: 29, ..Tile::fixed(0x18, "lamp", 0x80_0000, 3) };
pub(crate) const CRATE: Tile = Tile::fixed(0x19, "crate", IMPASSABLE | 0x20_0000, 3);
const TILES: [Tile; 11] = [WALL, STAIR, FLOOR, TABLE, DOOR, FIELD, BARREL, LOAF, HAT, LAMP, CRATE];

// Land ids. All have texture 0.
pub(crate) const GRASS: u16 = 0;
pub(crate) const WATER: u16 = 1;
pub(crate) const CAVE_MOUTH: u16 = 2;

pub(crate) const BLOCK: usize = 196;

/// One facet: grass at z 0 until told otherwise.
pub(crate) struct TestMap {
    facet: u8,
    blocks_high: usize,
    land: Vec<u8>,
    statics: Vec<Vec<u8>>,
}

impl TestMap {
    /// A facet at its standard size. Facet 4 is the smallest.
    pub(crate) fn flat(facet: u8) -> Self {
        let widths = [7168, 7168, 2304, 2560, 1448, 1280];
        let heights = [4096, 4096, 1600, 2048, 1448, 4096];
        Self::sized(facet, widths[usize::from(facet)], heights[usize::from(facet)])
    }

    pub(crate) fn sized(facet: u8, width: usize, height: usize) -> Self {
        let (blocks, blocks_high) = (width * height / 64, height / 8);
        Self { facet, blocks_high, land: vec![0; blocks * BLOCK], statics: vec![vec![]; blocks] }
    }

    /// Adds a static.
    pub(crate) fn put(&mut self, tile: Tile, x: u16, y: u16, z: i8) -> &mut Self {
        let (block, [low, high]) = (self.block(x, y), tile.graphic.to_le_bytes());
        self.statics[block].extend([low, high, x as u8 % 8, y as u8 % 8, z as u8, 0, 0]);
        self
    }

    /// Sets a tile's land id and the height of its north-west corner.
    pub(crate) fn land(&mut self, id: u16, x: u16, y: u16, z: i8) -> &mut Self {
        let start = self.block(x, y) * BLOCK + 4 + usize::from(y % 8 * 8 + x % 8) * 3;
        let [low, high] = id.to_le_bytes();
        self.land[start..start + 3].copy_from_slice(&[low, high, z as u8]);
        self
    }

    /// Writes `mapN.mul`, `staidxN.mul`, `staticsN.mul` and `tiledata.mul` into `dir`.
    pub(crate) fn write(&self, dir: &Path) {
        // ClassicUO skips a block at offset 0.
        let (mut index, mut statics) = (Vec::new(), vec![0; 7]);
        for records in &self.statics {
            let offset = if records.is_empty() { -1 } else { statics.len() as i32 };
            index.extend([offset, records.len() as i32, 0].map(i32::to_le_bytes).as_flattened());
            statics.extend(records);
        }
        for (stem, bytes) in [("map", &self.land), ("staidx", &index), ("statics", &statics)] {
            fs::write(dir.join(format!("{stem}{}.mul", self.facet)), bytes).unwrap();
        }
        fs::write(dir.join("tiledata.mul"), tiledata(8, 0x1_0000)).unwrap();
    }

    fn block(&self, x: u16, y: u16) -> usize {
        usize::from(x / 8) * self.blocks_high + usize::from(y / 8)
    }
}

/// The tiles above, in the layout with this many bytes of flags and this many items.
pub(crate) fn tiledata(flag_bytes: usize, items: usize) -> Vec<u8> {
    let table = |count: usize, record: usize| vec![0; count / 32 * 4 + count * record];
    let start = |id: u16, record: usize| (usize::from(id) / 32 + 1) * 4 + usize::from(id) * record;
    let (land_record, item_record) = (flag_bytes + 22, flag_bytes + 33);
    let (mut land, mut items) = (table(0x4000, land_record), table(items, item_record));
    land[start(WATER, land_record)] = (IMPASSABLE | WET) as u8;
    for tile in TILES {
        let (flags, rest) = items[start(tile.graphic, item_record)..].split_at_mut(flag_bytes);
        flags[..4].copy_from_slice(&tile.flags.to_le_bytes());
        (rest[0], rest[1], rest[12]) = (tile.weight, tile.layer, tile.height);
        rest[13..][..tile.name.len()].copy_from_slice(tile.name.as_bytes());
    }
    [land, items].concat()
}

/// The record of a static at z 0 of a block's tile.
pub(crate) fn record(tile: Tile, x: u8, y: u8) -> [u8; 7] {
    let [low, high] = tile.graphic.to_le_bytes();
    [low, high, x, y, 0, 0, 0]
}

pub(crate) fn words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// A `verdata.mul` whose patches are each a file's number, a block's number and its new bytes.
pub(crate) fn verdata(patches: &[(u32, u32, &[u8])]) -> Vec<u8> {
    let (mut table, mut data) = (words(&[patches.len() as u32]), Vec::new());
    for &(file, block, bytes) in patches {
        let offset = 4 + 20 * patches.len() + data.len();
        table.extend(words(&[file, block, offset as u32, bytes.len() as u32, 0]));
        data.extend(bytes);
    }
    [table, data].concat()
}

/// A block of `mapN.mul` that is all one kind of land, at z 0.
pub(crate) fn block_of(id: u16) -> Vec<u8> {
    let [low, high] = id.to_le_bytes();
    [vec![0; 4], [low, high, 0].repeat(64)].concat()
}
