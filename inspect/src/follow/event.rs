//! What comes of following a connection.

use runewire_core::Capabilities;
use runewire_core::stream::huffman::{compress, max_compressed_len};
use runewire_core::stream::{Encryption, Seed};

use crate::secrets::Trust;

/// Something that one side sent.
#[derive(Clone)]
pub(crate) enum Event {
    /// The connection's opening, which on a game connection is the key.
    Seed { bytes: Vec<u8>, seed: Seed, is_key: bool },
    /// A packet, decrypted and decompressed.
    Frame { bytes: Vec<u8>, coding: Coding, trust: Trust },
    /// Part of the answer to a status poll, which has no framing.
    Status(Vec<u8>),
    /// Why nothing more from this side can be followed.
    Lost(String),
}

/// How a connection carries packets, in both directions, at one moment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Coding {
    pub(crate) caps: Capabilities,
    /// The client's cipher and its seed, once its first packet has shown them.
    pub(crate) cipher: Option<(Encryption, u32)>,
    /// Whether the server's packets are compressed.
    pub(crate) is_compressed: bool,
}

/// A bare seed may be the key of a redirect that was not seen.
pub(crate) fn may_be_key(seed: Seed, is_key: bool) -> bool {
    is_key || seed.version().is_none()
}

/// Puts another value in the bytes of a seed, bare or in its packet.
pub(crate) fn replace_seed(bytes: &mut [u8], seed: Seed, value: u32) {
    let start = usize::from(seed.version().is_some());
    bytes[start..][..size_of::<u32>()].copy_from_slice(&value.to_be_bytes());
}

pub(crate) fn compressed(frame: &[u8]) -> Vec<u8> {
    let mut wire = vec![0; max_compressed_len(frame.len())];
    let length = compress(frame, &mut wire).expect("the buffer is as long as any result");
    wire.truncate(length);
    wire
}
