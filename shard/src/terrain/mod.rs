//! The ground: where a player can walk, where an item lands, and what can be seen from where.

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

/// The extent of a facet, in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FacetSize {
    /// Tiles from west to east.
    pub width: u16,
    /// Tiles from north to south.
    pub height: u16,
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
}
