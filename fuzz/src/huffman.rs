//! Compression comes back whole, and decompression ignores how its buffers are cut.
//!
//! The input is three sizes and some bytes, which serve both as packets and as a compressed stream.

use runewire_core::Capabilities;
use runewire_core::packet::descriptors;
use runewire_core::stream::huffman::{Decompressor, compress, max_compressed_len};

use crate::input::Input;

/// Checks one input.
pub fn check(input: &[u8]) {
    let mut input = Input(input);
    let [packet, piece, room] = input.array().map(|size| usize::from(size) + 1);
    let bytes = input.0;

    let wire: Vec<u8> = bytes.chunks(packet).flat_map(compressed).collect();
    assert_eq!(decompressed(&wire, piece, room), bytes);
    assert_eq!(decompressed(&compressed(bytes), usize::MAX, bytes.len() + 1), bytes);

    assert_eq!(decompressed(bytes, piece, room), decompressed(bytes, 1, 1));
}

fn compressed(packet: &[u8]) -> Vec<u8> {
    let mut wire = vec![0xFF; max_compressed_len(packet.len())];
    let length = compress(packet, &mut wire).expect("the stated room is enough");
    wire.truncate(length);
    wire
}

/// Decompresses `piece` bytes at a time, into a buffer of `room` bytes.
fn decompressed(wire: &[u8], piece: usize, room: usize) -> Vec<u8> {
    let (mut decompressor, mut plain, mut out) = (Decompressor::new(), Vec::new(), vec![0; room]);
    for mut unread in wire.chunks(piece) {
        loop {
            let progress = decompressor.decompress(unread, &mut out);
            plain.extend(&out[..progress.written]);
            unread = &unread[progress.read..];
            if progress.written < room {
                assert!(unread.is_empty(), "it stopped with both input and room left");
                break;
            }
        }
    }
    plain
}

/// Packets, as they are and compressed.
pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (number, descriptor) in (0..).zip(descriptors().step_by(4)) {
        let packet = runewire_samples::bytes(descriptor, Capabilities::MODERN, number);
        let sizes = fastrand::Rng::with_seed(number).u32(..).to_be_bytes();
        seeds.extend([&compressed(&packet), &packet].map(|bytes| [&sizes[..3], bytes].concat()));
    }
    seeds
}
