//! Rectangles of tiles.

use runewire_core::wire::{Facet, Point};
use serde::{Deserialize, Serialize};

/// A rectangle of tiles on one facet, at every height.
///
/// In a file it reads `{ facet = 0, from = [1490, 1620], to = [1500, 1630] }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Corners", into = "Corners")]
pub struct Area {
    facet: Facet,
    x: Span,
    y: Span,
}

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Span {
    first: u16,
    last: u16,
}

impl Span {
    fn between(one: u16, other: u16) -> Self {
        Self { first: one.min(other), last: one.max(other) }
    }

    #[inline]
    fn around(middle: u16, range: u16) -> Self {
        Self { first: middle.saturating_sub(range), last: middle.saturating_add(range) }
    }

    #[inline]
    fn contains(self, value: u16) -> bool {
        self.first <= value && value <= self.last
    }

    /// The end that `old` did not reach, after a move of one.
    #[inline]
    fn edge_beyond(self, old: Self) -> Option<Self> {
        let end = [self.first, self.last].into_iter().find(|end| !old.contains(*end))?;
        Some(Self { first: end, last: end })
    }
}

impl Area {
    /// The rectangle with these two tiles in opposite corners.
    pub fn new(facet: Facet, corner: Point, opposite: Point) -> Self {
        let (x, y) = (Span::between(corner.x, opposite.x), Span::between(corner.y, opposite.y));
        Self { facet, x, y }
    }

    /// The tiles within `range` of `centre`.
    #[inline]
    pub fn around(facet: Facet, centre: Point, range: u16) -> Self {
        Self { facet, x: Span::around(centre.x, range), y: Span::around(centre.y, range) }
    }

    /// Its facet.
    pub fn facet(self) -> Facet {
        self.facet
    }

    /// Its north-west and south-east tiles, at height 0.
    #[inline]
    pub fn corners(self) -> (Point, Point) {
        (Point::new(self.x.first, self.y.first, 0), Point::new(self.x.last, self.y.last, 0))
    }

    /// Whether a spot is in it.
    #[inline]
    pub fn contains(self, facet: Facet, at: Point) -> bool {
        facet == self.facet && self.x.contains(at.x) && self.y.contains(at.y)
    }

    /// Every tile, row by row, at height 0.
    pub fn tiles(self) -> impl Iterator<Item = Point> {
        let row = move |y| (self.x.first..=self.x.last).map(move |x| Point::new(x, y, 0));
        (self.y.first..=self.y.last).flat_map(row)
    }

    /// The column and the row that `old` lacks, which is this area one step away. They do not overlap.
    #[inline]
    pub(crate) fn beyond(self, old: Self) -> [Option<Self>; 2] {
        let shared =
            Span { first: self.x.first.max(old.x.first), last: self.x.last.min(old.x.last) };
        [
            self.x.edge_beyond(old.x).map(|x| Self { x, ..self }),
            self.y.edge_beyond(old.y).map(|y| Self { x: shared, y, ..self }),
        ]
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Corners {
    #[serde(default)]
    facet: u8,
    from: (u16, u16),
    to: (u16, u16),
}

impl From<Corners> for Area {
    fn from(Corners { facet, from, to }: Corners) -> Self {
        Self::new(Facet(facet), Point::new(from.0, from.1, 0), Point::new(to.0, to.1, 0))
    }
}

impl From<Area> for Corners {
    fn from(Area { facet, x, y }: Area) -> Self {
        Self { facet: facet.0, from: (x.first, y.first), to: (x.last, y.last) }
    }
}

#[cfg(test)]
mod tests {
    use runewire_core::wire::Direction;

    use super::*;

    #[test]
    fn a_step_uncovers_each_new_tile_once() {
        for from in [Point::new(20, 15, 0), Point::new(1, 5, 0), Point::new(6, 6, 0)] {
            for to in (0..8).filter_map(|way| from.step(Direction(way))) {
                let (old, new) = (Area::around(Facet(0), from, 5), Area::around(Facet(0), to, 5));
                let mut found: Vec<_> =
                    new.beyond(old).into_iter().flatten().flat_map(Area::tiles).collect();
                found.sort_by_key(|at| (at.y, at.x));
                let expected = new.tiles().filter(|at| at.distance(from) > 5);
                assert_eq!(found, expected.collect::<Vec<_>>(), "{from:?} to {to:?}");
            }
        }
    }
}
