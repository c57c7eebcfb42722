//! Logins that keep their connection, and streams whose framing is lost.

use std::io::{Read, Write};
use std::net::TcpStream;

use runewire_core::ClientVersion;
use runewire_core::packet::Side;
use runewire_core::packet::chat::{ChatAction, ChatText};
use runewire_core::packet::gateway::WebIdentity;
use runewire_core::wire::Secret;

use crate::command::{column, run};
use crate::proxy::Proxy;
use crate::proxying::listen;
use crate::script::*;

type Opening = fn(&[u8]) -> Vec<u8>;

/// A login whose game half follows on the same connection, after what `opening` makes of the key.
fn kept_login(conn: usize, key: [u8; 4], opening: Opening) -> Vec<Turn> {
    let mut turns = login(MIDDLE, false, ANYWHERE);
    turns[3].bytes[7..].copy_from_slice(&key);
    turns[4].bytes = [&opening(&key)[..], &[0x91], &key, &turns[4].bytes[9..]].concat();
    turns.into_iter().map(|turn| Turn { conn, ..turn }).collect()
}

#[test]
fn a_game_login_is_framed_on_the_login_connection_whatever_its_key() {
    let openings: [Opening; 3] = [|_| Vec::new(), <[u8]>::to_vec, |key| [&[0x73, 1], key].concat()];
    // A key that begins 0xEF cannot be a seed.
    let keys = (0..=u8::MAX).filter(|first| *first != 0xEF).map(|first| [first, 0x22, 0x33, 0x44]);
    for (opening, read) in openings.into_iter().zip([3, 1, 999]) {
        let logins =
            keys.clone().enumerate().flat_map(|(conn, key)| kept_login(conn, key, opening));
        let short = Vec::from_iter(logins.filter(|turn| turn.bytes.len() < 200));
        let ran = run("decode --json", recording(&short, read));
        let packets = ran.clean();
        let count = |name| column(&packets, "name").iter().filter(|it| **it == name).count();
        assert_eq!([count("GameLogin"), count("Pong")], [255; 2]);
        assert_no_secret(&ran.stdout);
    }
}

#[test]
fn junk_before_a_game_login_never_shows_its_password() {
    let logins = (0..=u8::MAX).flat_map(|junk| {
        let mut turns = kept_login(junk.into(), KEY.to_be_bytes(), |_| Vec::new());
        turns[4].bytes.splice(..0, [junk, 0, 0x30]);
        turns[4].bytes.extend([0x73; 400]);
        turns.into_iter().take(5)
    });
    let ran = run("decode --json --annotate", recording(&Vec::from_iter(logins), 999));
    (ran.stdout + &ran.stderr).lines().for_each(assert_no_secret);
}

/// A drop that is a byte too short for its client's version, and then a chat password.
fn misframed_chat() -> Vec<u8> {
    let password = "Z".repeat(30);
    let action = ChatAction::SetPassword { password: Secret::new(password.as_str().into()) };
    let chat = written(&ChatText { action, ..Default::default() }, MIDDLE);
    [&[8; 14][..], &chat, &[0x73; 200], &[0xBF, 0, 0]].concat()
}

#[test]
fn a_password_is_withheld_once_its_side_is_misframed() {
    let mut turns = login(MIDDLE, false, ANYWHERE);
    turns[7].bytes = misframed_chat();
    let input = recording(&turns, 99);
    let ran = run("decode --json --from client", &input);
    ran.assert(false, &["withheld"]);
    assert!(!ran.stdout.contains('Z') && !ran.stdout.contains("5a"), "{}", ran.stdout);
    assert!(run("decode --json --reveal --from client", input).stdout.contains("5a"));
}

#[test]
fn the_proxy_neither_prints_nor_records_a_gateways_secret_or_what_is_misframed() {
    let (server, upstream) = listen();
    let mut proxy = Proxy::to(upstream.into(), "");
    let identity = WebIdentity { secret: Secret::new(PASSWORD.into()), ..Default::default() };
    let game_login = &login(MIDDLE, false, ANYWHERE)[4].bytes;
    let sent =
        [&written(&identity, ClientVersion::MODERN)[..], game_login, &misframed_chat()].concat();
    let mut client = TcpStream::connect(proxy.address).unwrap();
    client.write_all(&sent).unwrap();
    let mut arrived = vec![0; sent.len()];
    server.accept().unwrap().0.read_exact(&mut arrived).unwrap();
    assert_eq!(arrived, sent);

    let (printed, recorded) = (proxy.printed_until("Ping"), proxy.recording());
    let bytes = joined(&recorded, Side::Client);
    assert_no_secret(&(printed.clone() + &bytes));
    assert!(printed.contains("WebIdentity") && !(printed + &bytes).contains("5a005a"));
    run("decode", recorded).assert(false, &["may have held a secret"]);
}
