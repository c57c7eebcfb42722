//! Telling whether a client that has chosen its shard logs in to it on the same connection.

use runewire_core::packet::login::GameLogin;
use runewire_core::stream::{ClientStream, Piece};
use runewire_core::wire::Secret;

/// Room for a gateway's packet, a seed and a game login.
const LONGEST_LOGIN: usize = 300;

/// What the next bytes of a login connection are.
pub(super) enum Next {
    TooEarlyToSay,
    /// Another packet of the login connection, such as a ping.
    Ordinary,
    GameLogin,
}

/// Whether a client sends such a frame before its game login, which will carry `awaited_key`.
pub(super) fn belongs_to_login(frame: &[u8], awaited_key: Option<u32>) -> bool {
    let start = awaited_key.map(|key| [GameLogin::OPCODE.0, key.to_be_bytes()[0]]);
    let holds_its_start = start.is_some_and(|start| frame[1..].windows(2).any(|it| it == start));
    !holds_its_start && (matches!(frame[0], 0x80 | 0x91 | 0xCF | 0xEF) || is_aside(frame[0]))
}

fn is_aside(opcode: u8) -> bool {
    const ASIDES: &[u8] = &[
        0x01, 0x73, 0xA0, 0xA4, 0xBB, 0xBD, 0xBE, 0xBF, 0xC8, 0xCE, 0xD9, 0xE1, 0xF0, 0xF1, 0xF4,
        0xFB,
    ];
    ASIDES.contains(&opcode)
}

/// Tries both readings of `bytes`. `key` is that of the redirect, or 0 if none was seen.
pub(super) fn what_comes(stream: &ClientStream, key: u32, bytes: &[u8]) -> Next {
    let bytes = &bytes[..bytes.len().min(LONGEST_LOGIN)];
    let is_like_key = bytes.iter().zip(key.to_be_bytes()).all(|(byte, key)| *byte == key);
    let is_aside = || match stream.clone().read(&mut bytes.to_vec()) {
        Ok(Some(Piece::Frame(frame))) => is_aside(frame[0]),
        _ => false,
    };
    match logs_in(stream.clone(), key, bytes.to_vec()) {
        Some(true) => Next::GameLogin,
        Some(false) if is_like_key => Next::GameLogin,
        None if bytes.len() < LONGEST_LOGIN && (is_like_key || !is_aside()) => Next::TooEarlyToSay,
        _ => Next::Ordinary,
    }
}

fn logs_in(mut stream: ClientStream, key: u32, mut bytes: Vec<u8>) -> Option<bool> {
    stream.expect_game_login(Secret::new(key));
    let mut used = 0;
    loop {
        let is_seeded = stream.seed().is_some();
        used += match stream.read(&mut bytes[used..]) {
            Ok(Some(Piece::Seed { length, .. })) => length,
            Ok(Some(Piece::Frame(frame))) if frame[0] == GameLogin::OPCODE.0 => return Some(true),
            Ok(Some(Piece::Frame(frame))) if !is_seeded => frame.len(),
            Ok(None) => return None,
            _ => return Some(false),
        };
    }
}
