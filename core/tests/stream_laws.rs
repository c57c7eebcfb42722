//! What holds for compression and ciphers on any input.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use runewire_core::stream::cipher::{LoginCipher, LoginKeys, Md5Cipher, TwofishCipher};
use runewire_core::stream::huffman::{Decompressor, compress, max_compressed_len};
use twofish::Twofish;
use twofish::cipher::{Array, BlockCipherEncrypt, KeyInit};

fn compressed(packet: &[u8]) -> Vec<u8> {
    let mut out = vec![0xFF; max_compressed_len(packet.len())];
    let len = compress(packet, &mut out).unwrap();
    out[..len].to_vec()
}

fn decompressed(wire: &[u8], piece: usize, room: usize) -> Vec<u8> {
    let mut decompressor = Decompressor::new();
    let (mut plain, mut out) = (Vec::new(), vec![0; room]);
    for mut input in wire.chunks(piece) {
        loop {
            let progress = decompressor.decompress(input, &mut out);
            plain.extend(&out[..progress.written]);
            input = &input[progress.read..];
            if progress.written < room {
                break;
            }
        }
        assert!(input.is_empty());
    }
    plain
}

#[test]
fn a_packet_is_its_codes_then_the_end_code_then_padding() {
    assert_eq!(compressed(&[]), [0b1101_0000]);
    assert_eq!(compressed(&[0]), [0b0011_0100]);
    assert_eq!(compressed(&[0, 0]), [0b0000_1101]);
    assert_eq!(compressed(&[1]), [0b1111_1110, 0b1000_0000]);
}

#[test]
fn the_stated_room_is_enough_for_a_run_of_any_byte() {
    for byte in 0..=255 {
        for len in 0..48 {
            let packet = vec![byte; len];
            assert_eq!(decompressed(&compressed(&packet), 100, 100), packet);
        }
    }
}

#[test]
fn less_than_the_stated_room_is_an_error() {
    let needed = max_compressed_len(10);
    assert_eq!(compress(&[0; 10], &mut vec![0; needed - 1]).unwrap_err().needed, needed);
}

#[test]
fn an_empty_output_loses_nothing() {
    let wire = compressed(b"hail");
    let (mut decompressor, mut out) = (Decompressor::new(), [0; 4]);
    let read = decompressor.decompress(&wire, &mut []).read;
    decompressor.decompress(&wire[read..], &mut out);
    assert_eq!(&out, b"hail");
}

#[test]
fn the_twofish_stream_is_a_table_encrypted_again_and_again() {
    let twofish = Twofish::new_from_slice(&[1, 2, 3, 4].repeat(4)).unwrap();
    let mut table: Vec<u8> = (0..=255).collect();
    let mut cipher = TwofishCipher::new(0x0102_0304);
    for _ in 0..3 {
        twofish.encrypt_blocks(Array::slice_as_chunks_mut(&mut table).0);
        let mut keystream = vec![0; 256];
        cipher.apply(&mut keystream);
        assert_eq!(keystream, table);
    }
}

#[test]
fn states_are_small_and_show_no_keys() {
    assert!(size_of::<TwofishCipher>() <= 264 && size_of::<Decompressor>() <= 16);
    let login = LoginCipher::new(1, LoginKeys::for_version(7, 0, 15));
    assert_eq!(
        format!("{login:?} {:?} {:?}", TwofishCipher::new(1), Md5Cipher::new(1)),
        "LoginCipher { .. } TwofishCipher { .. } Md5Cipher { .. }"
    );
}

/// Checks that `$cipher` gives one keystream however it is cut, and that peeking foretells it.
macro_rules! check_keystream {
    ($cipher:expr, $sizes:expr) => {
        let mut cipher = $cipher;
        let mut whole = vec![0; $sizes.iter().sum::<usize>() + 20];
        cipher.clone().apply(&mut whole);
        let mut rest = whole.as_slice();
        for &size in &$sizes {
            prop_assert_eq!(&cipher.peek::<20>(), &rest[..20]);
            let mut piece = vec![0; size];
            cipher.apply(&mut piece);
            prop_assert_eq!(piece, rest.split_off(..size).unwrap());
        }
    };
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn packets_survive_any_split_and_any_room(
        packets in vec(vec(prop_oneof![Just(0), any::<u8>()], 0..60), 0..8),
        piece in 1..80usize,
        room in 1..80usize,
    ) {
        let wire: Vec<u8> = packets.iter().flat_map(|packet| compressed(packet)).collect();
        prop_assert_eq!(decompressed(&wire, piece, room), packets.concat());
    }

    #[test]
    fn noise_decodes_alike_in_bulk_and_a_byte_at_a_time(wire in vec(any::<u8>(), 0..300)) {
        prop_assert_eq!(decompressed(&wire, 300, 2000), decompressed(&wire, 1, 1));
    }

    #[test]
    fn keystreams_ignore_splits_and_peeks(
        seed: u32,
        version: [u32; 3],
        sizes in vec(0..300usize, 0..5),
    ) {
        let keys = LoginKeys::for_version(version[0], version[1], version[2]);
        check_keystream!(LoginCipher::new(seed, keys), sizes);
        check_keystream!(TwofishCipher::new(seed), sizes);
        check_keystream!(Md5Cipher::new(seed), sizes);
    }
}
