//! The compression of what a server sends on the game connection.
//!
//! Each packet is the codes of its bytes, high bit first, then an end code, then padding to a whole
//! byte. A packet therefore compresses to the same bytes wherever it stands in a stream.
//!
//! ```
//! use runewire_core::stream::huffman::{Decompressor, compress, max_compressed_len};
//!
//! let ping = [0x73, 0x00];
//! let mut wire = [0; max_compressed_len(2)];
//! let len = compress(&ping, &mut wire)?;
//!
//! let mut plain = [0; 16];
//! let progress = Decompressor::new().decompress(&wire[..len], &mut plain);
//! assert_eq!(plain[..progress.written], ping);
//! # Ok::<(), runewire_core::stream::huffman::NoRoom>(())
//! ```

mod codes;
mod decode;
mod encode;

pub use decode::{Decompressor, Progress};
pub use encode::{NoRoom, compress, max_compressed_len};
