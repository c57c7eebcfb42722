//! Reading and writing the fields of a packet.

mod geometry;
mod ids;

pub use geometry::{Direction, Facet, Point};
pub use ids::{Graphic, Hue, Layer, Serial};
