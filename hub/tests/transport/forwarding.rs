use runewire_core::service::Peer;
use runewire_hub::transport::{ProxyProtocol, WebSocket};

use crate::rig::{Inner, Rig, peer};
use crate::websocket::request_with;

const PROXY: &str = "10.1.2.3:40000";
const HERE: &str = "10.0.0.1:2593";

fn forwarding(inner: Inner) -> WebSocket<Inner> {
    WebSocket::new(inner).with_forwarding_proxies(["10.0.0.0/8".parse().unwrap()])
}

/// The peer as the service inside first and last knew it.
fn seen(remote: &str, bytes: &[u8]) -> (Peer, Peer) {
    let mut rig = Rig::open(peer(remote, HERE), forwarding);
    rig.feed(bytes, 17);
    (rig.record().peers[0], *rig.record().peers.last().unwrap())
}

#[test]
fn the_client_is_the_last_address_that_no_listed_proxy_has() {
    for (list, client) in [
        ("203.0.113.9", "203.0.113.9:0"),
        ("127.0.0.1, 203.0.113.9", "203.0.113.9:0"),
        ("\u{e9}vil, 203.0.113.9:77 , 10.9.9.9", "203.0.113.9:77"),
        ("127.0.0.1\r\nx-forwarded-for: 2001:db8::9", "[2001:db8::9]:0"),
        ("[::ffff:203.0.113.9]", "203.0.113.9:0"),
        ("203.0.113.9, unknown", PROXY),
    ] {
        let request = request_with(&format!("X-Forwarded-For: {list}\r\n"));
        let (first, last) = seen(PROXY, request.as_bytes());
        assert!(first.awaiting_proxy && !last.awaiting_proxy && last.tunnelled);
        assert_eq!(last.remote, client.parse().unwrap(), "{list}");
    }
}

#[test]
fn no_other_peer_is_believed() {
    let request = request_with("X-Forwarded-For: 127.0.0.1\r\n");
    let (first, last) = seen("192.0.2.1:5", request.as_bytes());
    assert_eq!((first, last.remote), (peer("192.0.2.1:5", HERE), first.remote));
}

#[test]
fn a_proxy_that_names_nobody_counts_as_itself() {
    assert_eq!(seen(PROXY, b"seed").1, peer(PROXY, HERE));
    let (_, last) = seen(PROXY, request_with("").as_bytes());
    assert_eq!((last.remote, last.awaiting_proxy), (PROXY.parse().unwrap(), false));
}

#[test]
fn behind_a_proxy_header_it_is_the_address_inside_that_must_be_listed() {
    for (inside, client) in [("10.5.5.5", "203.0.113.9:0"), ("192.0.2.1", "192.0.2.1:5")] {
        let wrap = |inner| ProxyProtocol::new(forwarding(inner), ["10.1.2.3".parse().unwrap()]);
        let mut rig = Rig::open(peer(PROXY, HERE), wrap);
        let request = request_with("X-Forwarded-For: 203.0.113.9\r\n");
        rig.feed(format!("PROXY TCP4 {inside} 10.0.0.1 5 2593\r\n{request}").as_bytes(), 17);
        assert_eq!(rig.record().peers.last().unwrap().remote, client.parse().unwrap());
    }
}
