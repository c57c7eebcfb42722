use std::io::Cursor;
use std::task::Waker;

use runewire_core::service::{Closed, MAX_READ, MIN_WRITE, Output, Service};
use runewire_hub::transport::WebSocket;
use tungstenite::Message;
use tungstenite::protocol::Role;

use crate::rig::{ID, Inner, NOW, Rig, SPLITS, peer};

/// The key is the example in RFC 6455.
pub(crate) const REQUEST: &str = "GET / HTTP/1.1\r\nHost: shard.example:2593\r\n\
    Connection: Upgrade\r\nUpgrade: websocket\r\n\
    Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n";

pub(crate) const BINARY: u8 = 0x82;
const TEXT: u8 = 0x81;
const CLOSE: u8 = 0x88;
const PING: u8 = 0x89;
const PONG: u8 = 0x8A;
const FINAL: u8 = 0x80;

pub(crate) fn frame(first: u8, payload: &[u8]) -> Vec<u8> {
    let mask = [0x37, 0xFA, 0x21, 0x3D];
    let len = match payload.len() {
        len @ ..126 => vec![0x80 | len as u8],
        len @ ..65536 => [&[0xFE][..], &(len as u16).to_be_bytes()].concat(),
        len => [&[0xFF][..], &(len as u64).to_be_bytes()].concat(),
    };
    let masked = payload.iter().zip(mask.iter().cycle()).map(|(byte, key)| byte ^ key);
    [first].into_iter().chain(len).chain(mask).chain(masked).collect()
}

/// What a client library makes of the server's frames.
fn messages(wire: Vec<u8>) -> Vec<Message> {
    let sink = Cursor::new(Vec::new());
    let mut client = tungstenite::WebSocket::from_partially_read(sink, wire, Role::Client, None);
    std::iter::from_fn(|| client.read().ok()).collect()
}

fn pattern(len: usize) -> Vec<u8> {
    (0..len).map(|index| (index % 251) as u8).collect()
}

fn fed(bytes: &[u8], split: usize) -> Rig<WebSocket<Inner>> {
    let mut rig = Rig::open(peer("192.0.2.1:5", "192.0.2.2:2593"), WebSocket::new);
    rig.feed(bytes, split);
    rig
}

fn upgraded() -> Rig<WebSocket<Inner>> {
    let mut rig = fed(REQUEST.as_bytes(), MAX_READ);
    rig.drain();
    rig
}

#[test]
fn a_plain_client_passes_through() {
    for start in [&b"\xEF"[..], b"G", b"GET", b"get "] {
        let bytes = [start, &[0x91; MAX_READ], REQUEST.as_bytes()].concat();
        for split in SPLITS {
            let mut rig = fed(&bytes, split);
            rig.act(|record| record.unsent.extend(b"reply"));
            assert_eq!(rig.drain(), b"reply");
            assert_eq!(rig.record().received, bytes);
            assert_eq!(rig.record().peers.len(), 1);
        }
    }
}

#[test]
fn the_handshake_is_answered_and_reported() {
    for request in [REQUEST.into(), REQUEST.replace("\r\n", "\n"), REQUEST.replace("Upg", "upg")] {
        for split in SPLITS {
            let mut rig = fed(request.as_bytes(), split);
            let response = String::from_utf8(rig.drain()).unwrap();
            assert!(response.starts_with("HTTP/1.1 101 ") && response.ends_with("\r\n\r\n"));
            assert!(response.contains("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="));
            let tunnelled = Vec::from_iter(rig.record().peers.iter().map(|it| it.tunnelled));
            assert_eq!(tunnelled, [false, true]);
        }
    }
}

#[test]
fn a_request_may_be_8_kib_and_no_more() {
    let padded = |len: usize| {
        REQUEST.replace("shard.example", &"a".repeat(len - REQUEST.len() + "shard.example".len()))
    };
    for split in SPLITS {
        assert!(fed(padded(8192).as_bytes(), split).drain().starts_with(b"HTTP/1.1 101"));
        fed(padded(8193).as_bytes(), split).assert_refused("too long");
    }
}

#[test]
fn other_requests_are_refused() {
    let cases = [
        ("GET / HTTP/1.1\r\nHost: shard.example\r\n\r\n".into(), "does not ask"),
        (REQUEST.replace(": 13", ": 8"), "does not ask"),
        ("GET \0\n".into(), "malformed"),
        (format!("GET / HTTP/1.1\r\n{}", "a: b\r\n".repeat(200)), "malformed"),
    ];
    for (request, reason) in cases {
        SPLITS.iter().for_each(|&split| fed(request.as_bytes(), split).assert_refused(reason));
    }
}

#[test]
fn binary_messages_are_one_stream_and_the_rest_is_ignored() {
    let stream = pattern(80_000);
    let wire = [
        REQUEST.into(),
        frame(BINARY, &stream[..5]),
        frame(BINARY, &[]),
        frame(TEXT - FINAL, b"not "),
        frame(FINAL, b"this"),
        frame(BINARY - FINAL, &stream[5..300]),
        frame(PONG, b"keep-alive"),
        frame(PING, b"between fragments"),
        frame(0, &stream[300..301]),
        frame(FINAL, &stream[301..]),
    ];
    for split in SPLITS {
        assert!(fed(&wire.concat(), split).record().received == stream);
    }
}

#[test]
fn output_is_cut_into_messages_that_classicuo_can_hold() {
    for write_buffer in [MIN_WRITE, 4100, 16 * 1024, 100_000] {
        for len in [1, 125, 126, 4096, 4097, 70_000] {
            let mut rig = upgraded();
            rig.write_buffer = write_buffer;
            rig.act(|record| record.unsent.extend(pattern(len)));
            let messages = messages(rig.drain());
            assert!(messages.iter().all(|message| message.is_binary() && message.len() <= 4096));
            assert!(messages.into_iter().flat_map(Message::into_data).eq(pattern(len)));
        }
    }
}

#[test]
fn a_client_that_pings_and_does_not_read_is_owed_one_pong() {
    for split in SPLITS {
        let mut rig = upgraded();
        (0..=125).for_each(|len| rig.feed(&frame(PING, &pattern(len)), split));
        assert_eq!(messages(rig.drain()), [Message::Pong(pattern(125).into())]);
    }
}

#[test]
fn a_close_from_either_side_comes_after_the_last_bytes() {
    for why in [Closed::ByService, Closed::ByPeer] {
        let mut rig = upgraded();
        rig.act(|record| record.unsent.extend(b"refusal"));
        match why {
            Closed::ByPeer => rig.feed(&[frame(CLOSE, &[3, 232]), frame(BINARY, b"?")].concat(), 1),
            _ => rig.act(|record| record.closing = true),
        }
        let messages = messages(rig.drain());
        assert!(
            matches!(&messages[..], [Message::Binary(last), Message::Close(_)] if last == "refusal")
        );
        assert_eq!(rig.record().closed, Some(why));
        assert!(rig.record().received.is_empty());
    }
}

#[test]
fn the_service_can_close_an_unfinished_handshake() {
    let mut rig = fed(&REQUEST.as_bytes()[..20], 1);
    rig.act(|record| record.closing = true);
    assert!(rig.drain().is_empty());
    assert_eq!(rig.record().closed, Some(Closed::ByService));
}

#[test]
fn bad_frames_are_refused_at_their_header() {
    let cases = [
        (vec![BINARY, 1, b'?'], "malformed"),
        (frame(BINARY | 0x40, b"?"), "malformed"),
        (frame(0x83, b"?"), "malformed"),
        (frame(FINAL, b"?"), "malformed"),
        ([frame(TEXT - FINAL, b"?"), frame(BINARY, b"?")].concat(), "malformed"),
        (frame(PING - FINAL, b"?"), "malformed"),
        (frame(PING, &[0; 126]), "malformed"),
        ([&[BINARY][..], &[0xFF; 13]].concat(), "too long"),
        ([frame(TEXT - FINAL, &[0; 128 * 1024]), frame(FINAL, b"?")].concat(), "too long"),
    ];
    for (wire, reason) in cases {
        for split in SPLITS {
            let mut rig = upgraded();
            rig.feed(&wire, split);
            let [Message::Close(Some(close))] = &messages(rig.drain())[..] else { panic!() };
            assert_eq!(u16::from(close.code), if reason == "too long" { 1009 } else { 1002 });
            rig.assert_refused(reason);
        }
    }
}

#[test]
fn a_damaged_stream_has_the_same_outcome_however_it_is_split() {
    let frames = [frame(BINARY - FINAL, &pattern(130)), frame(PING, b"?"), frame(FINAL, b"end")];
    let wire = frames.concat();
    for bit in 0..wire.len() * 8 {
        let mut damaged = wire.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let [dripped, whole] = [1, MAX_READ].map(|split| {
            let mut rig = upgraded();
            rig.feed(&damaged, split);
            (rig.drain(), rig.record().received.clone(), rig.record().closed)
        });
        assert_eq!(dripped, whole);
    }
}

pub(crate) fn request_with(headers: &str) -> String {
    REQUEST.replace("Host:", &format!("{headers}Host:"))
}

#[test]
fn one_of_the_subprotocols_offered_is_echoed() {
    for (offer, chosen) in [
        ("", None),
        ("Sec-WebSocket-Protocol: \r\n", None),
        ("Sec-WebSocket-Protocol: uo, other\r\n", Some("uo")),
        ("sec-websocket-protocol: base64\r\nSec-WebSocket-Protocol: x,binary\r\n", Some("binary")),
    ] {
        let response = fed(request_with(offer).as_bytes(), 17).drain();
        let response = String::from_utf8(response).unwrap().to_lowercase();
        let mut lines = response.lines();
        assert_eq!(lines.find_map(|line| line.strip_prefix("sec-websocket-protocol: ")), chosen);
    }
}

#[test]
fn frames_that_carry_no_content_are_read_at_64_kib_a_second() {
    for flood in
        [frame(PONG, &[]), frame(PING, b"?"), frame(TEXT, &[b'x'; 500]), frame(BINARY, &[])]
    {
        let (mut rig, mut now) = (upgraded(), NOW);
        let read = flood.repeat(MAX_READ / flood.len());
        for _ in 0..(640 << 10) / read.len() {
            while !rig.service.wants_input(ID) {
                if let Output::Wait(until) = rig.service.poll(now, Waker::noop()) {
                    now = until.unwrap();
                }
            }
            rig.service.handle_input(now, ID, &read);
        }
        assert_eq!((now - NOW).as_secs_f32().round(), 9.0);
    }
}

#[test]
fn binary_content_is_left_for_the_service_to_limit() {
    let mut rig = upgraded();
    rig.feed(&frame(BINARY, &pattern(1000)).repeat(1000), MAX_READ);
    assert!(rig.service.wants_input(ID));
}
