//! Terrain from a client's files, on maps built in code.

mod archive;
mod conformance;
mod files;
mod install;
mod map;
mod oddities;
mod patches;
mod paths;
mod reach;
mod steps;

use runewire_core::wire::{Facet, Graphic, Point};
use runewire_terrain::{ClientFiles, GroundItems, Scene};

use crate::map::{TestMap, Tile};

const FACET: Facet = Facet(4);

fn bare() -> Scene<'static> {
    Scene::bare(FACET)
}

fn at(x: u16, y: u16, z: i8) -> Point {
    Point::new(x, y, z)
}

fn built(build: impl FnOnce(&mut TestMap) -> &mut TestMap) -> ClientFiles {
    let dir = tempfile::tempdir().unwrap();
    build(&mut TestMap::flat(FACET.0)).write(dir.path());
    ClientFiles::open(dir.path()).unwrap()
}

struct LooseItems(Vec<(Tile, Point)>);

impl GroundItems for LooseItems {
    fn each_at(&self, _: Facet, x: u16, y: u16, visit: &mut dyn FnMut(Graphic, i8)) {
        for (tile, place) in self.0.iter().filter(|(_, place)| (place.x, place.y) == (x, y)) {
            visit(Graphic(tile.graphic), place.z);
        }
    }
}
