//! Terrain read from a client's folder.

mod facet;
mod folder;
mod land;
mod layout;
mod lookup3;
mod patches;
mod statics;
mod textures;
mod tiledata;
mod uop;

pub use folder::find_file;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use runewire_core::wire::{Direction, Facet, Graphic, Point};

use self::facet::Map;
use self::folder::Folder;
use self::patches::Verdata;
use self::tiledata::TileData;
use crate::column::{Column, Corners, Solid};
use crate::error::TerrainError;
use crate::terrain::{FacetSize, PatchCounts, Scene, Terrain, TileInfo};
use crate::warning::FileWarning;
use crate::{reach, walk};

/// The maps, statics and tile data of an installed client, held in memory.
///
/// ```no_run
/// use runewire_terrain::{ClientFiles, Terrain};
///
/// let terrain = ClientFiles::open("Ultima Online Classic")?;
/// println!("{}", terrain.describe());
/// # Ok::<(), runewire_terrain::TerrainError>(())
/// ```
pub struct ClientFiles {
    dir: PathBuf,
    tiles: TileData,
    maps: Vec<Option<Arc<Map>>>,
    warnings: Vec<FileWarning>,
}

impl ClientFiles {
    /// Reads every facet that `dir` holds, with its patches. File names may be in any letter case.
    /// Damage that ClassicUO plays through is logged, and kept in [`warnings`](Self::warnings).
    ///
    /// # Errors
    ///
    /// If there is no tile data or no whole facet, or a file cannot be read at all.
    pub fn open(dir: impl AsRef<Path>) -> Result<Self, TerrainError> {
        let sizes: Vec<FacetSize> = (0..).map(Facet).map_while(FacetSize::standard).collect();
        let files = Self::read(Folder::list(dir.as_ref())?, &sizes)?;
        for warning in &files.warnings {
            tracing::warn!("{warning}");
        }
        Ok(files)
    }

    /// One warning for each file that is odd or damaged.
    pub fn warnings(&self) -> &[FileWarning] {
        &self.warnings
    }

    /// For fuzzing: facet 0 as 16 by 16 tiles, from the contents of four files. `map` may be in
    /// either form, and `tiledata` is repeated until it fills the smallest layout.
    #[doc(hidden)]
    pub fn from_bytes(files: [&[u8]; 4]) -> Result<Self, TerrainError> {
        Self::from_bytes_with(files, &[])
    }

    /// [`from_bytes`](Self::from_bytes), with further files by name.
    #[doc(hidden)]
    pub fn from_bytes_with(
        [tiledata, map, index, statics]: [&[u8]; 4],
        more: &[(&str, &[u8])],
    ) -> Result<Self, TerrainError> {
        let mut table = tiledata.repeat(layout::SMALLEST.div_ceil(tiledata.len().max(1)));
        table.truncate(layout::SMALLEST.max(tiledata.len()));
        let form = if map.starts_with(uop::MAGIC) { "map0LegacyMUL.uop" } else { "map0.mul" };
        let names = ["tiledata.mul", form, "staidx0.mul", "statics0.mul"];
        let mut files: Vec<_> = names.into_iter().zip([&table, map, index, statics]).collect();
        files.extend(more);
        Self::read(Folder::holding(&files), &[FacetSize { width: 16, height: 16 }])
    }

    fn read(folder: Folder<'_>, sizes: &[FacetSize]) -> Result<Self, TerrainError> {
        let verdata = Verdata::read(&folder)?;
        let mut tiles = TileData::parse(&folder.require("tiledata.mul")?)?;
        verdata.patch_tiles(&mut tiles);
        if let Some(index) = folder.read("texidx.mul")? {
            tiles.level_untextured(&textures::present(&index, folder.read("TexTerr.def")?));
        }
        let maps = facet::read_all(&folder, sizes, &tiles, &verdata)?;
        Ok(Self { dir: folder.dir().to_owned(), tiles, maps, warnings: folder.warnings() })
    }

    fn map(&self, facet: Facet) -> Option<&Map> {
        self.maps.get(usize::from(facet.0))?.as_deref()
    }

    fn fill(&self, scene: Scene<'_>, tile: Point, column: &mut Column) {
        let Some(Map { land, statics, .. }) = self.map(scene.facet) else { return };
        let Some(cell) = land.cell(tile.x, tile.y) else { return };
        // Looked up before the land is used, so that both wait for memory at once.
        let statics = statics.at(land.locate(tile.x, tile.y));
        let kind = self.tiles.land(cell.id);
        if !kind.void {
            let corner = |east, south| match land.cell(tile.x + east, tile.y + south) {
                _ if kind.level => cell.z,
                Some(next) => next.z,
                None => 0,
            };
            let corners = Corners([cell.z, corner(1, 0), corner(1, 1), corner(0, 1)]);
            column.push(Solid::land(corners, kind.impassable));
        }
        statics.for_each(|solid| column.push(solid));
        scene.items.each_at(scene.facet, tile.x, tile.y, &mut |graphic, z| {
            let shape = self.tiles.loose_shape(graphic).filter(|shape| shape.is_solid());
            column.extend(shape.map(|shape| Solid::placed(shape, z)));
        });
    }

    /// Moves `at` to the height that `pick` finds among the solids on its tile.
    fn settle(
        &self,
        scene: Scene<'_>,
        at: Point,
        pick: impl FnOnce(&mut Column) -> Option<i8>,
    ) -> Option<Point> {
        let mut column = Column::new();
        self.fill(scene, at, &mut column);
        Some(Point { z: pick(&mut column)?, ..at })
    }
}

impl Terrain for ClientFiles {
    fn describe(&self) -> String {
        let present = self.maps.iter().enumerate().filter(|(_, map)| map.is_some());
        let facets: Vec<String> = present.map(|(facet, _)| facet.to_string()).collect();
        let noun = if facets.len() == 1 { "facet" } else { "facets" };
        format!("client files in {} ({noun} {})", self.dir.display(), facets.join(", "))
    }

    fn size(&self, facet: Facet) -> Option<FacetSize> {
        Some(self.map(facet)?.land.size)
    }

    fn step(&self, scene: Scene<'_>, from: Point, direction: Direction) -> Option<Point> {
        walk::step(|tile, column| self.fill(scene, tile, column), from, direction)
    }

    fn stand(&self, scene: Scene<'_>, near: Point) -> Option<Point> {
        self.settle(scene, near, |column| walk::stand(column, near.z))
    }

    fn land(&self, scene: Scene<'_>, from: Point, at: Point) -> Option<Point> {
        self.settle(scene, at, |column| reach::rest(column, from, at.z))
    }

    fn in_sight(&self, scene: Scene<'_>, from: Point, to: Point) -> bool {
        self.size(scene.facet).is_some_and(|size| size.contains(from) && size.contains(to))
            && reach::in_sight(|tile, column| self.fill(scene, tile, column), from, to)
    }

    fn tile(&self, graphic: Graphic) -> Option<TileInfo> {
        self.tiles.info(graphic)
    }

    fn patches(&self, facet: Facet) -> PatchCounts {
        self.map(facet).map(|map| map.patches).unwrap_or_default()
    }
}

impl fmt::Debug for ClientFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClientFiles").field("dir", &self.dir).finish_non_exhaustive()
    }
}
