//! Folders as they are found on players' disks, and folders that are damaged.

use std::fs;
use std::path::PathBuf;

use runewire_core::wire::{Direction, Facet, Graphic, Layer};
use runewire_terrain::{ClientFiles, FacetSize, Scene, Terrain};
use tempfile::TempDir;

use crate::archive::{TABLE_START, packed};
use crate::map::*;
use crate::{FACET, at, bare};

const UOP: &str = "map4LegacyMUL.uop";
/// The one slot of the first table.
const SLOT_START: usize = TABLE_START + 12;

struct Install(TempDir);

impl Install {
    fn of(map: &TestMap) -> Self {
        let dir = tempfile::tempdir().unwrap();
        map.write(dir.path());
        Self(dir)
    }

    /// A wall in block 0, another in block 1, and a pond in the last block.
    fn small() -> Self {
        Self::of(TestMap::flat(4).put(WALL, 6, 5, 0).put(WALL, 6, 9, 0).land(WATER, 1445, 1445, 0))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    fn without(self, name: &str) -> Self {
        fs::remove_file(self.path(name)).unwrap();
        self
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn grown(self, name: &str, by: isize) -> Self {
        let mut bytes = self.read(name);
        bytes.resize(bytes.len().strict_add_signed(by), 0);
        self.with(name, bytes)
    }

    fn patched(self, name: &str, start: usize, patch: &[u8]) -> Self {
        let mut bytes = self.read(name);
        bytes[start..][..patch.len()].copy_from_slice(patch);
        self.with(name, bytes)
    }

    fn packed(self, facet: u8) -> Self {
        let mul = format!("map{facet}.mul");
        let archive = packed(facet, &self.read(&mul));
        self.without(&mul).with(&format!("map{facet}LegacyMUL.uop"), archive)
    }

    fn open(&self) -> ClientFiles {
        ClientFiles::open(self.0.path()).unwrap()
    }

    fn is_small_map(&self) -> bool {
        let terrain = self.open();
        let is_free = |x, y| terrain.stand(bare(), at(x, y, 0)).is_some();
        is_free(5, 5) && !is_free(6, 5) && is_free(1444, 1445) && !is_free(1445, 1445)
    }

    #[track_caller]
    fn fails(self, name: &str, fault: &str) {
        let error = ClientFiles::open(self.0.path()).unwrap_err();
        assert_eq!(error.path(), self.path(name), "{error}");
        let message = error.to_string();
        assert!(message.contains(name) && message.contains(fault), "{message}");
    }
}

#[test]
fn only_the_facets_present_exist() {
    let terrain = Install::small().open();
    assert_eq!(terrain.size(FACET), Some(FacetSize { width: 1448, height: 1448 }));
    assert_eq!([0, 1, 5, 200].map(|facet| terrain.size(Facet(facet))), [None; 4]);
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
    assert_eq!(height(&hill.with("TexTerr.def", "\u{FEFF}0 {1, 77} 0\r\n\r\n9 {1} 0\r\n")), 5);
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
    fs::create_dir(empty.path("map2.mul")).unwrap();
    empty.fails("map2.mul", "cannot be read");
}

#[test]
#[cfg(target_os = "linux")]
fn two_spellings_of_one_name_are_refused() {
    let install = Install::small().with("MAP4.MUL", "");
    let message = ClientFiles::open(install.0.path()).unwrap_err().to_string();
    assert!(["MAP4.MUL", "map4.mul", "letter case"].iter().all(|word| message.contains(word)));
}

#[test]
fn a_truncated_file_is_named() {
    for name in ["map4.mul", "staidx4.mul", "statics4.mul", "tiledata.mul"] {
        Install::small().grown(name, -1).fails(name, "is truncated");
        Install::small().with(name, "").fails(name, "is truncated");
    }
    Install::small().grown("tiledata.mul", -1316).fails("tiledata.mul", "no layout has 3187420");
    Install::small().with("texidx.mul", [0; 13]).fails("texidx.mul", "13 bytes and needs 24");
    for length in [-1, -900_000] {
        Install::small().packed(4).grown(UOP, length).fails(UOP, "is truncated");
    }
}

#[test]
fn an_inconsistent_map_is_named() {
    Install::small().grown("map4.mul", 1).fails("map4.mul", "is too long");
    Install::small().grown("map4.mul", -1).packed(4).fails(UOP, "bytes in part 7");
    for (start, patch, fault) in [
        (0, &b"PK"[..], "is not a UOP archive"),
        (12, &[0xFF; 8], "is truncated"),
        (TABLE_START, &[0xFF; 4], "is truncated"),
        (TABLE_START + 4, &(TABLE_START as u64).to_le_bytes(), "tables run in a circle"),
        (SLOT_START, &[0; 8], "lacks part 7"),
        (SLOT_START, &[0xFF; 8], "is truncated"),
        (SLOT_START + 32, &[1], "part 7 of the map compressed"),
    ] {
        Install::small().packed(4).patched(UOP, start, patch).fails(UOP, fault);
    }
}

#[test]
fn inconsistent_statics_are_named() {
    let (index, statics) = ("staidx4.mul", "statics4.mul");
    Install::small().patched(index, 4, &[8]).fails(index, "block 0 a length of 8");
    Install::small().patched(index, 0, &[0, 0, 0, 0, 21]).fails(index, "overlap");
    Install::small().patched(index, 12, &[99]).fails(statics, "ends before block 1");
    Install::small().patched(statics, 7 + 2, &[8]).fails(statics, "(8, 5) in block 0");
    let longer = Install::small().grown(index, 12);
    longer.patched(index, 181 * 181 * 12 + 4, &[7]).fails(index, "beyond the end of the map");
    let older = Install::small().with("tiledata.mul", tiledata(4, 0x4000));
    older.patched(statics, 7 + 1, &[0x40]).fails(statics, "graphic 0x4010");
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
