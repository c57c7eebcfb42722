use std::iter::repeat_n;

use runewire_core::ClientVersion;
use runewire_core::connection::{ClientConnection, Phase};
use runewire_core::intent::Intent;
use runewire_core::packet::ClientPacket;
use runewire_core::packet::login::{LoginSeed, ServerList, ServerSelect};
use runewire_core::stream::{Encryption, Seed, StreamError, Upstream};
use runewire_core::wire::Secret;
use runewire_samples::to_bytes;

use crate::link::*;

const LETTERED: ClientVersion = ClientVersion::new(5, 0, 2, 2);

fn seeds() -> impl Iterator<Item = u32> {
    (1..)
        .map(|number: u32| number.wrapping_mul(0x9E37_79B9))
        .filter(|key| Seed::is_usable_key(*key))
}

/// A seed under which `encryption` turns the first byte `from` into `to`.
fn seed_that_turns(encryption: Encryption, from: u8, to: u8) -> u32 {
    let turns = |seed: &u32| {
        let mut byte = [from];
        Upstream::new(encryption, *seed).apply(&mut byte);
        byte == [to]
    };
    seeds().find(turns).unwrap()
}

/// The server reads `packet` in clear, wherever the wire is cut.
#[track_caller]
fn assert_opens_at_every_split(client: ClientConnection, packet: ClientPacket<'_>) {
    let plain = format!("{:02X?}", to_bytes(&packet, client.version().into()).unwrap());
    let mut link = Link::new(client);
    link.post(packet);
    let length = link.wire.len();
    for pieces in (1..=length).map(|cut| repeat_n(cut, 1)).chain([repeat_n(1, length)]) {
        let transcript = link.clone().transcript(pieces);
        assert!(transcript[1].starts_with(&plain), "{transcript:?}");
    }
}

#[test]
fn the_cipher_is_found_for_many_seeds() {
    for (seed, is_encrypted) in seeds().take(64).flat_map(|seed| [(seed, false), (seed, true)]) {
        let expected = |cipher| Some(if is_encrypted { cipher } else { Encryption::None });
        let mut link = Link::new(encrypted_if(is_encrypted, ClientConnection::login(MODERN, seed)));
        link.ask(account_login()).unwrap();
        assert_eq!(link.server.encryption(), expected(Encryption::Login(MODERN)));

        let key = Secret::new(seed);
        let mut link = Link::new(encrypted_if(is_encrypted, ClientConnection::game(MODERN, key)));
        link.ask(game_login(key)).unwrap();
        assert_eq!(link.server.encryption(), expected(Encryption::Game));
    }
}

#[test]
fn the_keys_of_every_client_with_a_bare_seed_are_found() {
    let eras = [(2, 4..=9), (3, 0..=8), (4, 0..=11), (5, 0..=9), (6, 0..=4)];
    for (major, revisions) in eras {
        for (revision, seed) in revisions.zip(seeds()) {
            let version = ClientVersion::new(major, 0, revision, 2);
            let mut link = Link::new(ClientConnection::login(version, seed).encrypted());
            link.post(account_login());
            let Ok(Intent::LogIn(login)) = link.verdict() else { panic!("{version}") };
            assert!(login.account == "ada" && login.password.expose() == "lovelace", "{version}");
            link.tell(ServerList::default());
            let choice = link.ask(ServerSelect { index: 0x1234 });
            assert!(matches!(choice, Ok(Intent::SelectShard(shard)) if shard.index == 0x1234));
        }
    }
}

#[test]
fn an_encrypted_login_that_begins_like_another_packet_is_still_read() {
    for lookalike in [0x80, 0x91, 0xEF, 0xF1, 0x73, 0x02] {
        for version in [MODERN, LETTERED] {
            let seed = seed_that_turns(Encryption::Login(version), 0x80, lookalike);
            let client = ClientConnection::login(version, seed).encrypted();
            assert_opens_at_every_split(client, account_login().into());
        }
        let key = Secret::new(seed_that_turns(Encryption::Game, 0x91, lookalike));
        let client = ClientConnection::game(MODERN, key).encrypted();
        assert_opens_at_every_split(client, game_login(key).into());
    }
}

#[test]
fn a_plain_login_that_begins_like_an_encrypted_one_is_still_read() {
    for (cipher, opcode) in [(Encryption::Login(LETTERED), 0x80), (Encryption::Game, 0x91)] {
        let seed = seed_that_turns(cipher, opcode, 0x80);
        assert_opens_at_every_split(
            ClientConnection::login(LETTERED, seed),
            account_login().into(),
        );
        let key = Secret::new(seed_that_turns(cipher, opcode, 0x91));
        assert_opens_at_every_split(ClientConnection::game(MODERN, key), game_login(key).into());
    }
}

#[test]
fn a_client_with_unknown_keys_is_called_unreadable() {
    let unknown = Encryption::Login(ClientVersion::new(9, 9, 9, 0));
    // What still begins with 0x80 is a login in clear, for the game to refuse.
    for first in (0..=u8::MAX).filter(|first| *first != 0x80) {
        let seed = seed_that_turns(unknown, 0x80, first);
        let mut login = to_bytes(&account_login(), MODERN.into()).unwrap();
        Upstream::new(unknown, seed).apply(&mut login);
        let mut link = Link::new(ClientConnection::login(MODERN, seed));
        link.wire = [to_bytes(&LoginSeed { seed, version: MODERN }, MODERN.into()).unwrap(), login]
            .concat();
        let mut end = link.transcript([]).pop().unwrap();
        if end == "Ok(Incomplete)" {
            end = format!("{:?}", link.server.check_deadline(link.server.deadline().unwrap()));
        }
        assert!(end.contains("Unreadable"), "seed {seed:#X} ends in {end}");
        assert_eq!(link.server.phase(), Phase::Opening);
    }
}

#[test]
fn a_seed_that_opens_nothing_is_refused() {
    for seed in [0, u32::MAX] {
        let mut link = Link::new(ClientConnection::game(MODERN, Secret::new(seed)));
        link.post(game_login(KEY));
        assert_eq!(link.receive(), Err(StreamError::BadSeed.into()));
    }
}
