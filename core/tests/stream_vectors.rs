//! Compression and ciphers against bytes that real clients and servers produced.

use runewire_core::stream::cipher::{LoginCipher, LoginKeys, Md5Cipher, TwofishCipher};
use runewire_core::stream::huffman::{Decompressor, compress, max_compressed_len};
use serde_json::Value;

fn vectors(file: &str) -> Vec<Value> {
    let Some(folder) = runewire_samples::oracle("vectors") else { return Vec::new() };
    let text = std::fs::read_to_string(folder.join(file)).unwrap();
    assert!(!text.is_empty());
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn bytes(hex: &Value) -> Vec<u8> {
    hex::decode(hex.as_str().unwrap()).unwrap()
}

#[test]
fn compression_matches() {
    for vector in vectors("huffman.jsonl") {
        let whole = std::slice::from_ref(&vector);
        let mut wire: Vec<u8> = Vec::new();
        for part in vector["parts"].as_array().map_or(whole, Vec::as_slice) {
            let packet = bytes(&part["plain"]);
            let mut out = vec![0; max_compressed_len(packet.len())];
            let len = compress(&packet, &mut out).unwrap();
            wire.extend(&out[..len]);
        }
        assert_eq!(wire, bytes(&vector["wire"]), "{}", vector["name"]);
    }
}

#[test]
fn decompression_matches_whole_and_a_byte_at_a_time() {
    for vector in vectors("huffman.jsonl") {
        let (wire, plain) = (bytes(&vector["wire"]), bytes(&vector["plain"]));
        for size in [usize::MAX, 1] {
            let mut decompressor = Decompressor::new();
            let mut out = vec![0; plain.len() + 1];
            let mut written = 0;
            for piece in wire.chunks(size) {
                let progress = decompressor.decompress(piece, &mut out[written..]);
                assert_eq!(progress.read, piece.len());
                written += progress.written;
            }
            assert_eq!(out[..written], plain, "{}", vector["name"]);
        }
    }
}

#[test]
fn ciphers_match_however_they_are_fed() {
    for vector in vectors("cipher.jsonl").iter().filter(|line| line["scheme"] == "twofish_md5") {
        let seed = vector["seed"].as_u64().unwrap() as u32;
        let version = vector["client_version"].as_str().unwrap().split('.');
        let version: Vec<u32> = version
            .map(|part| part.trim_end_matches(char::is_alphabetic).parse().unwrap())
            .collect();
        let keys = LoginKeys::for_version(version[0], version[1], version[2]);
        for size in [usize::MAX, 1, 7, 191] {
            let mut login = LoginCipher::new(seed, keys);
            let (mut twofish, mut md5) = (TwofishCipher::new(seed), Md5Cipher::new(seed));
            let mut stream = bytes(&vector["plain"]);
            for piece in stream.chunks_mut(size) {
                match vector["stream"].as_str().unwrap() {
                    "login_client_to_server" => login.apply(piece),
                    "game_client_to_server" => twofish.apply(piece),
                    "game_server_to_client" => md5.apply(piece),
                    other => panic!("unknown stream {other}"),
                }
            }
            assert_eq!(stream, bytes(&vector["wire"]), "{} {version:?}", vector["name"]);
        }
    }
}
