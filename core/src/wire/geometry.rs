//! Places and directions.

codes! {
    /// One of the world's maps.
    pub struct Facet(u8) {
        /// The original world.
        FELUCCA = 0,
        /// Its peaceful mirror.
        TRAMMEL = 1,
        /// The third map.
        ILSHENAR = 2,
        /// The fourth map.
        MALAS = 3,
        /// The Tokuno Islands.
        TOKUNO = 4,
        /// The land of the gargoyles.
        TER_MUR = 5,
    }
}

/// A tile and a height. North is -y and east is +x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// Tiles from the west edge.
    pub x: u16,
    /// Tiles from the north edge.
    pub y: u16,
    /// Height.
    pub z: i8,
}

impl Point {
    /// The point at these coordinates.
    pub const fn new(x: u16, y: u16, z: i8) -> Self {
        Self { x, y, z }
    }

    /// The number of steps to `other` on level ground, which is how the game measures range.
    #[inline]
    pub fn distance(self, other: Self) -> u16 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// The next tile that way at the same height, unless a coordinate would leave its range.
    #[inline]
    pub fn step(self, direction: Direction) -> Option<Self> {
        let (east, south) = direction.offset();
        Some(Self::new(self.x.checked_add_signed(east)?, self.y.checked_add_signed(south)?, self.z))
    }
}

/// A compass point, clockwise from north, and whether the mobile is running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Direction(pub u8);

transparent!(Direction(u8));

impl Direction {
    /// Towards -y.
    pub const NORTH: Self = Self(0);
    /// Towards +x and -y.
    pub const NORTH_EAST: Self = Self(1);
    /// Towards +x.
    pub const EAST: Self = Self(2);
    /// Towards +x and +y.
    pub const SOUTH_EAST: Self = Self(3);
    /// Towards +y.
    pub const SOUTH: Self = Self(4);
    /// Towards -x and +y.
    pub const SOUTH_WEST: Self = Self(5);
    /// Towards -x.
    pub const WEST: Self = Self(6);
    /// Towards -x and -y.
    pub const NORTH_WEST: Self = Self(7);

    const RUNNING: u8 = 0x80;

    /// The compass point alone.
    pub const fn facing(self) -> Self {
        Self(self.0 & 7)
    }

    /// Whether the running bit is set.
    pub const fn is_running(self) -> bool {
        self.0 & Self::RUNNING != 0
    }

    /// The same way, at a run.
    pub const fn running(self) -> Self {
        Self(self.0 | Self::RUNNING)
    }

    /// The compass point this many eighths of a turn clockwise.
    pub const fn turned(self, eighths: i8) -> Self {
        Self(self.0.wrapping_add_signed(eighths)).facing()
    }

    /// What one step adds to x and to y.
    pub const fn offset(self) -> (i16, i16) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
            [self.facing().0 as usize]
    }
}
