//! Damaged client files are refused, and those that load give answers that make sense.
//!
//! The input is four files, the files of `OPTIONAL` and then questions. An empty `tiledata` stands for a valid one.

use std::collections::HashSet;
use std::sync::LazyLock;
use std::{fs, io};

use runewire_core::wire::{Direction, Facet, Graphic, Point};
use runewire_shard::terrain::{ClientFiles, GroundItems, Scene, Terrain};

use crate::archive::packed;
use crate::input::{Input, block};
use crate::map::{self, BARREL, BLOCK, DOOR, FLOOR, GRASS, STAIR, TABLE, TestMap, WALL, WATER};

const FACET: Facet = Facet(0);
const SIDE: u16 = 16;
/// Each is left out of the folder if it is empty.
const OPTIONAL: [&str; 8] = [
    "verdata.mul",
    "mapdifl0.mul",
    "mapdif0.mul",
    "stadifl0.mul",
    "stadifi0.mul",
    "stadif0.mul",
    "texidx.mul",
    "TexTerr.def",
];

static VALID_TILEDATA: LazyLock<Vec<u8>> = LazyLock::new(|| map::tiledata(4, 0x4000));

/// One item, which lies on every tile.
struct Litter(Graphic, i8);

impl GroundItems for Litter {
    fn each_at(&self, _: Facet, _: u16, _: u16, visit: &mut dyn FnMut(Graphic, i8)) {
        visit(self.0, self.1);
    }
}

/// Checks one input.
pub fn check(input: &[u8]) {
    let mut input = Input(input);
    let mut files = [(); 4].map(|()| input.block());
    if files[0].is_empty() {
        files[0] = &VALID_TILEDATA;
    }
    let mut more = OPTIONAL.map(|name| (name, input.block())).to_vec();
    more.retain(|(_, bytes)| !bytes.is_empty());
    match ClientFiles::from_bytes_with(files, &more) {
        Ok(terrain) => {
            let warned: HashSet<_> = terrain.warnings().iter().map(|it| it.path()).collect();
            assert_eq!(warned.len(), terrain.warnings().len());
            while !input.0.is_empty() {
                ask(&terrain, &mut input);
            }
        }
        Err(error) => assert!(error.to_string().contains(&*error.path().to_string_lossy())),
    }
}

fn ask(terrain: &ClientFiles, input: &mut Input<'_>) {
    let (from, to) = (point(input), point(input));
    let [direction, high, low, z] = input.array();
    let litter = Litter(Graphic(u16::from_be_bytes([high, low])), z as i8);
    let (scene, direction) = (Scene::new(FACET, &litter), Direction(direction));
    let size = terrain.size(FACET).expect("the facet has loaded");
    let is_on =
        |found: Point, tile: Point| size.contains(found) && found == Point { z: found.z, ..tile };

    if let Some(end) = terrain.step(scene, from, direction) {
        assert!(from.step(direction.facing()).is_some_and(|next| is_on(end, next)));
    }
    if let Some(spot) = terrain.stand(scene, from) {
        assert!(is_on(spot, from));
        assert_eq!(terrain.stand(scene, spot), Some(spot));
    }
    assert!(terrain.land(scene, from, to).is_none_or(|rest| is_on(rest, to)));
    assert!(!terrain.in_sight(scene, from, to) || size.contains(from) && size.contains(to));
    assert!(terrain.tile(litter.0).is_none_or(|tile| !tile.name.contains(['%', '\0'])));
}

/// A point on the map, or just off it at either end of the coordinates.
fn point(input: &mut Input<'_>) -> Point {
    let [x, y, z] = input.array();
    let [x, y] = [x, y].map(|byte| (u16::from(byte) % (SIDE + 3)).wrapping_sub(1));
    Point::new(x, y, z as i8)
}

/// Small cluttered maps in both forms, with valid and with random tile data, patched and not.
pub fn seeds() -> io::Result<Vec<Vec<u8>>> {
    let (folder, mut random) = (tempfile::tempdir()?, fastrand::Rng::with_seed(1));
    let mut seeds = Vec::new();
    for _ in 0..8 {
        let mut map = TestMap::sized(FACET.0, SIDE.into(), SIDE.into());
        for tile in [WALL, STAIR, FLOOR, TABLE, DOOR, BARREL].repeat(10) {
            let (x, y, z) = (random.u16(..SIDE), random.u16(..SIDE), random.i8(-5..25));
            map.put(tile, x, y, z).land(if z < 0 { WATER } else { GRASS }, y, x, z / 2);
        }
        map.write(folder.path());
        let read = |name| fs::read(folder.path().join(name));
        let (land, index, statics) =
            (read("map0.mul")?, read("staidx0.mul")?, read("statics0.mul")?);
        let noise: Vec<u8> = (0..400).map(|_| random.u8(..20)).collect();
        let groups = [&VALID_TILEDATA[..836], &VALID_TILEDATA[512 * 836..][..1188]];
        let verdata = map::verdata(&[
            (0, 1, &land[..BLOCK]),
            (2, 2, &statics),
            (30, 1, groups[0]),
            (30, 0x201, groups[1]),
        ]);
        let (list, textures) = (map::words(&[3, 0]), map::words(&[0, 0, 0, 0, 8192, 0]));
        let optional = [
            &verdata[..],
            &list,
            &land[..2 * BLOCK],
            &list,
            &index[..24],
            &statics,
            &textures,
            b"0 {1} 0",
        ];
        for land in [&packed(FACET.0, &land), &land] {
            for tiledata in [&[][..], &noise[..101]] {
                let files = [tiledata, land, &index, &statics].map(block).concat();
                for optional in [optional, optional.map(|_| &[][..])] {
                    seeds.push([&files[..], &optional.map(block).concat(), &noise].concat());
                }
            }
        }
    }
    Ok(seeds)
}
