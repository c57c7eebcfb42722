//! Damage that ClassicUO plays through: each gives the client's result, and one warning.

use std::fs;

use runewire_core::wire::{Facet, Graphic};
use runewire_terrain::{Scene, Terrain};

use crate::install::{ALL, Install, SLOT_START, UOP, obstacles};
use crate::map::*;
use crate::{at, bare};

const MAP: &str = "map4.mul";
const INDEX: &str = "staidx4.mul";
const STATICS: &str = "statics4.mul";
const TILEDATA: &str = "tiledata.mul";
const NO_FIRST_WALL: [bool; 3] = [false, true, true];
const NO_SECOND_WALL: [bool; 3] = [true, false, true];
const NO_POND: [bool; 3] = [true, true, false];

#[test]
fn a_file_of_the_wrong_length_gives_what_it_has() {
    for (name, by, oddity, left) in [
        (MAP, 1, "1 bytes too many", ALL),
        (MAP, 5000, "5000 bytes too many", ALL),
        (MAP, -1, "is truncated", ALL),
        (MAP, -(BLOCK as isize), "is truncated", NO_POND),
        (INDEX, -1, "is truncated", ALL),
        (INDEX, 12 - 181 * 181 * 12, "is truncated", NO_SECOND_WALL),
        (STATICS, -2, "ends before block 1", ALL),
        (STATICS, -7, "ends before block 1", NO_SECOND_WALL),
        (TILEDATA, 3, "3 bytes too many", ALL),
        (TILEDATA, -1, "1315 bytes too many", ALL),
    ] {
        assert_eq!(obstacles(&Install::small().grown(name, by).warns(name, oddity)), left, "{by}");
    }
}

#[test]
fn an_odd_block_of_statics_spoils_no_other() {
    for (changed, start, patch, blamed, oddity, left) in [
        (INDEX, 4, &[13][..], INDEX, "block 0 a length of 13", ALL),
        (INDEX, 4, &[6], INDEX, "block 0 a length of 6", NO_FIRST_WALL),
        (INDEX, 12, &[99], STATICS, "ends before block 1", NO_SECOND_WALL),
        (INDEX, 15, &[0x80], STATICS, "ends before block 1", NO_SECOND_WALL),
        (INDEX, 0, &[0, 0, 0, 0, 14], STATICS, "block 0 at offset 0", NO_FIRST_WALL),
        (STATICS, 7 + 2, &[8], STATICS, "(8, 5) in block 0", NO_FIRST_WALL),
        (STATICS, 7 + 3, &[200], STATICS, "(6, 200) in block 0", NO_FIRST_WALL),
    ] {
        let install = Install::small().patched(changed, start, patch);
        assert_eq!(obstacles(&install.warns(blamed, oddity)), left, "{oddity}");
    }
    let longer = Install::small().grown(INDEX, 12).patched(INDEX, 181 * 181 * 12 + 4, &[7]);
    assert_eq!(obstacles(&longer.warns(INDEX, "beyond the end of the map")), ALL);
    let older = Install::small().with(TILEDATA, tiledata(4, 0x4000)).patched(STATICS, 8, &[0x40]);
    assert_eq!(obstacles(&older.warns(STATICS, "graphic 0x4010")), NO_FIRST_WALL);
}

#[test]
fn blocks_may_overlap() {
    let terrain = Install::small().patched(INDEX, 4, &[14]).open();
    assert_eq!(obstacles(&terrain), ALL);
    assert_eq!(terrain.stand(bare(), at(6, 1, 0)), None);
}

#[test]
fn a_block_ends_after_1024_statics() {
    let mut map = TestMap::flat(4);
    (0..1023).fold(&mut map, |map, _| map.put(LOAF, 0, 0, 0)).put(WALL, 6, 5, 0).put(WALL, 5, 5, 0);
    let terrain = Install::of(&map).warns(INDEX, "more than 1024 statics in block 0");
    assert_eq!(obstacles(&terrain), [true, false, false]);
}

#[test]
fn a_part_of_an_archive_is_read_from_where_it_starts() {
    for (start, patch, oddity, left) in [
        (SLOT_START, &[0; 8][..], "lacks part 7", NO_POND),
        (SLOT_START, &[0xFF; 8], "is truncated", NO_POND),
        (SLOT_START + 12, &[0; 4], "too few bytes in part 7", ALL),
        (SLOT_START + 32, &[1], "part 7 of the map compressed", ALL),
    ] {
        let install = Install::small().packed(4).patched(UOP, start, patch);
        assert_eq!(obstacles(&install.warns(UOP, oddity)), left, "{oddity}");
    }
    assert_eq!(obstacles(&Install::small().packed(4).grown(UOP, -1).warns(UOP, "truncated")), ALL);
}

#[test]
fn tile_data_may_have_any_number_of_items() {
    let mut install = Install::small();
    // The third has the usual length of the other layout, to within one group.
    for (flags, items) in [(4, 0x5000), (8, 0x5000), (4, 0x1_2280), (8, 0x4000)] {
        install = install.with(TILEDATA, tiledata(flags, items));
        let terrain = install.open();
        assert_eq!(terrain.tile(Graphic(HAT.graphic)).unwrap().name, "hat");
        assert!(terrain.warnings().is_empty() && obstacles(&terrain) == ALL);
    }
}

#[test]
fn half_an_entry_is_no_texture() {
    let hill = Install::of(TestMap::flat(4).land(GRASS, 6, 5, 10).land(GRASS, 6, 6, 10));
    let hill = hill.with("texidx.mul", words(&[0, 8192]));
    let terrain = hill.warns("texidx.mul", "8 bytes and needs 12");
    assert_eq!(terrain.stand(bare(), at(5, 5, 0)), Some(at(5, 5, 0)));
}

#[test]
fn many_oddities_in_a_file_make_one_warning() {
    let install = Install::small().patched(STATICS, 7 + 2, &[8]).patched(STATICS, 14 + 2, &[9]);
    install.warns(STATICS, "(the first of several oddities)");
}

#[test]
fn a_facet_that_lacks_a_file_is_left_out() {
    for (present, missing) in [("staidx2.mul", "map2.mul"), ("map2.mul", "staidx2.mul")] {
        let terrain = Install::small().with(present, [0; 12]).open();
        let warning = terrain.warnings().last().unwrap().to_string();
        assert!(warning.contains(missing) && warning.contains("facet 2 is left out"), "{warning}");
        assert_eq!((terrain.size(Facet(2)), obstacles(&terrain)), (None, ALL));
    }
}

#[test]
fn statics_that_nothing_points_to_need_not_be_there() {
    let terrain = Install::of(&TestMap::flat(4)).without(STATICS).warns(STATICS, "is missing");
    assert_eq!(obstacles(&terrain), [false; 3]);
}

#[test]
fn the_second_facet_without_its_statics_is_the_first() {
    let install = Install::of(TestMap::sized(0, 6144, 4096).land(WATER, 6, 5, 0));
    let install = install.with("map1.mul", [0; BLOCK]).with("staidx1.mul", [0; 12]);
    let terrain = install.open();
    assert!(terrain.warnings().iter().any(|it| it.to_string().contains("a copy of facet 0")));
    assert_eq!(terrain.size(Facet(1)), terrain.size(Facet(0)));
    assert_eq!(terrain.stand(Scene::bare(Facet(1)), at(6, 5, 0)), None);
}

#[test]
fn a_folder_is_not_taken_for_a_file() {
    let install = Install::small();
    fs::create_dir(install.path("map2.mul")).unwrap();
    assert!(install.is_small_map());
}

#[test]
#[cfg(target_os = "linux")]
fn of_two_spellings_the_usual_one_is_used() {
    assert_eq!(obstacles(&Install::small().with("MAP4.MUL", "").warns(MAP, "MAP4.MUL")), ALL);
}
