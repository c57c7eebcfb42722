//! Terrain read from a client's folder.

mod folder;
mod land;
mod lookup3;
mod statics;
mod textures;
mod tiledata;
mod uop;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use runewire_core::wire::{Direction, Facet, Graphic, Point};

use self::folder::{File, Folder};
use self::land::Land;
use self::statics::Statics;
use self::tiledata::TileData;
use super::column::{Column, Corners, Solid};
use super::error::Fault;
use super::{FacetSize, Scene, Terrain, TerrainError, TileInfo, reach, walk};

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
}

struct Map {
    land: Land,
    statics: Statics,
}

impl ClientFiles {
    /// Reads every facet that `dir` holds. File names may be in any letter case.
    ///
    /// # Errors
    ///
    /// If there is no map, or a file is missing, truncated or at odds with another.
    pub fn open(dir: impl AsRef<Path>) -> Result<Self, TerrainError> {
        let dir = dir.as_ref();
        let folder = Folder::list(dir)?;
        let mut tiles = TileData::parse(&folder.require("tiledata.mul")?)?;
        if let Some(index) = folder.read("texidx.mul")? {
            tiles.level_untextured(&textures::present(&index, folder.read("TexTerr.def")?)?);
        }
        let mut maps: Vec<Option<Arc<Map>>> = Vec::new();
        for (facet, size) in (0..).map(Facet).map_while(|it| Some((it, FacetSize::standard(it)?))) {
            let map = Map::read(&folder, facet, size, &tiles)?.map(Arc::new);
            // Older installations have one map for the first two facets.
            maps.push(if facet == Facet(1) { map.or_else(|| maps[0].clone()) } else { map });
        }
        if maps.iter().all(Option::is_none) {
            return Err(Fault::NoMaps.at(dir));
        }
        Ok(Self { dir: dir.to_owned(), tiles, maps })
    }

    /// For fuzzing: facet 0 as 16 by 16 tiles, from the contents of four files. `map` may be in
    /// either form, and `tiledata` is repeated until it fills the smallest layout.
    #[doc(hidden)]
    pub fn from_bytes([tiledata, map, index, statics]: [&[u8]; 4]) -> Result<Self, TerrainError> {
        let file = |name: &str, bytes: &[u8]| File { path: name.into(), bytes: bytes.to_vec() };
        let mut table = tiledata.repeat(tiledata::SMALLEST.div_ceil(tiledata.len().max(1)));
        table.truncate(tiledata::SMALLEST.max(tiledata.len()));
        let tiles = TileData::parse(&file("tiledata.mul", &table))?;
        let size = FacetSize { width: 16, height: 16 };
        let land = if map.starts_with(uop::MAGIC) {
            Land::from_uop(file("map0LegacyMUL.uop", map), Facet(0), size)?
        } else {
            Land::from_mul(file("map0.mul", map), size)?
        };
        let (index, statics) = (file("staidx0.mul", index), file("statics0.mul", statics));
        let statics = Statics::parse(&index, &statics, size, &tiles)?;
        Ok(Self { dir: PathBuf::new(), tiles, maps: vec![Some(Arc::new(Map { land, statics }))] })
    }

    fn map(&self, facet: Facet) -> Option<&Map> {
        self.maps.get(usize::from(facet.0))?.as_deref()
    }

    fn fill(&self, scene: Scene<'_>, tile: Point, column: &mut Column) {
        let Some(Map { land, statics }) = self.map(scene.facet) else { return };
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

impl Map {
    fn read(
        folder: &Folder,
        facet: Facet,
        size: FacetSize,
        tiles: &TileData,
    ) -> Result<Option<Self>, TerrainError> {
        let Facet(n) = facet;
        let (mul, uop) = (format!("map{n}.mul"), format!("map{n}LegacyMUL.uop"));
        let (index, statics) = (format!("staidx{n}.mul"), format!("statics{n}.mul"));
        // ClassicUO takes MainMisc.uop as the sign of an installation whose archives are current.
        let packed = folder.has(&uop) && (folder.has("MainMisc.uop") || !folder.has(&mul));
        let land = match folder.read(if packed { &uop } else { &mul })? {
            None if n == 1 && folder.has("staidx0.mul") => return Ok(None),
            Some(file) if n == 1 && file.bytes.is_empty() => return Ok(None),
            Some(file) if packed => Land::from_uop(file, facet, size)?,
            Some(file) => Land::from_mul(file, size)?,
            None if folder.has(&index) => return Err(folder.blame(&mul, Fault::MissingMap(uop))),
            None => return Ok(None),
        };
        let (index, statics) = (folder.require(&index)?, folder.require(&statics)?);
        Ok(Some(Self { statics: Statics::parse(&index, &statics, land.size, tiles)?, land }))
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
}

impl fmt::Debug for ClientFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClientFiles").field("dir", &self.dir).finish_non_exhaustive()
    }
}
