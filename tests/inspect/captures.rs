use std::net::SocketAddr;
use std::time::Duration;

use etherparse::PacketBuilder;
use pcap_file::DataLink;
use pcap_file::pcap::{PcapHeader, PcapPacket, PcapWriter};
use runewire_core::packet::Side;

use crate::command::{column, run};
use crate::script::*;

const V4: [&str; 2] = ["192.0.2.9", "192.0.2.1"];
const V6: [&str; 2] = ["2001:db8::9", "2001:db8::1"];

#[derive(Clone)]
struct Segment {
    conn: usize,
    from: Side,
    sequence: u32,
    syn: bool,
    payload: Vec<u8>,
}

/// Each turn in segments of up to `size` bytes, with sequence numbers that soon wrap.
fn segments(turns: &[Turn], size: usize) -> Vec<Vec<Segment>> {
    let mut next = [[u32::MAX - 40; 2]; 4];
    let cut = |&Turn { conn, from, ref bytes }| {
        let next = &mut next[conn][from as usize];
        let segment = |payload: &[u8]| {
            let sequence = std::mem::replace(next, next.wrapping_add(payload.len() as u32));
            Segment { conn, from, sequence, syn: false, payload: payload.to_vec() }
        };
        bytes.chunks(size).map(segment).collect()
    };
    turns.iter().map(cut).collect()
}

fn handshake(conn: usize) -> [Segment; 2] {
    [Side::Client, Side::Server].map(|from| Segment {
        conn,
        from,
        sequence: u32::MAX - 41,
        syn: true,
        payload: Vec::new(),
    })
}

fn ip_packet(segment: &Segment, hosts: [&str; 2]) -> Vec<u8> {
    let ends = [(hosts[0], 40_000 + segment.conn as u16), (hosts[1], 7775)]
        .map(|(host, port)| SocketAddr::new(host.parse().unwrap(), port));
    let (from, to) = (ends[segment.from as usize], ends[1 - segment.from as usize]);
    let ip = match (from, to) {
        (SocketAddr::V4(a), SocketAddr::V4(b)) => {
            PacketBuilder::ipv4(a.ip().octets(), b.ip().octets(), 64)
        }
        (SocketAddr::V6(a), SocketAddr::V6(b)) => {
            PacketBuilder::ipv6(a.ip().octets(), b.ip().octets(), 64)
        }
        _ => unreachable!(),
    };
    let tcp = ip.tcp(from.port(), to.port(), segment.sequence, 1024);
    let tcp = if segment.syn { tcp.syn() } else { tcp };
    let tcp = if segment.syn && segment.from == Side::Client { tcp } else { tcp.ack(0) };
    let mut packet = Vec::new();
    tcp.write(&mut packet, &segment.payload).unwrap();
    packet
}

fn pcap(datalink: DataLink, hosts: [&str; 2], segments: &[Segment]) -> Vec<u8> {
    let kind: &[u8] = if hosts == V4 { &[0x08, 0x00] } else { &[0x86, 0xDD] };
    let header = match datalink {
        DataLink::ETHERNET => [&[0; 12], kind].concat(),
        DataLink::LINUX_SLL => [&[0; 14], kind].concat(),
        DataLink::LINUX_SLL2 => [kind, &[0; 18]].concat(),
        DataLink::NULL => vec![2, 0, 0, 0],
        _ => Vec::new(),
    };
    let file_header = PcapHeader { datalink, ..Default::default() };
    let mut file = PcapWriter::with_header(Vec::new(), file_header).unwrap();
    for segment in segments {
        // Links pad short frames.
        let frame = [&header[..], &ip_packet(segment, hosts), &[0; 6]].concat();
        file.write_packet(&PcapPacket::new(Duration::ZERO, frame.len() as u32, frame).unwrap())
            .unwrap();
    }
    file.into_inner()
}

pub(crate) fn capture_of(turns: &[Turn], segment: usize) -> Vec<u8> {
    pcap(DataLink::ETHERNET, V4, &segments(turns, segment).concat())
}

#[track_caller]
pub(crate) fn assert_whole_login(file: Vec<u8>) {
    assert_eq!(column(&run("decode --json", file).clean(), "name")[1..], NAMES);
}

fn encrypted_login() -> Vec<Turn> {
    login(MIDDLE, true, ANYWHERE)
}

#[test]
fn every_link_type_and_ip_version_is_read() {
    use DataLink::*;
    for link in [ETHERNET, LINUX_SLL, LINUX_SLL2, NULL, RAW, Unknown(12)] {
        for hosts in [V4, V6] {
            assert_whole_login(pcap(link, hosts, &segments(&encrypted_login(), 1400).concat()));
        }
    }
    let radio = run("decode", pcap(IEEE802_11, V4, &handshake(0)));
    assert!(!radio.succeeded && radio.stderr.contains("IEEE802_11"));
}

#[test]
fn a_header_may_have_no_length_limit_and_may_tell_of_checksums() {
    let mut file =
        pcap(DataLink::Unknown(0x2400_0065), V4, &segments(&encrypted_login(), 1400).concat());
    file[16..20].fill(0);
    assert_whole_login(file);
}

#[test]
fn segments_may_come_backwards_twice_and_overlapping() {
    let mut all = [handshake(0), handshake(0), handshake(1)].concat();
    for (small, large) in
        segments(&encrypted_login(), 5).into_iter().zip(segments(&encrypted_login(), 13))
    {
        all.extend(small.iter().skip(1).rev().step_by(2).cloned());
        all.extend(large.into_iter().rev().chain(small));
    }
    assert_whole_login(pcap(DataLink::ETHERNET, V4, &all));
}

#[test]
fn other_traffic_is_ignored() {
    let turn = |conn, bytes: &[u8]| Turn { conn, from: Side::Client, bytes: bytes.to_vec() };
    let noise = [turn(2, b"GET / HTTP/1.1\r\n\r\n"), turn(3, &[0x73, 1, 2, 3, 0x73].repeat(200))];
    let capture = |turns: &[Turn]| pcap(DataLink::RAW, V4, &segments(turns, 99).concat());
    assert_whole_login(capture(
        &[&noise, &encrypted_login()[..5], &noise, &encrypted_login()[5..]].concat(),
    ));

    let ran = run("decode", capture(&noise));
    assert!(ran.stdout.is_empty() && ran.stderr.contains("no Ultima Online connection"));
}

#[test]
fn ports_may_be_used_again() {
    let once =
        [[handshake(0), handshake(1)].concat(), segments(&encrypted_login(), 99).concat()].concat();
    let later = |old: &Segment| Segment { sequence: old.sequence.wrapping_add(9), ..old.clone() };
    let twice = [once.clone(), once.iter().map(later).collect()].concat();
    let packets = run("decode --json --opcode 91", pcap(DataLink::RAW, V4, &twice)).clean();
    assert_eq!(Vec::from_iter(packets.iter().map(|packet| &packet["conn"])), [1, 3]);
}

#[test]
fn a_capture_cut_short_gives_what_it_has_and_says_so() {
    let mut turns = segments(&encrypted_login(), 99);
    let whole = pcap(DataLink::RAW, V4, &turns.concat());
    turns[6].remove(3);
    let with_gap = pcap(DataLink::RAW, V4, &turns.concat());
    for file in [&whole[..whole.len() - 3], &with_gap] {
        let ran = run("decode --json", file);
        assert_eq!(column(&ran.objects(), "name").last(), Some(&"Ping"));
        assert!(!ran.succeeded && ran.stderr.contains("cut short"), "{}", ran.stderr);
    }
}

#[test]
fn a_game_connection_whose_login_was_dropped_is_not_passed_over_in_silence() {
    let mut turns = segments(&login(MIDDLE, true, "192.0.2.1:7775".parse().unwrap()), 99);
    turns[4] = handshake(1).into();
    let ran = run("decode", pcap(DataLink::RAW, V4, &turns.concat()));
    assert!(!ran.succeeded && ran.stderr.contains("start of a connection to 192.0.2.1:7775"));
}

#[test]
fn a_gap_is_given_up_on_before_too_much_waits_behind_it() {
    let mut turns = encrypted_login();
    turns.insert(7, Turn { conn: 1, from: Side::Server, bytes: vec![0; 33 << 20] });
    let mut turns = segments(&turns, 60_000);
    turns.remove(6);
    let objects = run("decode --json", pcap(DataLink::RAW, V4, &turns.concat())).objects();
    let [.., loss, drop, ping] = &objects[..] else { panic!() };
    assert!(loss["error"].as_str().unwrap().contains("missing bytes"));
    assert_eq!([&drop["name"], &ping["name"]], ["DropItem", "Ping"]);
}
