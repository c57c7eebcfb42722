//! Loading a full-size facet, checking steps on it, and finding paths.

#[path = "../terrain/tests/terrain/map.rs"]
mod map;
#[path = "support/walls.rs"]
mod walls;

use std::hint::black_box;

use criterion::{Criterion, SamplingMode};
use runewire_core::wire::{Direction, Facet, Point};
use runewire_terrain::{ClientFiles, Goal, Scene, Terrain, find_path};

use crate::map::{FLOOR, GRASS, STAIR, TABLE, TestMap, WALL};

const SCATTERED_STATICS: usize = 3_000_000;
/// The side of a town in the north-west corner, where every tile has four storeys.
const TOWN: u16 = 256;

/// Spots spread evenly over an area, in an order that no cache foresees.
fn scatter(width: u16, height: u16) -> impl Iterator<Item = (u16, u16)> {
    (1u64..).map(move |n| {
        let part =
            |ratio: u64, of: u16| (((n.wrapping_mul(ratio) >> 32) * u64::from(of)) >> 32) as u16;
        (part(0xC13F_A9A9_02A6_328F, width), part(0x91E1_0DA5_C79E_7B1D, height))
    })
}

fn full_size_map() -> TestMap {
    let mut map = TestMap::flat(0);
    let tiles = [FLOOR, STAIR, WALL, TABLE].into_iter().cycle();
    for ((x, y), tile) in scatter(7168, 4096).zip(tiles).take(SCATTERED_STATICS) {
        if x > TOWN || y > TOWN {
            map.land(GRASS, x, y, (x % 4) as i8).put(tile, x, y, 0);
        }
    }
    for z in [40, 0, 60, 20] {
        for (x, y) in (0..TOWN).flat_map(|x| (0..TOWN).map(move |y| (x, y))) {
            map.put(FLOOR, x, y, z);
        }
    }
    map
}

fn paths(criterion: &mut Criterion) {
    let (terrain, scene) = (walls::terrain(), Scene::bare(walls::FACET));
    for (name, to, exists) in
        [("round_walls", walls::BEYOND, true), ("hopeless", walls::SEALED, false)]
    {
        let find = || find_path(&terrain, scene, black_box(walls::START), Goal::at(to));
        assert_eq!(find().is_some(), exists);
        criterion.bench_function(&format!("terrain/path/{name}"), |bencher| bencher.iter(find));
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let dir = tempfile::tempdir().unwrap();
    full_size_map().write(dir.path());
    let open = || ClientFiles::open(dir.path()).unwrap();

    let mut load = criterion.benchmark_group("terrain/load");
    load.sampling_mode(SamplingMode::Flat).sample_size(10);
    load.bench_function("7168x4096", |bencher| bencher.iter(open));
    load.finish();

    let (terrain, scene) = (open(), Scene::bare(Facet(0)));
    for (place, width, height) in [("anywhere", 7168, 4096), ("town", TOWN, TOWN)] {
        // A diagonal looks at four tiles, and a straight step at two.
        for (way, direction) in [("straight", Direction::EAST), ("diagonal", Direction::SOUTH_EAST)]
        {
            let mut spots = scatter(width, height).map(|(x, y)| Point::new(x, y, 0));
            criterion.bench_function(&format!("terrain/step/{place}/{way}"), |bencher| {
                bencher.iter(|| terrain.step(scene, spots.next()?, black_box(direction)));
            });
        }
    }
    paths(&mut criterion);
    criterion.final_summary();
}
