//! What each land id and item graphic is, from `tiledata.mul`.

use bytes::Buf;
use runewire_core::wire::{Graphic, Layer};

use super::folder::File;
use crate::column::Shape;
use crate::error::Fault;
use crate::{TerrainError, TileInfo};

const BACKGROUND: u64 = 0x1;
const IMPASSABLE: u64 = 0x40;
const WET: u64 = 0x80;
const SURFACE: u64 = 0x200;
const BRIDGE: u64 = 0x400;
const STACKS: u64 = 0x800;
const INTERNAL: u64 = 0x1_0000;
const CONTAINER: u64 = 0x20_0000;
const WEARABLE: u64 = 0x40_0000;
const DOOR: u64 = 0x2000_0000;
const MOVES_WITH_MULTI: u64 = 1 << 40;

const LAND_IDS: usize = 0x4000;
const NAME: usize = 20;
const TOO_HEAVY: u8 = 255;
pub(super) const SMALLEST: usize = Layout { flags: 4, items: 0x4000 }.length();

pub(super) struct TileData {
    land: Vec<LandKind>,
    items: Vec<ItemKind>,
}

#[derive(Clone, Copy)]
pub(super) struct LandKind {
    /// No land at all, as in the mouth of a cave.
    pub(super) void: bool,
    pub(super) impassable: bool,
    /// It lies flat at its own height, whatever its neighbours do.
    pub(super) level: bool,
    texture: u16,
}

struct ItemKind {
    flags: u64,
    weight: u8,
    layer: u8,
    height: u8,
    name: [u8; NAME],
}

impl TileData {
    pub(super) fn parse(file: &File) -> Result<Self, TerrainError> {
        let length = file.bytes.len();
        let layout = Layout::of(length).ok_or_else(|| file.blame(Fault::UnknownLayout(length)))?;
        let (land, items) = file.bytes.split_at(table_length(LAND_IDS, layout.land_record()));
        let land = records(land, layout.land_record()).enumerate().map(|(id, mut record)| {
            let (flags, texture) = (record.get_uint_le(layout.flags), record.get_u16_le());
            LandKind {
                void: matches!(id, 2 | 0x1AE..=0x1B5 | 0x1DB),
                impassable: flags & IMPASSABLE != 0,
                level: flags & WET != 0 && texture == 0,
                texture,
            }
        });
        let items = records(items, layout.item_record()).map(|mut record| {
            let flags = record.get_uint_le(layout.flags);
            let (weight, layer) = (record.get_u8(), record.get_u8());
            record.advance(10);
            let (height, mut name) = (record.get_u8(), [0; NAME]);
            record.copy_to_slice(&mut name);
            ItemKind { flags, weight, layer, height, name }
        });
        Ok(Self { land: land.collect(), items: items.collect() })
    }

    pub(super) fn level_untextured(&mut self, textures: &[bool]) {
        for kind in &mut self.land {
            kind.level |= textures.get(usize::from(kind.texture)) != Some(&true);
        }
    }

    pub(super) fn land(&self, id: u16) -> LandKind {
        self.land[usize::from(id) % LAND_IDS]
    }

    /// The shape of a static.
    pub(super) fn shape(&self, graphic: Graphic) -> Option<Shape> {
        self.item(graphic).map(ItemKind::shape)
    }

    /// The shape of an item on the ground. ClassicUO walks through magic fields, and through
    /// doors too if the player has chosen "smooth doors".
    pub(super) fn loose_shape(&self, graphic: Graphic) -> Option<Shape> {
        let item = self.item(graphic)?;
        let is_field = matches!(graphic.0, 0x82 | 0x3946..=0x3964);
        Some(Shape { yields: (is_field || item.is(DOOR)) && !item.is(INTERNAL), ..item.shape() })
    }

    /// `None` for a blank record.
    pub(super) fn info(&self, graphic: Graphic) -> Option<TileInfo> {
        let item = self.item(graphic).filter(|item| item.flags != 0 || item.name[0] != 0)?;
        let name = item.name.split(|&byte| byte == 0).next()?;
        Some(TileInfo {
            name: singular(String::from_utf8_lossy(name).trim()),
            weight: (item.weight != TOO_HEAVY).then_some(item.weight),
            // On other things this byte means something else, such as the shape of a lamp's light.
            layer: (item.is(WEARABLE) && item.layer != 0).then_some(Layer(item.layer)),
            stacks: item.is(STACKS),
            container: item.is(CONTAINER),
            door: item.is(DOOR),
            impassable: item.is(IMPASSABLE),
            height: item.height,
        })
    }

    fn item(&self, graphic: Graphic) -> Option<&ItemKind> {
        self.items.get(usize::from(graphic.0))
    }
}

impl ItemKind {
    fn is(&self, flag: u64) -> bool {
        self.flags & flag != 0
    }

    fn shape(&self) -> Shape {
        Shape {
            height: self.height,
            draw_bias: i8::from(self.height != 0) + i8::from(self.is(MOVES_WITH_MULTI))
                - i8::from(self.is(BACKGROUND)),
            impassable: self.is(IMPASSABLE),
            surface: self.is(SURFACE),
            bridge: self.is(BRIDGE),
            yields: false,
        }
    }
}

/// Resolves `%plural%` and `%plural/singular%`, whose closing sign is often left out.
fn singular(name: &str) -> String {
    let ending = |marker| str::split_once(marker, '/').map_or("", |(_, singular)| singular);
    let pieces = name.split('%').enumerate();
    pieces.map(|(index, piece)| if index % 2 == 0 { piece } else { ending(piece) }).collect()
}

/// The file has no header, so its length is all that tells the layouts apart.
#[derive(Clone, Copy)]
struct Layout {
    /// Bytes of flags: 8 from client 7.0.9.0, and 4 before.
    flags: usize,
    items: usize,
}

impl Layout {
    fn of(length: usize) -> Option<Self> {
        let sizes = |flags| [0x4000, 0x8000, 0x1_0000].map(|items| Self { flags, items });
        [4, 8].into_iter().flat_map(sizes).find(|layout| layout.length() == length)
    }

    const fn land_record(self) -> usize {
        self.flags + 2 + NAME
    }

    const fn item_record(self) -> usize {
        self.flags + 13 + NAME
    }

    const fn length(self) -> usize {
        table_length(LAND_IDS, self.land_record()) + table_length(self.items, self.item_record())
    }
}

const GROUP: usize = 32;
const GROUP_HEADER: usize = 4;

const fn table_length(records: usize, record: usize) -> usize {
    records / GROUP * GROUP_HEADER + records * record
}

fn records(table: &[u8], record: usize) -> impl Iterator<Item = &[u8]> {
    let groups = table.chunks_exact(table_length(GROUP, record));
    groups.flat_map(move |group| group[GROUP_HEADER..].chunks_exact(record))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plural_markers_are_resolved() {
        for (stored, name) in [
            ("anvil", "anvil"),
            ("arrow%s%", "arrow"),
            ("gold coin%s", "gold coin"),
            ("bread loa%ves/f%", "bread loaf"),
            ("rub%ies/y", "ruby"),
            ("slab%s% of bacon", "slab of bacon"),
        ] {
            assert_eq!(singular(stored), name);
        }
    }
}
