//! A few values that ClassicUO's ciphers and ModernUO's compressor give, so that a wrong table or
//! constant is caught with no outside files.

use runewire_core::stream::cipher::{LoginCipher, LoginKeys, Md5Cipher, TwofishCipher};
use runewire_core::stream::huffman::{Decompressor, compress};

const SEED: u32 = 0x0102_0304;

/// The bytes 0 to 255 as one packet, which takes every code in the table.
const EVERY_CODE: &str = "\
    3f134eb476cb818ab3ce765eaaee2b7cca74b3d99f723ce7e90597b91c6b70cde9373169ae702914a4133f719039\
    df3a5c03209d864b33cadcf9486f4b6fd88b42aa5a73879c47e3d2287635dd12d6467bbd684b25d79abc8895dca1\
    48d9d471e17830eee3bfd33f1bc9e5d4e140830b583560f1f1634c86ed9a6a2afc967526c0dd33dcfb9729849330\
    6c90fa1c147563e17db5f506e5e4e5d319e65cf4affdf7772dbb70b41ee8f79257a1d2e6b6b658cae175cf19f140\
    b4d49166c76f1651ba652f53a07231e3927ab19d98e41bb742f121180e5518be0a6debc04eb61394f2c8f63fcbd1\
    ce131c5f30ab8276941f1f2cc7c090346132c251f3ac726f85de7ad8ebe57c903bc79ddea602c5ed248da4c99eba\
    2d7f3d27b73925b959e108e9b875ec75d98b40";

#[test]
fn the_login_keystream() {
    // Its 50th to 65th bytes, by when both keys have had their effect.
    for ((major, minor, revision), seed, expected) in [
        ((7, 0, 102), 0x1CDE1553, "83be206f485b52d694b5a5ad29eb8aba"),
        ((6, 0, 14), 0x6067AB31, "b226ec89bba22e684b5a5256d495b525"),
        ((4, 0, 11), 0x39E5AF0F, "ad296b4ada1276445dd197b425ed893b"),
        ((2, 0, 4), 0xCBB4883B, "37e48db9a3ae286bca1af2067cc11f70"),
    ] {
        let mut stream = [0; 65];
        LoginCipher::new(seed, LoginKeys::for_version(major, minor, revision)).apply(&mut stream);
        assert_eq!(hex::encode(&stream[49..]), expected);
    }
}

#[test]
fn the_twofish_keystream_across_its_renewals() {
    let mut stream = [0; 528];
    TwofishCipher::new(SEED).apply(&mut stream);
    assert_eq!(hex::encode(&stream[..16]), "1a5544a4eaadb2a08b72dc51ec6d3417");
    assert_eq!(hex::encode(&stream[248..264]), "ed70c84cc0aeb40e1d3a95dde5444830");
    assert_eq!(hex::encode(&stream[512..]), "810c5d4ba1dc69ae0a9f9db65774347a");
}

#[test]
fn the_md5_keystream() {
    let mut stream = [0; 32];
    Md5Cipher::new(SEED).apply(&mut stream);
    assert_eq!(hex::encode(stream), "81827f24a55abf9a428ea986b38ce6fc".repeat(2));
}

#[test]
fn every_huffman_code_in_both_directions() {
    let (plain, mut out) = (Vec::from_iter(0..=u8::MAX), [0; 512]);
    let length = compress(&plain, &mut out).unwrap();
    assert_eq!(hex::encode(&out[..length]), EVERY_CODE);

    let progress = Decompressor::new().decompress(&hex::decode(EVERY_CODE).unwrap(), &mut out);
    assert_eq!(out[..progress.written], plain);
}
