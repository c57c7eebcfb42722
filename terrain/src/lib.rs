//! The ground: where a player can walk, where an item lands, and what can be seen from where.
//!
//! [`OpenGround`] needs no files. [`ClientFiles`] follows the maps in a client's folder.
//! [`find_path`] finds a way over either.
//!
//! ```
//! use runewire_core::wire::{Direction, Facet, Point};
//! use runewire_terrain::{OpenGround, Scene, Terrain};
//!
//! let scene = Scene::bare(Facet(0));
//! let corner = Point::new(0, 0, 5);
//! assert_eq!(OpenGround.step(scene, corner, Direction::EAST), Some(Point::new(1, 0, 5)));
//! assert_eq!(OpenGround.step(scene, corner, Direction::WEST), None);
//! ```

mod column;
mod error;
mod files;
mod open;
mod path;
mod reach;
mod terrain;
mod walk;
mod warning;

pub use error::TerrainError;
pub use files::{ClientFiles, find_file};
pub use open::OpenGround;
pub use path::{Goal, find_path, find_path_by};
pub use terrain::{FacetSize, GroundItems, PatchCounts, Scene, Terrain, TileInfo};
pub use warning::FileWarning;
