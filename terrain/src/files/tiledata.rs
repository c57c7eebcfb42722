//! What each land id and item graphic is, from `tiledata.mul`.

use bytes::Buf;
use runewire_core::wire::{Graphic, Layer};

use super::folder::File;
use super::layout::{GROUP, LAND_IDS, Layout, NAME};
use crate::column::Shape;
use crate::error::TerrainError;
use crate::terrain::TileInfo;
use crate::warning::Oddity;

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

const TOO_HEAVY: u8 = 255;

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
    pub(super) fn parse(file: &File<'_>) -> Result<Self, TerrainError> {
        let layout = Layout::of(&file.bytes);
        let land = file.span(0, layout.land_table())?;
        let items = &file.bytes[land.len()..];
        if let spare @ 1.. = items.len() % layout.item_group() {
            file.warn(Oddity::SpareBytes(spare));
        }
        let land = layout.land(land).enumerate().map(|(id, it)| LandKind::parse(id, it, layout));
        let items = layout.items(items).map(|record| ItemKind::parse(record, layout));
        Ok(Self { land: land.collect(), items: items.collect() })
    }

    /// Replaces a group of records. The groups of items are numbered on from those of land.
    pub(super) fn patch(&mut self, group: usize, bytes: &[u8]) -> Option<()> {
        let (layout, first) = (Layout::OLD, group.checked_mul(GROUP)?);
        if bytes.len() == layout.land_group() {
            let kinds = self.land.get_mut(first..)?.get_mut(..GROUP)?;
            for ((kind, record), id) in kinds.iter_mut().zip(layout.land(bytes)).zip(first..) {
                *kind = LandKind::parse(id, record, layout);
            }
        } else if bytes.len() == layout.item_group() {
            let kinds = self.items.get_mut(first.checked_sub(LAND_IDS)?..)?.get_mut(..GROUP)?;
            for (kind, record) in kinds.iter_mut().zip(layout.items(bytes)) {
                *kind = ItemKind::parse(record, layout);
            }
        } else {
            return None;
        }
        Some(())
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

impl LandKind {
    fn parse(id: usize, mut record: &[u8], layout: Layout) -> Self {
        let (flags, texture) = (record.get_uint_le(layout.flags), record.get_u16_le());
        Self {
            void: matches!(id, 2 | 0x1AE..=0x1B5 | 0x1DB),
            impassable: flags & IMPASSABLE != 0,
            level: flags & WET != 0 && texture == 0,
            texture,
        }
    }
}

impl ItemKind {
    fn parse(mut record: &[u8], layout: Layout) -> Self {
        let flags = record.get_uint_le(layout.flags);
        let (weight, layer) = (record.get_u8(), record.get_u8());
        record.advance(10);
        let (height, mut name) = (record.get_u8(), [0; NAME]);
        record.copy_to_slice(&mut name);
        Self { flags, weight, layer, height, name }
    }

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
