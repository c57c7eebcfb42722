//! The proxy between scripted ends, where every byte can be compared.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, SocketAddrV4, TcpListener, TcpStream};

use runewire_core::packet::Side;

use crate::command::{column, run};
use crate::proxy::Proxy;
use crate::script::*;
use crate::server::{PATIENCE, closed_port};

pub(crate) fn listen() -> (TcpListener, SocketAddrV4) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let SocketAddr::V4(address) = listener.local_addr().unwrap() else { unreachable!() };
    (listener, address)
}

/// The client's and the server's end of a connection through the proxy.
struct Ends([TcpStream; 2]);

impl Ends {
    /// The proxy may need the `opening` to know where to dial.
    fn open(proxy: &Proxy, server: &TcpListener, opening: &[u8]) -> Self {
        let mut client = TcpStream::connect(proxy.address).unwrap();
        client.set_nodelay(true).unwrap();
        opening.chunks(1).for_each(|byte| client.write_all(byte).unwrap());
        let ends = Self([client, server.accept().unwrap().0]);
        ends.0.iter().for_each(|end| end.set_read_timeout(Some(PATIENCE)).unwrap());
        assert_eq!(ends.receive(Side::Client, opening.len()), opening);
        ends
    }

    fn receive(&self, from: Side, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        (&self.0[1 - from as usize]).read_exact(&mut bytes).unwrap();
        bytes
    }

    /// What arrives when each piece is sent only after the one before has come through.
    fn pass(&self, from: Side, bytes: &[u8], piece: usize) -> Vec<u8> {
        let through = |piece: &[u8]| {
            (&self.0[from as usize]).write_all(piece).unwrap();
            self.receive(from, piece.len())
        };
        bytes.chunks(piece).flat_map(through).collect()
    }
}

/// Plays the turns, and checks that only the redirect changes on the way.
fn play(proxy: &Proxy, servers: [&TcpListener; 2], turns: &[Turn], piece: usize) {
    let login = Ends::open(proxy, servers[0], &[]);
    for Turn { from, bytes, .. } in &turns[..4] {
        let mut expected = bytes.clone();
        if (*from, bytes[0]) == (Side::Server, 0x8C) {
            expected[1..5].copy_from_slice(&[127, 0, 0, 1]);
            expected[5..7].copy_from_slice(&proxy.address.port().to_be_bytes());
        }
        assert_eq!(login.pass(*from, bytes, piece), expected);
    }
    let game = Ends::open(proxy, servers[1], &turns[4].bytes);
    for Turn { from, bytes, .. } in &turns[5..] {
        assert_eq!(game.pass(*from, bytes, piece), *bytes);
    }
}

#[test]
fn a_login_is_relayed_shown_and_recorded_without_its_secrets() {
    for (version, encrypted, piece) in [(OLD, true, 1), (MIDDLE, false, 1), (MIDDLE, true, 999)] {
        let [(first, upstream), (second, game)] = [listen(), listen()];
        let mut proxy = Proxy::to(upstream.into(), "");
        play(&proxy, [&first, &second], &login(version, encrypted, game), piece);

        let printed = proxy.printed_until("Pong");
        assert!(NAMES.iter().all(|name| printed.contains(name)), "{printed}");
        let recording = proxy.recording();
        let revealed = run("decode --json --reveal", &recording);
        assert_eq!(column(&revealed.clean(), "name")[1..], NAMES);
        let [up, down] = [Side::Client, Side::Server].map(|from| joined(&recording, from));
        assert_no_secret(&[printed, revealed.stdout, up, down].concat());
    }
}

#[test]
fn with_reveal_the_recording_is_the_wire() {
    let (server, upstream) = listen();
    let mut proxy = Proxy::to(upstream.into(), "--reveal");
    let turns = login(MIDDLE, true, SocketAddrV4::new(*ANYWHERE.ip(), upstream.port()));
    play(&proxy, [&server, &server], &turns, 5);
    assert!(proxy.printed_until("Pong").contains(PASSWORD));
    for from in [Side::Client, Side::Server] {
        assert_eq!(joined(&proxy.recording(), from), joined(&recording(&turns, 99), from));
    }
}

#[test]
fn a_client_with_an_unknown_cipher_is_still_redirected() {
    let [(first, upstream), (second, game)] = [listen(), listen()];
    let proxy = Proxy::to(upstream.into(), "");
    let mut turns = login(MIDDLE, true, game);
    turns[0].bytes[21..].fill(0x55);
    turns[4].bytes[4..].fill(0x55);
    play(&proxy, [&first, &second], &turns, 3);
    assert!(run("decode", proxy.recording()).stderr.contains("looks encrypted"));
}

#[test]
fn what_cannot_be_followed_is_forwarded_but_not_recorded() {
    let (server, upstream) = listen();
    let mut proxy = Proxy::to(upstream.into(), "");
    let ends = Ends::open(&proxy, &server, &login(MIDDLE, false, upstream)[0].bytes);
    let garbage = [&[0xBF, 0, 0, 0x8C], PASSWORD.as_bytes()].concat();
    for from in [Side::Client, Side::Server] {
        assert_eq!(ends.pass(from, &garbage, 2), garbage);
        assert!(proxy.next_complaint().contains("length under 3"));
        assert_no_secret(&joined(&proxy.recording(), from));
    }
    assert!(run("decode", proxy.recording()).stderr.contains("not recorded"));
}

#[test]
fn a_reply_still_arrives_after_the_client_has_finished_sending() {
    let (server, upstream) = listen();
    let proxy = Proxy::to(upstream.into(), "");
    let ends = Ends::open(&proxy, &server, b"\x7F\0\0\x01\xF1\0\x04\xFF");
    ends.0[0].shutdown(Shutdown::Write).unwrap();
    assert_eq!((&ends.0[1]).read(&mut [0]).unwrap(), 0);
    assert_eq!(ends.pass(Side::Server, b"Age=3\0", 6), b"Age=3\0");
}

#[test]
fn an_upstream_that_is_down_is_named() {
    let (_held, upstream) = closed_port();
    let mut proxy = Proxy::to(upstream, "");
    for _ in 0..2 {
        assert_eq!(TcpStream::connect(proxy.address).unwrap().read(&mut [0]).unwrap(), 0);
        assert!(proxy.next_complaint().contains(&format!("cannot reach {upstream}")));
    }
}
