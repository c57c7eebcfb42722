use std::task::Waker;

use runewire_core::service::{Closed, MAX_READ, Output, Service};
use runewire_hub::transport::{AddressRange, ProxyProtocol, WebSocket};

use crate::rig::{ID, Inner, NOW, Rig, SPLITS, peer};
use crate::websocket::{BINARY, REQUEST, frame};

const SIGNATURE: &[u8] = b"\r\n\r\n\0\r\nQUIT\n";
const PROXY: &str = "10.1.2.3:40000";
const HERE: &str = "10.0.0.1:2593";
/// From 203.0.113.9:1234 to 198.51.100.1:2593.
const ENDS: [u8; 12] = [203, 0, 113, 9, 198, 51, 100, 1, 0x04, 0xD2, 0x0A, 0x21];
const LINE: &[u8] = b"PROXY TCP4 203.0.113.9 198.51.100.1 1234 2593\r\n";

fn header(command: u8, family: u8, payload: &[u8]) -> Vec<u8> {
    [SIGNATURE, &[command, family], &(payload.len() as u16).to_be_bytes(), payload].concat()
}

fn trusting<S>(inner: S) -> ProxyProtocol<S> {
    ProxyProtocol::new(inner, ["10.0.0.0/8", "fd00::7"].map(|text| text.parse().unwrap()))
}

fn from(remote: &str, bytes: &[u8], split: usize) -> Rig<ProxyProtocol<Inner>> {
    let mut rig = Rig::open(peer(remote, HERE), trusting);
    rig.feed(bytes, split);
    rig
}

#[test]
fn a_trusted_proxy_names_the_client() {
    let mapped = |address: &[u8]| [&[0; 10][..], &[0xFF; 2], address].concat();
    let padding = [&[0x04, 0x0F, 0xF1][..], &[0; 0xFF1]].concat();
    let headers = [
        LINE.to_vec(),
        b"PROXY TCP6 ::ffff:203.0.113.9 ::ffff:198.51.100.1 1234 2593\r\n".to_vec(),
        header(0x21, 0x11, &ENDS),
        header(0x21, 0x11, &[&ENDS[..], &padding].concat()),
        header(0x21, 0x21, &[mapped(&ENDS[..4]), mapped(&ENDS[4..8]), ENDS[8..].into()].concat()),
    ];
    for proxy in [PROXY, "[::ffff:10.1.2.3]:40000", "[fd00::7]:40000"] {
        for (header, split) in headers.iter().flat_map(|it| SPLITS.map(|split| (it, split))) {
            let rig = from(proxy, &[header, &[7; 5000][..]].concat(), split);
            let record = rig.record();
            assert!(record.peers[0].awaiting_proxy);
            assert_eq!(record.peers[1..], [peer("203.0.113.9:1234", "198.51.100.1:2593")]);
            assert_eq!(record.received, [7; 5000]);
        }
    }
}

#[test]
fn an_ipv6_client_keeps_its_address() {
    let address = |last| [&[0x20, 0x01, 0x0D, 0xB8][..], &[0; 11], &[last]].concat();
    let payload = [address(9), address(1), ENDS[8..].into()].concat();
    let rig = from(PROXY, &header(0x21, 0x21, &payload), 1);
    assert_eq!(rig.record().peers[1], peer("[2001:db8::9]:1234", "[2001:db8::1]:2593"));
}

#[test]
fn a_header_that_names_no_client_leaves_the_proxy_as_the_peer() {
    for header in [
        header(0x20, 0x00, &[]),
        header(0x20, 0x11, &ENDS),
        header(0x20, 0x11, &[]),
        header(0x20, 0x22, &ENDS),
        header(0x21, 0x00, &[]),
        b"PROXY UNKNOWN\r\n".to_vec(),
        b"PROXY UNKNOWN 2001:db8::9 2001:db8::1 1234 2593\r\n".to_vec(),
    ] {
        let rig = from(PROXY, &[&header, &b"seed"[..]].concat(), 1);
        assert_eq!(rig.record().peers[1..], [peer(PROXY, HERE)]);
        assert_eq!(rig.record().received, b"seed");
    }
}

#[test]
fn a_trusted_proxy_must_send_a_good_header() {
    let cases = [
        (vec![0xEF], "no PROXY header"),
        (b"PROXY TCP4 203.0.113.9 198.51.100.1 1234\r\n".to_vec(), "malformed"),
        (b"PROXY TCP4 203.0.113.9 198.51.100.1 1234 2593\n".to_vec(), "malformed"),
        (b"PROXY TCP4 2001:db8::9 2001:db8::1 1234 2593\r\n".to_vec(), "malformed"),
        ([&b"PROXY "[..], &[b'1'; 101]].concat(), "too long"),
        (header(0x31, 0x11, &ENDS), "malformed"),
        (header(0x21, 0x21, &ENDS), "malformed"),
        (header(0x21, 0x12, &ENDS), "not for TCP"),
        (header(0x21, 0x11, &[0; 4097])[..16].to_vec(), "too long"),
    ];
    for (bytes, reason) in cases {
        SPLITS.iter().for_each(|&split| from(PROXY, &bytes, split).assert_refused(reason));
    }
}

#[test]
fn nobody_else_may_send_one() {
    let headers = [header(0x21, 0x11, &ENDS), LINE.to_vec()];
    for (header, split) in headers.iter().flat_map(|it| SPLITS.map(|split| (it, split))) {
        let rig = from("192.0.2.1:5", header, split);
        rig.assert_refused("not a trusted proxy");
        assert_eq!(rig.record().peers, [peer("192.0.2.1:5", HERE)]);
    }
}

#[test]
fn a_direct_client_passes_through_even_if_it_starts_like_a_header() {
    let bytes = [&SIGNATURE[..11], &[0x91; MAX_READ], SIGNATURE].concat();
    for split in SPLITS {
        let mut rig = from("[::ffff:192.0.2.1]:5", &bytes, split);
        rig.act(|record| record.unsent.extend(b"reply"));
        assert_eq!(rig.drain(), b"reply");
        assert_eq!(rig.record().peers, [peer("192.0.2.1:5", HERE)]);
        assert_eq!(rig.record().received, bytes);
    }
}

#[test]
fn a_refusal_does_not_outlive_its_connection() {
    let mut rig = from(PROXY, &[], 1);
    rig.service.handle_input(NOW, ID, b"wrong");
    rig.service.handle_input(NOW, ID, &header(0x21, 0x11, &ENDS));
    rig.service.handle_closed(NOW, ID, Closed::ByPeer);
    rig.assert_refused("no PROXY");

    rig.service.handle_open(NOW, peer("192.0.2.1:5", HERE));
    rig.feed(b"seed", 4);
    assert_eq!((rig.record().closed, &*rig.record().received), (None, &b"seed"[..]));
}

#[test]
fn a_websocket_can_come_through_a_proxy() {
    let open = || Rig::open(peer(PROXY, HERE), |inner| trusting(WebSocket::new(inner)));
    for split in SPLITS {
        let mut rig = open();
        let wire = [header(0x21, 0x11, &ENDS), REQUEST.into(), frame(BINARY, b"seed")];
        rig.feed(&wire.concat(), split);
        let mut expected = peer("203.0.113.9:1234", "198.51.100.1:2593");
        expected.tunnelled = true;
        assert_eq!(rig.record().peers.last(), Some(&expected));
        assert_eq!(rig.record().received, b"seed");
        assert!(rig.drain().starts_with(b"HTTP/1.1 101"));

        rig.act(|record| record.paused = true);
        assert!(!rig.service.wants_input(ID));
        rig.service.handle_shutdown(NOW);
        assert_eq!(rig.service.poll(NOW, Waker::noop()), Output::Finished);
    }

    let (mut outer, mut inner) = (open(), open());
    outer.feed(REQUEST.as_bytes(), 1);
    outer.assert_refused("no PROXY");
    inner.feed(&[&header(0x21, 0x11, &ENDS), &b"GET / HTTP/1.1\r\n\r\n"[..]].concat(), 1);
    inner.assert_refused("does not ask for a WebSocket");
}

#[test]
fn networks_are_addresses_or_ranges() {
    let contains = |network: &str, address: &str| {
        network.parse::<AddressRange>().unwrap().contains(address.parse().unwrap())
    };
    assert!(contains("10.0.0.7", "10.0.0.7") && !contains("10.0.0.7", "10.0.0.8"));
    assert!(contains("10.1.2.3/8", "10.9.9.9") && !contains("10.0.0.0/8", "11.0.0.0"));
    assert!(contains("::ffff:10.0.0.7", "10.0.0.7") && contains("::ffff:10.0.0.0/104", "10.9.9.9"));
    assert!(!contains("::/0", "::ffff:10.0.0.7"));
    for text in ["", "proxy.example", "10.0.0.0/33", "10.0.0.7:80"] {
        assert!(
            text.parse::<AddressRange>().unwrap_err().to_string().contains(&format!("{text:?}"))
        );
    }
}
