//! Files that replace parts of others: `verdata.mul`, and each facet's `mapdif` and `stadif`.

use bytes::Buf;
use runewire_core::wire::Facet;
use rustc_hash::FxHashMap;

use super::folder::{File, Folder, INDEX_ENTRY};
use super::land::{BLOCK, Land, blocks};
use super::statics::Records;
use super::tiledata::TileData;
use crate::error::TerrainError;
use crate::terrain::PatchCounts;
use crate::warning::Oddity;

/// What replaces the statics of some blocks.
pub(super) type StaticPatches<'a> = FxHashMap<usize, Option<Records<'a>>>;

const COUNT: usize = 4;
const VERDATA_ENTRY: usize = 20;
// How `verdata.mul` numbers the files that it patches.
const MAP_0: u32 = 0;
const STATICS_0: u32 = 2;
const TILEDATA: u32 = 30;

/// Patches to the tile data and to facet 0.
pub(super) struct Verdata<'a> {
    file: File<'a>,
    entries: usize,
}

struct Patch {
    block: usize,
    offset: usize,
    length: usize,
}

impl<'a> Verdata<'a> {
    pub(super) fn read(folder: &'a Folder<'_>) -> Result<Self, TerrainError> {
        let file = folder.read("verdata.mul")?.unwrap_or_else(|| folder.empty("verdata.mul"));
        let count = file.bytes.as_slice().try_get_i32_le().unwrap_or(0);
        let needed = COUNT.saturating_add(VERDATA_ENTRY.saturating_mul(count as u32 as usize));
        if (1..needed).contains(&file.bytes.len()) {
            file.expect_length(needed);
        }
        Ok(Self { file, entries: count.try_into().unwrap_or(0) })
    }

    pub(super) fn patches_the_map(&self) -> bool {
        self.patches_to(MAP_0).chain(self.patches_to(STATICS_0)).next().is_some()
    }

    pub(super) fn patch_tiles(&self, tiles: &mut TileData) {
        for Patch { block, offset, length } in self.patches_to(TILEDATA) {
            let bytes = self.file.span(offset, length).ok();
            if bytes.and_then(|bytes| tiles.patch(block, bytes)).is_none() {
                self.file.warn(Oddity::TilePatchMisfit(block));
            }
        }
    }

    pub(super) fn patch_map(&'a self, land: &mut Land, statics: &mut StaticPatches<'a>) {
        let (file, count) = (&self.file, blocks(land.size));
        let fits = |patch: &Patch| is_on_map(file, patch.block, count);
        for Patch { block, offset, .. } in self.patches_to(MAP_0).filter(fits) {
            land.patch(block, file, offset);
        }
        for Patch { block, offset, length } in self.patches_to(STATICS_0).filter(fits) {
            statics.insert(block, Some(Records { index: file, data: file, offset, length }));
        }
    }

    fn patches_to(&self, target: u32) -> impl Iterator<Item = Patch> {
        let entries = self.file.up_to(COUNT, usize::MAX).chunks_exact(VERDATA_ENTRY);
        entries.take(self.entries).filter_map(move |mut entry| {
            let is_wanted = entry.get_u32_le() == target;
            let [block, offset, length] = [(); 3].map(|()| entry.get_u32_le() as usize);
            is_wanted.then_some(Patch { block, offset, length })
        })
    }
}

/// A facet's five `dif` files. Each list names blocks, and the other files hold them in that order.
pub(super) struct Difs<'a> {
    land_list: File<'a>,
    land: File<'a>,
    static_list: File<'a>,
    index: File<'a>,
    statics: File<'a>,
}

impl<'a> Difs<'a> {
    /// ClassicUO looks for the others only if the list of land is there.
    pub(super) fn read(folder: &'a Folder<'_>, facet: Facet) -> Result<Option<Self>, TerrainError> {
        let name = |stem| format!("{stem}{}.mul", facet.0);
        let Some(land_list) = folder.read(&name("mapdifl"))? else {
            if let Some(stray) = folder.find(&name("stadifl")).or(folder.find(&name("mapdif"))) {
                folder.warn(stray, Oddity::IgnoredWithout(name("mapdifl")));
            }
            return Ok(None);
        };
        let [land, static_list, index, statics] =
            ["mapdif", "stadifl", "stadifi", "stadif"].map(|it| folder.read_or_empty(&name(it)));
        let (land, static_list, index, statics) = (land?, static_list?, index?, statics?);
        Ok(Some(Self { land_list, land, static_list, index, statics }))
    }

    pub(super) fn patch_map(
        &'a self,
        land: &mut Land,
        statics: &mut StaticPatches<'a>,
    ) -> PatchCounts {
        let (count, mut applied) = (blocks(land.size), PatchCounts::default());
        // The client applies none of a list if a file that goes with it is empty.
        if self.land.bytes.is_empty() {
            self.land.expect_length(listed(&self.land_list).len() * BLOCK);
        } else {
            for (nth, block) in listed(&self.land_list).enumerate() {
                if is_on_map(&self.land_list, block, count) {
                    land.patch(block, &self.land, nth * BLOCK);
                }
                applied.land += 1;
            }
        }
        self.index.expect_length(listed(&self.static_list).len() * INDEX_ENTRY);
        if self.statics.bytes.is_empty() {
            self.statics.expect_length(listed(&self.static_list).len().min(1));
        } else {
            let entries = Records::listed(&self.index, &self.statics);
            for (block, records) in listed(&self.static_list).zip(entries) {
                if is_on_map(&self.static_list, block, count) {
                    statics.insert(block, records);
                }
                applied.statics += 1;
            }
        }
        applied
    }
}

fn listed<'a>(list: &'a File<'_>) -> impl ExactSizeIterator<Item = usize> + 'a {
    let (blocks, _) = list.bytes.as_chunks();
    list.expect_length(size_of_val(blocks));
    blocks.iter().map(|&block| u32::from_le_bytes(block) as usize)
}

fn is_on_map(list: &File<'_>, block: usize, count: usize) -> bool {
    if block >= count {
        list.warn(Oddity::BlockOffMap(block));
    }
    block < count
}
