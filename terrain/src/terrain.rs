//! The questions that any terrain answers.

use runewire_core::wire::{Direction, Facet, Graphic, Layer, Point};

/// The rules of the ground. Each question comes with the items that lie on that facet.
pub trait Terrain: Send {
    /// A few words for the start-up message.
    fn describe(&self) -> String;

    /// The size of a facet, or `None` if there is no such facet.
    fn size(&self, facet: Facet) -> Option<FacetSize>;

    /// Where one step ends, or `None` if it is refused.
    fn step(&self, scene: Scene<'_>, from: Point, direction: Direction) -> Option<Point>;

    /// Where a player can stand on the tile of `near`, at the height closest to it.
    fn stand(&self, scene: Scene<'_>, near: Point) -> Option<Point>;

    /// Where an item comes to rest when a player at `from` drops it at `at`.
    fn land(&self, scene: Scene<'_>, from: Point, at: Point) -> Option<Point>;

    /// Whether no wall or floor lies between a player at `from` and a thing at `to`.
    fn in_sight(&self, scene: Scene<'_>, from: Point, to: Point) -> bool;

    /// What the tile data says of an item graphic, if anything.
    fn tile(&self, _graphic: Graphic) -> Option<TileInfo> {
        None
    }

    /// How many of a facet's `dif` patches are applied. A client applies only as many as the
    /// server tells it to, in 0xBF/0x18.
    fn patches(&self, _facet: Facet) -> PatchCounts {
        PatchCounts::default()
    }
}

/// How many entries of a facet's patch lists are in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PatchCounts {
    /// Entries of `mapdiflN.mul`. ClassicUO expects this number first.
    pub land: u32,
    /// Entries of `stadiflN.mul`.
    pub statics: u32,
}

/// One facet, with the items lying on it.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Scene<'a> {
    /// The facet.
    pub facet: Facet,
    /// The items on its ground.
    pub items: &'a dyn GroundItems,
}

impl<'a> Scene<'a> {
    /// A facet with these items on it.
    pub fn new(facet: Facet, items: &'a dyn GroundItems) -> Self {
        Self { facet, items }
    }

    /// A facet with nothing lying on it.
    pub fn bare(facet: Facet) -> Self {
        Self::new(facet, &NoItems)
    }
}

impl std::fmt::Debug for Scene<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Scene").field("facet", &self.facet).finish_non_exhaustive()
    }
}

/// The items that lie on the ground.
pub trait GroundItems {
    /// Calls `visit` with the graphic and height of each item on a tile.
    fn each_at(&self, facet: Facet, x: u16, y: u16, visit: &mut dyn FnMut(Graphic, i8));
}

struct NoItems;

impl GroundItems for NoItems {
    fn each_at(&self, _: Facet, _: u16, _: u16, _: &mut dyn FnMut(Graphic, i8)) {}
}

/// The extent of a facet, in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FacetSize {
    /// Tiles from west to east.
    pub width: u16,
    /// Tiles from north to south.
    pub height: u16,
}

impl FacetSize {
    /// The size that current clients assume for a facet, or `None` if they have no such facet.
    pub const fn standard(facet: Facet) -> Option<Self> {
        let (width, height) = match facet.0 {
            0 | 1 => (7168, 4096),
            2 => (2304, 1600),
            3 => (2560, 2048),
            4 => (1448, 1448),
            5 => (1280, 4096),
            _ => return None,
        };
        Some(Self { width, height })
    }

    /// Whether the tile of `point` is on the map.
    pub const fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }
}

/// What the client's tile data says of an item.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileInfo {
    /// Its name, in the singular.
    pub name: String,
    /// Its weight in stones, or `None` if it is too heavy to lift.
    pub weight: Option<u8>,
    /// Where it is worn, if it can be.
    pub layer: Option<Layer>,
    /// Whether several make one pile.
    pub stacks: bool,
    /// Whether it holds other items.
    pub container: bool,
    /// Whether it is a door, open or shut.
    pub door: bool,
    /// Whether it is in a walker's way. [`Terrain::step`] lets walkers through doors even so.
    pub impassable: bool,
    /// How far it rises above where it lies.
    pub height: u8,
}
