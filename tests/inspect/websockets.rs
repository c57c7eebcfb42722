//! Captures and recordings of logins over WebSocket.

use std::collections::HashMap;
use std::io::Write;
use std::mem;

use flate2::{Compression, write::DeflateEncoder};
use runewire_core::packet::Side;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::captures::{assert_whole_login, capture_of};
use crate::command::run;
use crate::script::*;

const REQUEST: &str = "GET /uo HTTP/1.1\r\nHost: shard\r\nupgrade: WebSocket\r\n\r\n";
const RESPONSE: &str = "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n\r\n";

/// Each turn as a text message, and then a binary one in two frames with a ping between them.
fn over_websocket(is_compressed: bool) -> Vec<Turn> {
    let (mut turns, mut deflaters) = (Vec::new(), HashMap::new());
    for (index, Turn { conn, from, mut bytes }) in
        login(MIDDLE, true, ANYWHERE).into_iter().enumerate()
    {
        if [0, 4].contains(&index) {
            let handshake = [(Side::Client, REQUEST), (Side::Server, RESPONSE)];
            turns.extend(handshake.map(|(from, text)| Turn { conn, from, bytes: text.into() }));
        }
        if is_compressed {
            let fresh = || DeflateEncoder::new(Vec::new(), Compression::default());
            let deflater = deflaters.entry((conn, from)).or_insert_with(fresh);
            deflater.write_all(&bytes).and_then(|()| deflater.flush()).unwrap();
            bytes = mem::take(deflater.get_mut());
            bytes.truncate(bytes.len() - 4);
        }
        let data = |bytes: &[u8], kind, is_final| {
            Frame::message(bytes.to_vec(), OpCode::Data(kind), is_final)
        };
        let mut first = data(&bytes[..1], Data::Binary, false);
        first.header_mut().rsv1 = is_compressed;
        let last = data(&bytes[1..], Data::Continue, true);
        let mut wire = Vec::new();
        for mut frame in [data(b"hello", Data::Text, true), first, Frame::ping(&b"?"[..]), last] {
            frame.header_mut().mask = (from == Side::Client).then_some([1, 2, 3, 4]);
            frame.format(&mut wire).unwrap();
        }
        turns.push(Turn { conn, from, bytes: wire });
    }
    turns
}

#[test]
fn a_login_decodes_however_its_frames_are_cut_and_whether_or_not_they_are_compressed() {
    for (is_compressed, size) in [(false, 1), (false, 1400), (true, 1), (true, 1400)] {
        let turns = over_websocket(is_compressed);
        assert_whole_login(capture_of(&turns, size));
        assert_whole_login(recording(&turns, size).into());
    }
}

#[test]
fn other_websockets_are_ignored_and_a_refused_upgrade_is_named() {
    let mut turns = over_websocket(false);
    let chatter = [REQUEST.as_bytes(), b"\x82\x05hello"].concat();
    turns.insert(0, Turn { conn: 2, from: Side::Client, bytes: chatter });
    assert_whole_login(capture_of(&turns, 99));

    turns[2].bytes = b"HTTP/1.1 403 Forbidden\r\n\r\n".into();
    run("decode", capture_of(&turns, 99)).assert(false, &["no upgrade"]);
}
