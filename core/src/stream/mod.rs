//! What lies between a socket's bytes and packets. No game rule is enforced here, so a proxy can
//! use this layer alone.
//!
//! [`ClientStream`] cuts what a client sends into a seed and frames, and [`ServerStream`] does the
//! same for a server's replies. The rest are their parts.
//!
//! ```
//! use runewire_core::stream::{ClientStream, Framer, Piece};
//!
//! let mut bytes = [0x7F, 0, 0, 1, 0xF1, 0, 4, 0xFF];
//! let mut stream = ClientStream::new(Framer::default());
//!
//! let Some(Piece::Seed { length, .. }) = stream.read(&mut bytes)? else { panic!() };
//! let frame = stream.read(&mut bytes[length..])?;
//! assert_eq!(frame, Some(Piece::Frame(&[0xF1, 0, 4, 0xFF])));
//! # Ok::<(), runewire_core::stream::StreamError>(())
//! ```

pub mod cipher;
mod client;
mod encryption;
mod framing;
pub mod huffman;
mod relogin;
mod seed;
mod server;

pub use client::{ClientStream, Piece};
pub(crate) use encryption::is_welcome_any_time;
pub use encryption::{Encryption, Upstream};
pub use framing::Framer;
pub use seed::Seed;
pub use server::ServerStream;

use crate::wire::Opcode;

/// The longest packet, whose length fills its 16-bit field.
pub const MAX_FRAME: usize = u16::MAX as usize;

/// Why a stream cannot be followed any further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StreamError {
    /// Nobody uses this opcode, so its packet has no known end.
    #[error("unknown opcode {0}")]
    UnknownOpcode(Opcode),
    /// A length field is too small to cover itself.
    #[error("packet {0} has a length under 3")]
    BadLength(Opcode),
    /// A packet is longer than the buffer that it must fit in.
    #[error("packet {0} is longer than the buffer")]
    TooLong(Opcode),
    /// The seed is 0, or the `FFFFFFFF` that opens Kingdom Reborn's own handshake.
    #[error("the seed is 0 or opens a Kingdom Reborn handshake")]
    BadSeed,
    /// The first packet is no opening in clear, nor under any cipher that is supported.
    #[error("the client looks encrypted, with a cipher or key that cannot be read")]
    Unreadable,
}
