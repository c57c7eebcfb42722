//! Everything solid on one tile, which is all that the rules need to know of a map.

use runewire_core::wire::Direction;
use smallvec::SmallVec;

/// The solids on a tile. Only a pile of more than 64 goes to the heap.
pub(super) type Column = SmallVec<[Solid; 64]>;

/// The land, a static or an item, as a span of heights.
#[derive(Clone, Copy, Debug)]
pub(super) struct Solid {
    pub(super) base: i16,
    /// The height of feet or items on it: halfway up a stair, and otherwise its top.
    pub(super) stand: i16,
    pub(super) shape: Shape,
    /// The client visits a tile in the order it draws it, which decides some close cases.
    pub(super) draw_order: i16,
    /// Present for land alone.
    pub(super) corners: Option<Corners>,
}

impl Solid {
    pub(super) fn land(corners: Corners, impassable: bool) -> Self {
        let (base, stand) = (corners.lowest(), corners.middle());
        let shape = Shape {
            height: (stand - base) as u8,
            impassable,
            surface: !impassable,
            bridge: true,
            ..Shape::default()
        };
        Self { base, stand, shape, draw_order: stand - 2, corners: Some(corners) }
    }

    pub(super) fn placed(shape: Shape, z: i8) -> Self {
        let base = i16::from(z);
        let rise = if shape.bridge { shape.height / 2 } else { shape.height };
        let draw_order = base + i16::from(shape.draw_bias);
        Self { base, stand: base + i16::from(rise), shape, draw_order, corners: None }
    }

    pub(super) fn top(&self) -> i16 {
        self.base + i16::from(self.shape.height)
    }
}

/// What the tile data says of a graphic's body.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shape {
    pub(super) height: u8,
    pub(super) draw_bias: i8,
    pub(super) impassable: bool,
    pub(super) surface: bool,
    /// A stair or ramp, which is entered at its base.
    pub(super) bridge: bool,
    /// The client walks through it as if it were not there.
    pub(super) yields: bool,
}

impl Shape {
    pub(super) fn is_solid(self) -> bool {
        self.impassable || self.surface || self.bridge
    }

    pub(super) fn obstructs_walkers(self) -> bool {
        (self.impassable || self.surface) && !self.yields
    }

    pub(super) fn is_floor(self) -> bool {
        self.surface && !self.impassable
    }

    pub(super) fn is_ramp(self) -> bool {
        self.bridge && !self.impassable
    }
}

/// The heights of a land tile's corners, clockwise from the north-west.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corners(pub(super) [i8; 4]);

impl Corners {
    fn lowest(self) -> i16 {
        self.0.into_iter().fold(i8::MAX, i8::min).into()
    }

    /// The middle of the more level diagonal.
    fn middle(self) -> i16 {
        let [nw, ne, se, sw] = self.0.map(i16::from);
        if nw.abs_diff(se) <= ne.abs_diff(sw) { (nw + se) >> 1 } else { (ne + sw) >> 1 }
    }

    /// The height of the corner, or of the middle of the edge, that lies this way.
    pub(super) fn towards(self, direction: Direction) -> i16 {
        let eighths = usize::from(direction.facing().0);
        let corner = |index: usize| i16::from(self.0[index % 4]);
        (corner(eighths.div_ceil(2)) + corner(eighths / 2 + 1)) >> 1
    }
}
