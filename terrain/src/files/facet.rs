//! Which files make up each facet.

use std::sync::Arc;

use runewire_core::wire::Facet;

use super::folder::Folder;
use super::land::{Land, blocks};
use super::patches::{Difs, StaticPatches, Verdata};
use super::statics::Statics;
use super::tiledata::TileData;
use crate::error::{Fault, TerrainError};
use crate::terrain::{FacetSize, PatchCounts};
use crate::warning::Oddity;

const FIRST: Facet = Facet(0);
/// Older installations have one map for the first two facets.
const SECOND: Facet = Facet(1);

pub(super) struct Map {
    pub(super) land: Land,
    pub(super) statics: Statics,
    pub(super) patches: PatchCounts,
}

/// A facet that lacks a file is left out, as the client fails only on entering it.
pub(super) fn read_all(
    folder: &Folder<'_>,
    sizes: &[FacetSize],
    tiles: &TileData,
    verdata: &Verdata<'_>,
) -> Result<Vec<Option<Arc<Map>>>, TerrainError> {
    let reader = Reader { folder, tiles, verdata };
    let (mut maps, mut first_absence) = (Vec::<Option<Arc<Map>>>::new(), None);
    for (facet, &size) in (0..).map(Facet).zip(sizes) {
        let first = maps.first().cloned().flatten().filter(|_| facet == SECOND);
        let map = match &first {
            Some(first) if !reader.has_land(SECOND) => reader.second_from(first, size).map(Some),
            _ => reader.map(facet, facet, size).map(|map| map.map(Arc::new)),
        };
        maps.push(match map {
            Err(error) if error.is_absence() => {
                let outcome = first.as_ref().map(|_| Oddity::FacetCopied);
                folder.warn(error.path(), outcome.unwrap_or(Oddity::FacetLeftOut(facet.0)));
                first_absence.get_or_insert(error);
                first
            }
            map => map?,
        });
    }
    if maps.iter().all(Option::is_none) {
        return Err(first_absence.unwrap_or_else(|| Fault::NoMaps.at(folder.dir())));
    }
    Ok(maps)
}

struct Reader<'a> {
    folder: &'a Folder<'a>,
    tiles: &'a TileData,
    verdata: &'a Verdata<'a>,
}

impl Reader<'_> {
    /// The first facet's files, under the second's patches.
    fn second_from(&self, first: &Arc<Map>, size: FacetSize) -> Result<Arc<Map>, TerrainError> {
        let is_same = first.patches == PatchCounts::default()
            && !self.verdata.patches_the_map()
            && self.difs(SECOND)?.is_none();
        let own = if is_same { None } else { self.map(SECOND, FIRST, size)? };
        Ok(own.map_or_else(|| first.clone(), Arc::new))
    }

    /// `facet`, from the map and statics of `source`.
    fn map(
        &self,
        facet: Facet,
        source: Facet,
        size: FacetSize,
    ) -> Result<Option<Map>, TerrainError> {
        let Self { folder, tiles, verdata } = *self;
        let ([mul, uop], Facet(n)) = (land_names(source), source);
        let (index, statics) = (format!("staidx{n}.mul"), format!("statics{n}.mul"));
        let mut land = if self.is_packed(source) {
            Land::from_uop(&folder.require(&uop)?, source, size)?
        } else if folder.has(&mul) {
            Land::from_mul(folder.require(&mul)?, size)
        } else if folder.has(&index) {
            return Err(folder.blame(&mul, Fault::MissingMap(uop)));
        } else {
            return Ok(None);
        };
        let index = folder.require(&index)?;
        // The client gives up the second facet's own files for want of statics, needed or not.
        let is_needed = source == SECOND || index.index().any(|entry| entry.is_some());
        let data =
            if is_needed { folder.require(&statics) } else { folder.read_or_empty(&statics) }?;

        let (difs, mut replaced) = (self.difs(facet)?, StaticPatches::default());
        if facet == FIRST {
            verdata.patch_map(&mut land, &mut replaced);
        }
        let patches = difs.as_ref().map(|difs| difs.patch_map(&mut land, &mut replaced));
        let statics = Statics::parse((&index, &data), &replaced, blocks(land.size), tiles)?;
        Ok(Some(Map { land, statics, patches: patches.unwrap_or_default() }))
    }

    /// An archive has its patches built in.
    fn difs(&self, facet: Facet) -> Result<Option<Difs<'_>>, TerrainError> {
        if self.is_packed(facet) { Ok(None) } else { Difs::read(self.folder, facet) }
    }

    fn has_land(&self, facet: Facet) -> bool {
        let [mul, uop] = land_names(facet);
        let path = self.folder.find(if self.is_packed(facet) { &uop } else { &mul });
        path.is_some_and(|path| !path.metadata().is_ok_and(|file| file.len() == 0))
    }

    /// ClassicUO takes `MainMisc.uop` as the sign of an installation whose archives are current.
    fn is_packed(&self, facet: Facet) -> bool {
        let [mul, uop] = land_names(facet);
        self.folder.has(&uop) && (self.folder.has("MainMisc.uop") || !self.folder.has(&mul))
    }
}

fn land_names(Facet(n): Facet) -> [String; 2] {
    [format!("map{n}.mul"), format!("map{n}LegacyMUL.uop")]
}
