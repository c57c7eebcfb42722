//! A WebSocket carries what tungstenite's own reader finds in it, and answers in sound frames.

use std::io::Cursor;

use runewire_hub::transport::WebSocket;
use tungstenite::Message;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};
use tungstenite::protocol::{Role, WebSocketConfig};

use super::{Arrival, FROM_PROXY, proxies};

/// The flag of an input that is only frames, and is given a request to begin with.
const AFTER_REQUEST: u8 = 2;
const LONGEST_MESSAGE: usize = 128 * 1024;

fn request(more_headers: &str) -> Vec<u8> {
    let start = "GET / HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
        Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n";
    [start, more_headers, "\r\n"].concat().into()
}

/// Checks one input.
pub fn check(input: &[u8]) {
    carried(input);
}

/// How many bytes reached the game.
pub fn carried(input: &[u8]) -> usize {
    let arrival = Arrival::read(input);
    let head = if arrival.has(AFTER_REQUEST) { request("") } else { Vec::new() };
    let bytes = [&head, arrival.bytes].concat();
    let mut rig =
        arrival.carry(&bytes, |inner| WebSocket::new(inner).with_forwarding_proxies(proxies()));
    let received = rig.record().received.clone();
    if !rig.record().peers.iter().any(|peer| peer.tunnelled) {
        assert!(received.is_empty() || received == bytes && !bytes.starts_with(b"GET "));
        return received.len();
    }
    if arrival.has(AFTER_REQUEST) {
        // Ours passes on a message before its end has come.
        assert!(received.starts_with(&read(arrival.bytes, Role::Server).0));
    }

    rig.act(|record| {
        record.unsent.extend(&received);
        record.closing = true;
    });
    let answer = rig.drain();
    assert!(answer.starts_with(b"HTTP/1.1 101 "));
    let head_end = answer.windows(4).position(|it| it == b"\r\n\r\n").expect("a head ends") + 4;
    let (echo, is_closed) = read(&answer[head_end..], Role::Client);
    assert!(is_closed, "there is no close frame");
    let is_refused =
        matches!(rig.record().closed, Some(runewire_core::service::Closed::Refused(_)));
    assert!(echo == received || is_refused && echo.is_empty());
    received.len()
}

/// The content of the whole binary messages, and whether a close frame follows them.
fn read(frames: &[u8], role: Role) -> (Vec<u8>, bool) {
    let limit = Some(LONGEST_MESSAGE);
    let config = WebSocketConfig::default().read_buffer_size(64);
    let config = Some(config.max_message_size(limit).max_frame_size(limit));
    let sink = Cursor::new(Vec::new());
    let mut socket = tungstenite::WebSocket::from_partially_read(sink, frames.into(), role, config);
    let mut content = Vec::new();
    loop {
        match socket.read() {
            Ok(Message::Binary(bytes)) => content.extend(bytes),
            Ok(Message::Close(_)) => return (content, true),
            Ok(_) => {}
            Err(_) => return (content, false),
        }
    }
}

fn masked(frames: impl IntoIterator<Item = Frame>) -> Vec<u8> {
    let mut wire = Vec::new();
    for mut frame in frames {
        frame.header_mut().mask = Some([0x37, 0xFA, 0x21, 0x3D]);
        frame.format(&mut wire).expect("a vector takes it");
    }
    wire
}

/// Requests with each header that is read, and frames of each kind and length.
pub fn seeds() -> Vec<Vec<u8>> {
    let data = |kind, length, is_last| Frame::message(vec![7; length], OpCode::Data(kind), is_last);
    let talks = [
        masked([data(Data::Binary, 5, true), Frame::close(None)]),
        masked([data(Data::Text, 3, true), data(Data::Binary, 300, true), Frame::pong("late")]),
        masked([data(Data::Binary, 2, false), Frame::ping("now"), data(Data::Continue, 9, true)]),
        b"\x82\xFF\0\0\0\0\0\x02\0\0maskand the start of the longest message".to_vec(),
    ];
    let headers = [
        "Sec-WebSocket-Protocol: base64, binary\r\n",
        "X-Forwarded-For: 203.0.113.9, [2001:db8::9]:80\r\nX-Forwarded-For: 10.9.9.9\r\n",
    ];
    let mut seeds = vec![b"\0\0GET\xEFa plain login".to_vec()];
    seeds.extend(talks.iter().map(|talk| [&[AFTER_REQUEST, 2][..], talk].concat()));
    for (flags, header) in [0, FROM_PROXY].into_iter().flat_map(|it| headers.map(|h| (it, h))) {
        seeds.push([&[flags, 16][..], &request(header), &talks[0]].concat());
    }
    seeds
}
