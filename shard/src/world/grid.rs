use std::collections::hash_map::Entry;
use std::ops::RangeInclusive;

use runewire_core::wire::{Facet, Point};
use rustc_hash::FxHashMap;

const SECTOR_SIDE: u16 = 16;

/// A rectangle of tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    x: RangeInclusive<u16>,
    y: RangeInclusive<u16>,
}

impl Area {
    pub(crate) fn around(centre: Point, range: u16) -> Self {
        let span = |middle: u16| middle.saturating_sub(range)..=middle.saturating_add(range);
        Self { x: span(centre.x), y: span(centre.y) }
    }

    /// The column and the row that a step brings into view. They do not overlap.
    pub(crate) fn uncovered(from: Point, to: Point, range: u16) -> impl Iterator<Item = Self> {
        let (old, new) = (Self::around(from, range), Self::around(to, range));
        let edge = |old: &RangeInclusive<u16>, new: &RangeInclusive<u16>| {
            [*new.start(), *new.end()]
                .into_iter()
                .find(|end| !old.contains(end))
                .map(|end| end..=end)
        };
        let shared_x = *old.x.start().max(new.x.start())..=*old.x.end().min(new.x.end());
        let column = edge(&old.x, &new.x).map(|x| Self { x, y: new.y.clone() });
        let row = edge(&old.y, &new.y).map(|y| Self { x: shared_x, y });
        column.into_iter().chain(row)
    }

    fn contains(&self, at: Point) -> bool {
        self.x.contains(&at.x) && self.y.contains(&at.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Sector {
    facet: Facet,
    column: u16,
    row: u16,
}

impl Sector {
    fn of(facet: Facet, at: Point) -> Self {
        Self { facet, column: at.x / SECTOR_SIDE, row: at.y / SECTOR_SIDE }
    }
}

/// Values by where they are. A query costs by what is near it, whatever is elsewhere.
#[derive(Debug)]
pub(crate) struct Grid<T> {
    sectors: FxHashMap<Sector, Vec<(Point, T)>>,
    /// The lists of emptied sectors, kept so that walking into a new one allocates nothing.
    spare: Vec<Vec<(Point, T)>>,
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self { sectors: FxHashMap::default(), spare: Vec::new() }
    }
}

impl<T: Copy + PartialEq> Grid<T> {
    pub(crate) fn insert(&mut self, facet: Facet, at: Point, value: T) {
        let sector = self.sectors.entry(Sector::of(facet, at));
        sector.or_insert_with(|| self.spare.pop().unwrap_or_default()).push((at, value));
    }

    pub(crate) fn remove(&mut self, facet: Facet, at: Point, value: T) {
        let Entry::Occupied(mut sector) = self.sectors.entry(Sector::of(facet, at)) else { return };
        if let Some(index) = sector.get().iter().position(|(_, other)| *other == value) {
            sector.get_mut().swap_remove(index);
        }
        if sector.get().is_empty() {
            self.spare.push(sector.remove());
        }
    }

    #[cfg(test)]
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Facet, Point, T)> {
        let sectors = self.sectors.iter();
        sectors.flat_map(|(sector, all)| all.iter().map(|&(at, value)| (sector.facet, at, value)))
    }

    /// How many values share the sector of a spot.
    pub(crate) fn count_around(&self, facet: Facet, at: Point) -> usize {
        self.sectors.get(&Sector::of(facet, at)).map_or(0, Vec::len)
    }

    pub(crate) fn within(&self, facet: Facet, area: Area) -> impl Iterator<Item = (Point, T)> {
        let sectors = |tiles: &RangeInclusive<u16>| {
            tiles.start() / SECTOR_SIDE..tiles.end() / SECTOR_SIDE + 1
        };
        let rows = sectors(&area.y);
        sectors(&area.x)
            .flat_map(move |column| rows.clone().map(move |row| Sector { facet, column, row }))
            .filter_map(|sector| self.sectors.get(&sector))
            .flatten()
            .copied()
            .filter(move |(at, _)| area.contains(*at))
    }
}

#[cfg(test)]
mod tests {
    use runewire_core::wire::Direction;

    use super::*;

    #[test]
    fn a_step_uncovers_each_new_tile_once() {
        let mut grid = Grid::default();
        let tiles = || (0..40).flat_map(|x| (0..40).map(move |y| Point::new(x, y, 0)));
        tiles().for_each(|at| grid.insert(Facet(0), at, ()));

        for from in [Point::new(20, 15, 0), Point::new(1, 5, 0), Point::new(6, 6, 0)] {
            for to in (0..8).filter_map(|way| from.step(Direction(way))) {
                let mut found: Vec<_> = Area::uncovered(from, to, 5)
                    .flat_map(|area| grid.within(Facet(0), area))
                    .map(|(at, ())| at)
                    .collect();
                found.sort_by_key(|at| (at.x, at.y));
                let new = tiles().filter(|at| at.distance(to) <= 5 && at.distance(from) > 5);
                assert_eq!(found, new.collect::<Vec<_>>(), "{from:?} to {to:?}");
            }
        }
    }
}
