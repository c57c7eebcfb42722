//! `verdata.mul` and the `dif` files.

use runewire_core::wire::{Facet, Graphic};
use runewire_terrain::{ClientFiles, Scene, Terrain};

use crate::install::{ALL, Install, obstacles};
use crate::map::*;
use crate::{FACET, at, bare};

const LAST_BLOCK: u32 = 181 * 181 - 1;
const NO_STATICS: u32 = u32::MAX;
const VERDATA: &str = "verdata.mul";

/// Floods block 2 and dries the last. Clears block 0, and puts a wall in block 3.
fn with_difs(install: Install, facet: u8) -> Install {
    [
        ("mapdifl", words(&[LAST_BLOCK, 2, LAST_BLOCK])),
        ("mapdif", [WATER, WATER, GRASS].map(block_of).concat()),
        ("stadifl", words(&[0, 3])),
        ("stadifi", words(&[NO_STATICS, 0, 0, 7, 7, 0])),
        ("stadif", [[0; 7], record(WALL, 1, 1)].concat()),
    ]
    .into_iter()
    .fold(install, |install, (stem, bytes)| install.with(&format!("{stem}{facet}.mul"), bytes))
}

/// Whether block 2 is flooded, and whether block 3 has its wall.
fn additions(terrain: &ClientFiles, facet: Facet) -> [bool; 2] {
    [17, 25].map(|y| terrain.stand(Scene::bare(facet), at(1, y, 0)).is_none())
}

fn counts(terrain: &ClientFiles, facet: Facet) -> (u32, u32) {
    (terrain.patches(facet).land, terrain.patches(facet).statics)
}

#[test]
fn difs_replace_whole_blocks_and_the_last_one_wins() {
    let terrain = with_difs(Install::small(), 4).open();
    assert_eq!(
        (obstacles(&terrain), additions(&terrain, FACET)),
        ([false, true, false], [true; 2])
    );
    assert_eq!((counts(&terrain, FACET), counts(&terrain, Facet(0))), ((3, 2), (0, 0)));
    assert!(terrain.warnings().is_empty());
}

#[test]
fn an_archive_takes_no_difs() {
    let terrain = with_difs(Install::small().packed(4), 4).open();
    assert_eq!((obstacles(&terrain), counts(&terrain, FACET)), (ALL, (0, 0)));
}

#[test]
fn difs_are_found_through_the_list_of_land_which_may_be_empty() {
    let install = with_difs(Install::small(), 4).without("mapdifl4.mul");
    let terrain = install.warns("stadifl4.mul", "as mapdifl4.mul is missing");
    assert_eq!((obstacles(&terrain), counts(&terrain, FACET)), (ALL, (0, 0)));
    let terrain = install.with("mapdifl4.mul", "").open();
    assert_eq!((additions(&terrain, FACET), counts(&terrain, FACET)), ([false, true], (0, 2)));
}

#[test]
fn damaged_difs_apply_as_far_as_they_go() {
    for (name, by, oddity, added, applied) in [
        ("mapdifl4.mul", 3, "3 bytes too many", [true, true], (3, 2)),
        ("mapdif4.mul", -2 * BLOCK as isize, "is truncated", [false, true], (3, 2)),
        ("mapdif4.mul", -3 * BLOCK as isize, "is truncated", [false, true], (0, 2)),
        ("stadifi4.mul", -12, "is truncated", [true, false], (3, 1)),
        ("stadif4.mul", -7, "ends before block 3", [true, false], (3, 2)),
        ("stadif4.mul", -14, "is truncated", [true, false], (3, 0)),
    ] {
        let terrain = with_difs(Install::small(), 4).grown(name, by).warns(name, oddity);
        assert_eq!(
            (additions(&terrain, FACET), counts(&terrain, FACET)),
            (added, applied),
            "{name}"
        );
    }
    for list in ["mapdifl4.mul", "stadifl4.mul"] {
        let install = with_difs(Install::small(), 4).patched(list, 0, &words(&[LAST_BLOCK + 1]));
        assert_eq!(additions(&install.warns(list, "beyond the end of the map"), FACET), [true; 2]);
    }
    let install = with_difs(Install::small(), 4).without("stadif4.mul");
    assert_eq!(additions(&install.warns("stadif4.mul", "is missing"), FACET), [true, false]);
}

#[test]
fn two_facets_on_one_map_each_have_their_own_patches() {
    let both = |install: &Install| {
        let terrain = install.open();
        [0, 1].map(|facet| additions(&terrain, Facet(facet)))
    };
    let install = with_difs(Install::of(&TestMap::sized(0, 6144, 4096)), 1);
    assert_eq!(both(&install), [[false; 2], [true; 2]]);
    let install = with_difs(install.without("mapdifl1.mul"), 0);
    assert_eq!(both(&install), [[true; 2], [false; 2]]);
    let patches = verdata(&[(0, 2, &block_of(WATER)), (4, 2, b"art"), (2, 3, &record(WALL, 1, 1))]);
    let install = install.without("mapdifl0.mul").with(VERDATA, patches);
    assert_eq!(both(&install), [[true; 2], [false; 2]]);
}

/// A group of tile data in which every record has these flags and nothing else.
fn group(record: usize, flags: u32) -> Vec<u8> {
    [vec![0; 4], [words(&[flags]), vec![0; record - 4]].concat().repeat(32)].concat()
}

#[test]
fn verdata_patches_tile_data_of_either_layout() {
    let (land, items) = (group(26, 0), group(37, 0x800));
    for flag_bytes in [4, 8] {
        let install = Install::small().with("tiledata.mul", tiledata(flag_bytes, 0x8000));
        let terrain = install.with(VERDATA, verdata(&[(30, 0, &land), (30, 0x200, &items)])).open();
        assert_eq!(obstacles(&terrain), [false; 3]);
        assert!(terrain.tile(Graphic(31)).unwrap().stacks && terrain.tile(Graphic(32)).is_none());
        assert!(terrain.warnings().is_empty());
    }
}

#[test]
fn a_damaged_verdata_changes_nothing() {
    let (land, items) = (group(26, 0), group(37, 0));
    for (bytes, oddity) in [
        (vec![1], "is truncated"),
        (words(&[u32::MAX]), "is truncated"),
        (words(&[i32::MAX as u32, 30, 0]), "is truncated"),
        (words(&[1, 30, 0, 9999, 836, 0]), "does not fit"),
        (verdata(&[(30, 0, &land[1..])]), "does not fit"),
        (verdata(&[(30, 0x200, &land)]), "does not fit"),
        (verdata(&[(30, 0, &items)]), "does not fit"),
        (verdata(&[(30, u32::MAX, &items)]), "does not fit"),
    ] {
        assert_eq!(obstacles(&Install::small().with(VERDATA, bytes).warns(VERDATA, oddity)), ALL);
    }
    for nothing in [&[][..], &[0; 4]] {
        let terrain = Install::small().with(VERDATA, nothing).open();
        assert!(terrain.warnings().is_empty() && terrain.stand(bare(), at(6, 5, 0)).is_none());
    }
}
