//! Folders as they are found on players' disks, and folders that cannot be used.

use std::fs;

use runewire_core::wire::{Direction, Facet, Graphic, Layer};
use runewire_terrain::{ClientFiles, FacetSize, Scene, Terrain};

use crate::archive::{TABLE_START, packed};
use crate::install::{Install, UOP};
use crate::map::*;
use crate::{FACET, at, bare};

#[test]
fn only_the_facets_present_exist() {
    let terrain = Install::small().open();
    assert_eq!(terrain.size(FACET), Some(FacetSize { width: 1448, height: 1448 }));
    assert_eq!([0, 1, 5, 200].map(|facet| terrain.size(Facet(facet))), [None; 4]);
    assert!(terrain.warnings().is_empty());
    assert!(terrain.describe().ends_with("(facet 4)"), "{}", terrain.describe());
}

#[test]
fn names_match_in_any_letter_case() {
    let install = Install::small().packed(4);
    for name in [UOP, "staidx4.mul", "statics4.mul", "tiledata.mul"] {
        fs::rename(install.path(name), install.path(&name.to_uppercase())).unwrap();
    }
    assert!(install.is_small_map());
}

#[test]
fn spare_bytes_after_the_last_block_are_ignored() {
    let spare_block = || Install::small().grown("map4.mul", BLOCK as isize);
    assert!(spare_block().is_small_map());
    assert!(spare_block().packed(4).is_small_map());
    assert!(Install::small().grown("map4.mul", 1000).packed(4).is_small_map());
    assert!(Install::small().grown("staidx4.mul", 24).is_small_map());
}

#[test]
fn the_archive_wins_only_where_the_client_would_use_it() {
    let both = Install::small().packed(4).with("map4.mul", vec![0; 181 * 181 * BLOCK]);
    assert!(!both.is_small_map());
    assert!(both.with("MainMisc.uop", "").is_small_map());
}

#[test]
fn the_first_facet_has_two_widths_and_stands_in_for_the_second() {
    for width in [6144, 7168] {
        let mut map = TestMap::sized(0, width.into(), 4096);
        let check = |install: Install| {
            let (terrain, scene) = (install.open(), Scene::bare(Facet(1)));
            assert_eq!(terrain.size(Facet(0)), Some(FacetSize { width, height: 4096 }));
            assert!(terrain.stand(scene, at(width - 1, 4094, 0)).is_some());
            assert!(terrain.stand(scene, at(width - 1, 4095, 0)).is_none());
            install
        };
        let install = check(Install::of(map.put(WALL, width - 1, 4095, 0)));
        check(install.grown("map0.mul", BLOCK as isize).packed(0).with("map1.mul", ""));
    }
}

#[test]
fn every_layout_of_tile_data_describes_items() {
    let mut install = Install::small();
    for layout in [(4, 0x4000), (4, 0x8000), (8, 0x8000), (8, 0x1_0000)] {
        install = install.with("tiledata.mul", tiledata(layout.0, layout.1));
        let terrain = install.open();
        let tile = |graphic| {
            terrain.tile(Graphic(graphic)).map(|it| (it.name, it.weight, it.layer, it.stacks))
        };
        assert_eq!(tile(LOAF.graphic), Some(("loaf".into(), Some(1), None, true)));
        assert_eq!(tile(HAT.graphic), Some(("hat".into(), Some(2), Some(Layer(6)), false)));
        assert_eq!(tile(LAMP.graphic), Some(("lamp".into(), None, None, false)));
        assert_eq!([tile(0x99), tile(0xFFFF)], [None, None]);
        let nature = |tile: Tile| {
            terrain.tile(Graphic(tile.graphic)).map(|it| [it.container, it.door, it.impassable])
        };
        assert_eq!(nature(CRATE), Some([true, false, true]));
        assert_eq!(nature(DOOR), Some([false, true, true]));
        assert_eq!(nature(HAT), Some([false; 3]));
        assert_eq!(terrain.tile(Graphic(DOOR.graphic)).unwrap().height, 20);
    }
}

#[test]
fn land_without_a_texture_is_level() {
    let height = |install: &Install| install.open().stand(bare(), at(5, 5, 0)).unwrap().z;
    let hill = Install::of(TestMap::flat(4).land(GRASS, 6, 5, 10).land(GRASS, 6, 6, 10));
    let only_texture_1 = [-1, 0, 0, 0, 8192, 0].map(i32::to_le_bytes).concat();
    let hill = hill.with("texidx.mul", only_texture_1).with("TexTerr.def", "# 0 {1} 0");
    assert_eq!(height(&hill), 0);
    let aliases = "\u{FEFF}0 {1, 77} 0\r\n\r\n9 {1} 0\r\n";
    let hill = hill.with("TexTerr.def", aliases);
    assert_eq!(height(&hill), 5);
    let utf_16: Vec<u8> = aliases.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(height(&hill.with("TexTerr.def", utf_16)), 5);
}

#[test]
fn blocks_may_share_their_statics() {
    let install = Install::small().patched("staidx4.mul", 24, &[7, 0, 0, 0, 7, 0, 0, 0]);
    assert_eq!(install.open().stand(bare(), at(6, 16 + 5, 0)), None);
}

#[test]
fn a_missing_file_is_named() {
    for name in ["tiledata.mul", "staidx4.mul", "statics4.mul"] {
        Install::small().without(name).fails(name, "is missing");
    }
    Install::small().without("map4.mul").fails("map4.mul", "and so is map4LegacyMUL.uop");
    let empty = Install::small().without("map4.mul").without("staidx4.mul");
    let fault = |dir| ClientFiles::open(dir).unwrap_err().to_string();
    assert!(fault(empty.path("")).contains("holds no map"));
    assert!(fault(empty.path("elsewhere")).contains("elsewhere: cannot be read"));
}

#[test]
fn an_empty_file_or_tile_data_without_all_its_land_is_named() {
    for name in ["map4.mul", "staidx4.mul", "statics4.mul", "tiledata.mul"] {
        Install::small().with(name, "").fails(name, "is truncated");
    }
    Install::small().with("tiledata.mul", [0; 9000]).fails("tiledata.mul", "has 9000 bytes");
}

#[test]
fn an_archive_without_readable_tables_is_named() {
    for (start, patch, fault) in [
        (0, &b"PK"[..], "is not a UOP archive"),
        (12, &[0xFF; 8], "is truncated"),
        (TABLE_START, &[0xFF; 4], "is truncated"),
        (TABLE_START + 4, &(TABLE_START as u64).to_le_bytes(), "tables run in a circle"),
    ] {
        Install::small().packed(4).patched(UOP, start, patch).fails(UOP, fault);
    }
}

#[test]
fn overlapping_blocks_cannot_fill_memory() {
    let index: Vec<[i32; 3]> = (1..5000).map(|block| [7 * block, 7 * 1024, 0]).collect();
    let index: Vec<u8> = index.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
    let walls = [WALL.graphic as u8, 0, 1, 1, 0, 0, 0].repeat(7000);
    let install = Install::small().with("staidx4.mul", index).with("statics4.mul", walls);
    install.fails("staidx4.mul", "overlap");
}

#[test]
fn damage_to_any_byte_is_refused_or_walkable() {
    let (index, wall) = ([&[0, 0, 0, 0, 7][..], &[0; 43]].concat(), vec![1, 0, 6, 5, 0, 0, 0]);
    let sound = [vec![0x06], packed(0, &[0; 4 * BLOCK]), index, wall];
    let (mut refused, mut walked) = (0, 0);
    for (file, bytes) in sound.iter().enumerate() {
        for position in 0..bytes.len().min(90) {
            let mut files = sound.clone();
            files[file][position] ^= 0x81;
            match ClientFiles::from_bytes(files.each_ref().map(Vec::as_slice)) {
                Ok(terrain) => {
                    let to = terrain.step(Scene::bare(Facet(0)), at(14, 14, 0), Direction::EAST);
                    walked += usize::from(to.is_some());
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 0 && walked > 0, "{refused} refused, {walked} walked");
}
