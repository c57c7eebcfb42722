//! A client's folder on disk, to be changed and then opened.

use std::fs;
use std::path::PathBuf;

use runewire_terrain::{ClientFiles, Terrain};
use tempfile::TempDir;

use crate::archive::{TABLE_START, packed};
use crate::map::{TestMap, WALL, WATER};
use crate::{at, bare};

pub(crate) const ALL: [bool; 3] = [true; 3];

pub(crate) const UOP: &str = "map4LegacyMUL.uop";
/// The one slot of the first table.
pub(crate) const SLOT_START: usize = TABLE_START + 12;

pub(crate) struct Install(TempDir);

impl Install {
    pub(crate) fn of(map: &TestMap) -> Self {
        let dir = tempfile::tempdir().unwrap();
        map.write(dir.path());
        Self(dir)
    }

    /// A wall in block 0, another in block 1, and a pond in the last block.
    pub(crate) fn small() -> Self {
        Self::of(TestMap::flat(4).put(WALL, 6, 5, 0).put(WALL, 6, 9, 0).land(WATER, 1445, 1445, 0))
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub(crate) fn without(self, name: &str) -> Self {
        fs::remove_file(self.path(name)).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn grown(self, name: &str, by: isize) -> Self {
        let mut bytes = self.read(name);
        bytes.resize(bytes.len().strict_add_signed(by), 0);
        self.with(name, bytes)
    }

    pub(crate) fn patched(self, name: &str, start: usize, patch: &[u8]) -> Self {
        let mut bytes = self.read(name);
        bytes[start..][..patch.len()].copy_from_slice(patch);
        self.with(name, bytes)
    }

    pub(crate) fn packed(self, facet: u8) -> Self {
        let mul = format!("map{facet}.mul");
        let archive = packed(facet, &self.read(&mul));
        self.without(&mul).with(&format!("map{facet}LegacyMUL.uop"), archive)
    }

    pub(crate) fn open(&self) -> ClientFiles {
        ClientFiles::open(self.0.path()).unwrap()
    }

    pub(crate) fn is_small_map(&self) -> bool {
        obstacles(&self.open()) == ALL
    }

    /// Opens the folder, whose only warning must be this one.
    #[track_caller]
    pub(crate) fn warns(&self, name: &str, oddity: &str) -> ClientFiles {
        let terrain = self.open();
        let [warning] = terrain.warnings() else { panic!("{:?}", terrain.warnings()) };
        assert_eq!(warning.path(), self.path(name), "{warning}");
        let message = warning.to_string();
        assert!(message.contains(name) && message.contains(oddity), "{message}");
        terrain
    }

    #[track_caller]
    pub(crate) fn fails(self, name: &str, fault: &str) {
        let error = ClientFiles::open(self.0.path()).unwrap_err();
        assert_eq!(error.path(), self.path(name), "{error}");
        let message = error.to_string();
        assert!(message.contains(name) && message.contains(fault), "{message}");
    }
}

/// Whether the first wall, the second wall and the pond of [`Install::small`] are there.
#[track_caller]
pub(crate) fn obstacles(terrain: &ClientFiles) -> [bool; 3] {
    let is_blocked = |(x, y)| terrain.stand(bare(), at(x, y, 0)).is_none();
    assert_eq!([(5, 5), (1444, 1445)].map(is_blocked), [false; 2]);
    [(6, 5), (6, 9), (1445, 1445)].map(is_blocked)
}
