//! The types that packets are made of, and the reader and writer beneath them.
//!
//! Nothing here panics or allocates, whatever the bytes: what cannot be read or written is an
//! [`Error`]. Numbers are big-endian.
//!
//! ```
//! use runewire_core::{Capabilities, wire::{Reader, Serial}};
//!
//! let mut reader = Reader::new(&[0x40, 0, 0, 1, 0xFF], Capabilities::MODERN);
//! assert!(Serial(reader.u32()?).is_item());
//! assert_eq!(reader.u16().unwrap_err().offset(), 4);
//! # Ok::<(), runewire_core::wire::Error>(())
//! ```

#[macro_use]
mod newtype;

pub(crate) mod codec;
mod cursor;
mod error;
mod geometry;
mod ids;
mod list;
mod opaque;
mod text;
pub(crate) mod trace;

pub use cursor::{Reader, Writer};
pub use error::{Error, ErrorKind};
pub use geometry::{Direction, Facet, Point};
pub use ids::{Body, Cliloc, Graphic, Hue, Layer, Opcode, Serial, Sound};
pub use list::{Element, Iter, List};
pub use opaque::{Bytes, REDACTED, Secret};
pub use text::{Chars, Text};
