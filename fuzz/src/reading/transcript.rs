//! One game connection whose packets are known, and the files that could hold it.

use std::ops::Range;

use etherparse::PacketBuilder;
use runewire_core::connection::{ClientConnection, Config, Connection};
use runewire_core::packet::login::GameLogin;
use runewire_core::packet::{ServerPacket, Side, descriptors};
use runewire_core::wire::Secret;
use runewire_core::{Capabilities, ClientVersion, Instant};
use runewire_samples::to_bytes;

const CAPS: Capabilities = Capabilities::MODERN;
const KEY: u32 = 0x1234_5678;
pub(super) const SIDES: [Side; 2] = [Side::Client, Side::Server];

/// A link's number in a pcap file, and what it puts before an IPv4 packet.
pub(super) type Link = (u32, &'static [u8]);

/// Raw IP, loopback, Ethernet and both of Linux's cooked forms.
pub(super) const LINKS: [Link; 5] = [
    (101, b""),
    (0, b"\x02\0\0\0"),
    (1, b"to-macfr-mac\x08\0"),
    (113, b"\0\0\0\x01\0\x06address!\x08\0"),
    (276, b"\x08\0\0\0\0\0\0\x01\0\x01\0\x06address!"),
];

/// Each array holds the client's part and then the server's.
pub(super) struct Transcript {
    pub(super) packets: [Vec<Vec<u8>>; 2],
    pub(super) streams: [Vec<u8>; 2],
    /// How much of the client's stream is its key and its login.
    opening: usize,
}

impl Transcript {
    pub(super) fn new(is_encrypted: bool) -> Self {
        let samples = |side, opcodes: [u8; 4]| {
            let chosen = descriptors().filter(move |it| it.side() == side);
            let chosen = chosen.filter(move |it| opcodes.contains(&it.opcode().0));
            chosen.map(|it| runewire_samples::bytes(it, CAPS, 1))
        };
        let (key, password) = (Secret::new(KEY), Secret::new("lovelace".into()));
        let login = to_bytes(&GameLogin { key, account: "ada".into(), password }, CAPS);
        let packets: [Vec<_>; 2] = [
            login.into_iter().chain(samples(Side::Client, [0x02, 0x06, 0x73, 0xAD])).collect(),
            samples(Side::Server, [0x1D, 0x3C, 0x77, 0xAE]).collect(),
        ];

        let client = ClientConnection::game(ClientVersion::MODERN, key);
        let mut client = if is_encrypted { client.encrypted() } else { client };
        let mut out = vec![0; 1 << 16];
        let mut up = |it: &Vec<u8>| client.send_frame(it, &mut out).expect("it fits").to_vec();
        let sent = Vec::from_iter(packets[0].iter().map(&mut up));

        let mut config = Config::default();
        config.assumed_version = ClientVersion::MODERN;
        let mut server = Connection::new(Instant::START, config);
        for part in [&sent[0][..4], &sent[0][4..]] {
            server.receive(Instant::START, &mut part.to_vec()).expect("a key, then a login");
        }
        let down = packets[1].iter().flat_map(|frame| {
            let packet = ServerPacket::try_parse(frame, CAPS).expect("a sample parses");
            server.send(Instant::START, packet, &mut out).expect("it fits").to_vec()
        });
        Self { streams: [sent.concat(), down.collect()], opening: sent[0].len(), packets }
    }

    pub(super) fn recording(&self) -> Vec<u8> {
        let mut lines = format!("{{\"client_version\":\"{}\"}}\n", ClientVersion::MODERN);
        for (from, stream) in SIDES.iter().zip(&self.streams) {
            let hex = String::from_iter(stream.iter().map(|byte| format!("{byte:02x}")));
            lines += &format!("{{\"t_ms\":5,\"conn\":0,\"from\":\"{from}\",\"hex\":\"{hex}\"}}\n");
        }
        lines.into()
    }

    /// The handshake and the login, and then these parts of the streams. The first sequence numbers
    /// are `origins`.
    pub(super) fn capture(
        &self,
        link: Link,
        origins: [u32; 2],
        parts: impl IntoIterator<Item = (usize, Range<usize>)>,
    ) -> Capture<'_> {
        let header = [0xA1B2_C3D4, 0x0002_0004, 0, 0, 0xFFFF, link.0].map(u32::to_be_bytes);
        let mut capture = Capture { transcript: self, link, origins, file: header.concat() };
        capture.add(0, None);
        capture.add(1, None);
        capture.add(0, Some(0..self.opening));
        parts.into_iter().for_each(|(side, part)| capture.add(side, Some(part)));
        capture
    }
}

/// A pcap file.
pub(super) struct Capture<'t> {
    transcript: &'t Transcript,
    link: Link,
    origins: [u32; 2],
    pub(super) file: Vec<u8>,
}

impl Capture<'_> {
    /// Sends both streams again, whole.
    pub(super) fn finished(mut self) -> Vec<u8> {
        (0..2).for_each(|side| self.add(side, Some(0..self.transcript.streams[side].len())));
        self.file
    }

    /// A segment with a part of one side's stream, or else its SYN.
    fn add(&mut self, side: usize, part: Option<Range<usize>>) {
        let (stream, ports) = (&self.transcript.streams[side], [50_000, 2593]);
        let sequence =
            self.origins[side].wrapping_add(part.as_ref().map_or(0, |it| it.start + 1) as u32);
        let ip = PacketBuilder::ipv4([127, 0, 0, 1], [127, 0, 0, 1], 64);
        let tcp = ip.tcp(ports[side], ports[1 - side], sequence, 1000);
        let tcp = match &part {
            None if side == 0 => tcp.syn(),
            None => tcp.syn().ack(0),
            Some(part) if part.end == stream.len() => tcp.fin().ack(0),
            Some(_) => tcp.ack(0),
        };
        let mut frame = self.link.1.to_vec();
        tcp.write(&mut frame, &stream[part.unwrap_or_default()]).expect("it fits");
        let length = frame.len() as u32;
        self.file.extend([1, 0, length, length].map(u32::to_be_bytes).concat());
        self.file.extend(frame);
    }
}
