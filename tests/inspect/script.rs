//! A whole login as bytes, for putting in files and through sockets.

use std::net::{Ipv4Addr, SocketAddrV4};

use runewire_core::ClientVersion;
use runewire_core::connection::ClientConnection;
use runewire_core::packet::item::DropItem;
use runewire_core::packet::login::*;
use runewire_core::packet::speech::AsciiMessage;
use runewire_core::packet::{ClientPacket, Packet, ServerPacket, Side};
use runewire_core::stream::cipher::Md5Cipher;
use runewire_core::stream::huffman::{compress, max_compressed_len};
use runewire_core::wire::Secret;
use serde_json::{Value, json};

pub(crate) const PASSWORD: &str = "made-up-quince";
pub(crate) const KEY: u32 = 0x5EC2_E7A1;
pub(crate) const ANYWHERE: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, 2593);

/// Old enough that its layouts of 0xB9 and 0x08 differ from today's.
pub(crate) const OLD: ClientVersion = ClientVersion::new(5, 0, 9, 1);
/// It states its version, and its 0xB9 is still the short one.
pub(crate) const MIDDLE: ClientVersion = ClientVersion::new(6, 0, 9, 2);

/// What every script holds after its first seed.
pub(crate) const NAMES: [&str; 11] = [
    "AccountLogin",
    "ServerList",
    "ServerSelect",
    "ServerRedirect",
    "Seed",
    "GameLogin",
    "SupportedFeatures",
    "AsciiMessage",
    "DropItem",
    "Ping",
    "Pong",
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Turn {
    pub(crate) conn: usize,
    pub(crate) from: Side,
    pub(crate) bytes: Vec<u8>,
}

pub(crate) fn login(version: ClientVersion, encrypted: bool, game: SocketAddrV4) -> Vec<Turn> {
    let speech = "Hail! ".repeat(400);
    let requests = [DropItem::default().into(), Ping { sequence: 7 }.into()];
    let replies = [
        SupportedFeatures { flags: Features::SECOND_AGE }.into(),
        AsciiMessage { text: speech.as_str().into(), ..Default::default() }.into(),
        Pong { sequence: 7 }.into(),
    ];
    let mut turns = login_and_play(version, encrypted, game, &requests, &replies);
    // The first two replies come before the requests.
    turns[5..9].rotate_left(2);
    turns
}

/// Five turns up to the game login, then one for each request, then one for each reply.
pub(crate) fn login_and_play(
    version: ClientVersion,
    encrypted: bool,
    game: SocketAddrV4,
    requests: &[ClientPacket<'_>],
    replies: &[ServerPacket<'_>],
) -> Vec<Turn> {
    let (account, password, key) = ("ada".into(), Secret::new(PASSWORD.into()), Secret::new(KEY));
    let mut clients =
        [ClientConnection::login(version, 0x7F00_0001), ClientConnection::game(version, key)]
            .map(|client| if encrypted { client.encrypted() } else { client });
    let mut up = |conn: usize, packet: ClientPacket<'_>| {
        let bytes = clients[conn].send(packet, &mut [0; 256]).unwrap().to_vec();
        Turn { conn, from: Side::Client, bytes }
    };
    let mut cipher = encrypted.then(|| Md5Cipher::new(KEY));
    let mut down = |conn: usize, packet: ServerPacket<'_>| {
        let mut bytes = written(&packet, version);
        if conn == 1 {
            let mut wire = vec![0; max_compressed_len(bytes.len())];
            let length = compress(&bytes, &mut wire).unwrap();
            bytes = wire[..length].to_vec();
            cipher.iter_mut().for_each(|cipher| cipher.apply(&mut bytes));
        }
        Turn { conn, from: Side::Server, bytes }
    };
    let mut turns = vec![
        up(0, AccountLogin { account, password, ..Default::default() }.into()),
        down(0, ServerList::default().into()),
        up(0, ServerSelect::default().into()),
        down(0, ServerRedirect { address: *game.ip(), port: game.port(), key }.into()),
        up(1, GameLogin { key, account, password }.into()),
    ];
    turns.extend(requests.iter().map(|packet| up(1, *packet)));
    turns.extend(replies.iter().map(|packet| down(1, *packet)));
    turns
}

pub(crate) fn written(packet: &impl Packet, version: ClientVersion) -> Vec<u8> {
    let mut bytes = vec![0; packet.length(version.capabilities()).unwrap()];
    packet.write(version.capabilities(), &mut bytes).unwrap();
    bytes
}

/// The turns as a recording whose reads have at most `read` bytes.
pub(crate) fn recording(turns: &[Turn], read: usize) -> String {
    let reads = turns.iter().enumerate().flat_map(|(t_ms, Turn { conn, from, bytes })| {
        bytes.chunks(read).map(move |bytes| {
            json!({"t_ms": t_ms, "conn": conn, "from": from.to_string(), "hex": hex::encode(bytes)})
        })
    });
    [json!({"client": "a script"})].into_iter().chain(reads).map(|it| format!("{it}\n")).collect()
}

/// All the bytes that one side sent in a recording, in hex.
pub(crate) fn joined(recording: &str, from: Side) -> String {
    let reads = recording.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let sent = reads.filter(|read| read["from"] == from.to_string());
    sent.map(|read| read["hex"].as_str().unwrap().to_owned()).collect()
}

#[track_caller]
pub(crate) fn assert_no_secret(text: &str) {
    let secrets = [PASSWORD.into(), hex::encode(PASSWORD), KEY.to_string(), format!("{KEY:x}")];
    for secret in secrets {
        assert!(!text.contains(&secret), "{secret} is in {text}");
    }
}
