//! Rolling ground to find paths on, with two walls across the way east and a sealed room.

use runewire_core::wire::{Direction, Facet, Point};
use runewire_terrain::ClientFiles;

use crate::map::{GRASS, TestMap, WALL};

pub(crate) const FACET: Facet = Facet(4);
pub(crate) const START: Point = Point::new(100, 100, 0);
/// 30 tiles from the start, behind both walls.
pub(crate) const BEYOND: Point = Point::new(130, 100, 0);
pub(crate) const SEALED: Point = Point::new(130, 120, 0);

pub(crate) fn terrain() -> ClientFiles {
    let mut map = TestMap::flat(FACET.0);
    for (x, y) in (0..256).flat_map(|x| (0..256).map(move |y| (x, y))) {
        map.land(GRASS, x, y, ((x / 2 + y / 3) % 4) as i8);
    }
    for along in 0..15 {
        map.put(WALL, 110, 90 + along, 0).put(WALL, 120, 96 + along, 0);
    }
    for side in (0..8).filter_map(|way| SEALED.step(Direction(way))) {
        map.put(WALL, side.x, side.y, 0);
    }
    let dir = tempfile::tempdir().unwrap();
    map.write(dir.path());
    ClientFiles::open(dir.path()).unwrap()
}
