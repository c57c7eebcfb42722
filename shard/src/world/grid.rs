use std::collections::hash_map::Entry;

use runewire_core::wire::{Facet, Point};
use rustc_hash::FxHashMap;

use crate::area::Area;

const SECTOR_SIDE: u16 = 16;

/// A square of 16x16 tiles, packed so that it hashes in one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Sector(u32);

impl Sector {
    #[inline]
    fn new(facet: Facet, column: u16, row: u16) -> Self {
        Self(u32::from(facet.0) << 24 | u32::from(column) << 12 | u32::from(row))
    }

    #[inline]
    fn of(facet: Facet, at: Point) -> Self {
        Self::new(facet, at.x / SECTOR_SIDE, at.y / SECTOR_SIDE)
    }

    #[cfg(test)]
    fn facet(self) -> Facet {
        Facet((self.0 >> 24) as u8)
    }

    /// The sectors that an area touches.
    #[inline]
    pub(crate) fn over(area: Area) -> impl Iterator<Item = Self> {
        let (first, last) = area.corners();
        let sectors = |first: u16, last: u16| first / SECTOR_SIDE..last / SECTOR_SIDE + 1;
        sectors(first.x, last.x).flat_map(move |column| {
            sectors(first.y, last.y).map(move |row| Self::new(area.facet(), column, row))
        })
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
    pub(crate) fn is_empty(&self) -> bool {
        self.sectors.is_empty()
    }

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

    pub(crate) fn shift(&mut self, from: (Facet, Point), to: (Facet, Point), value: T) {
        let sector = Sector::of(from.0, from.1);
        if sector != Sector::of(to.0, to.1) {
            self.remove(from.0, from.1, value);
            return self.insert(to.0, to.1, value);
        }
        let all = self.sectors.get_mut(&sector);
        if let Some((at, _)) = all.and_then(|all| all.iter_mut().find(|entry| entry.1 == value)) {
            *at = to.1;
        }
    }

    #[cfg(test)]
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Facet, Point, T)> {
        let sectors = self.sectors.iter();
        sectors.flat_map(|(sector, all)| all.iter().map(|&(at, value)| (sector.facet(), at, value)))
    }

    /// What each sector with more than `count` values holds.
    pub(crate) fn fuller_than(&self, count: usize) -> impl Iterator<Item = &[(Point, T)]> {
        self.sectors.values().map(Vec::as_slice).filter(move |all| all.len() > count)
    }

    /// Takes out all that shares the sector of a spot.
    pub(crate) fn clear_around(&mut self, facet: Facet, at: Point) {
        self.sectors.remove(&Sector::of(facet, at));
    }

    /// Whether a value is in the sector of a spot.
    pub(crate) fn has_around(&self, facet: Facet, at: Point, value: T) -> bool {
        self.in_sector(Sector::of(facet, at)).iter().any(|entry| entry.1 == value)
    }

    /// How many values share the sector of a spot.
    pub(crate) fn count_around(&self, facet: Facet, at: Point) -> usize {
        self.in_sector(Sector::of(facet, at)).len()
    }

    #[inline]
    pub(crate) fn in_sector(&self, sector: Sector) -> &[(Point, T)] {
        self.sectors.get(&sector).map_or(&[], Vec::as_slice)
    }

    /// All that is in the sectors which an area touches, a sector at a time.
    #[inline]
    pub(crate) fn sectors_over(&self, area: Area) -> impl Iterator<Item = &[(Point, T)]> {
        Sector::over(area).map(|sector| self.in_sector(sector))
    }

    #[inline]
    pub(crate) fn within(&self, area: Area) -> impl Iterator<Item = (Point, T)> {
        self.sectors_over(area)
            .flatten()
            .copied()
            .filter(move |(at, _)| area.contains(area.facet(), *at))
    }
}
