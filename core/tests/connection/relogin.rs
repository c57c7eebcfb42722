//! A game login on the login connection.

use std::iter::repeat;

use runewire_core::connection::{ClientConnection, Connection, Fatal, Phase};
use runewire_core::intent::Intent;
use runewire_core::packet::login::{ServerList, ServerRedirect, ServerSelect};
use runewire_core::stream::{Encryption, Seed, Upstream};
use runewire_core::wire::Secret;
use runewire_core::{ClientVersion, Instant};

use crate::link::*;

fn redirected(client: ClientConnection, key: Secret<u32>) -> Link {
    let mut link = Link::new(client);
    link.ask(account_login()).unwrap();
    link.tell(ServerList::default());
    link.ask(ServerSelect::default()).unwrap();
    link.tell(ServerRedirect { key, ..ServerRedirect::default() });
    link.server.expect_game_login(key);
    link
}

/// The game login on the wire is read however it is cut, and both directions work after it.
#[track_caller]
fn assert_plays(mut link: Link) {
    assert_eq!(link.clone().transcript(repeat(1)), link.clone().transcript([]));
    let Ok(Intent::JoinGame(join)) = link.verdict() else { panic!("no game login") };
    assert!(join.account == "ada" && join.password.expose() == "lovelace");
    link.tell(runewire_core::packet::character::CharacterList::default());
    assert_eq!(link.entered().server.phase(), Phase::World);
}

#[test]
fn the_key_may_come_first_or_not_in_clear_or_encrypted() {
    let awkward = [0x9100_0001, 0x9191_9100, 0x0191_9191, 0x7300_7300, 0xA443_5500];
    for key in awkward.map(Secret::new).into_iter().chain([KEY]) {
        assert!(Seed::is_usable_key(key.expose()));
        for (is_encrypted, skipped) in [(false, 0), (false, 4), (true, 0), (true, 4)] {
            let login = encrypted_if(is_encrypted, ClientConnection::login(MODERN, ADDRESS));
            let mut link = redirected(login, key);
            link.client = encrypted_if(is_encrypted, ClientConnection::game(MODERN, key));
            link.post(game_login(key));
            link.wire.drain(..skipped);
            assert_plays(link);
        }
    }
}

#[test]
fn a_stock_client_puts_that_one_packet_through_both_ciphers() {
    let version = ClientVersion::new(7, 0, 0, 0);
    let seed = (0x2F93_A5FD_u32 ^ 0xA2DD_527F).swap_bytes() ^ KEY.expose();
    let mut link = redirected(ClientConnection::login(version, ADDRESS).encrypted(), KEY);
    link.client = ClientConnection::game(version, Secret::new(seed)).encrypted();
    link.post(game_login(KEY));
    link.wire.drain(..4);

    let mut login_cipher = Upstream::new(Encryption::Login(version), ADDRESS);
    login_cipher.apply(&mut [0; 62 + 3]);
    login_cipher.apply(&mut link.wire);
    assert_plays(link);
}

#[test]
fn a_wrong_key_is_left_for_the_game_to_refuse() {
    let mut link = redirected(ClientConnection::login(MODERN, ADDRESS), KEY);
    let join = link.ask(game_login(Secret::new(5)));
    assert!(matches!(join, Ok(Intent::JoinGame(join)) if join.key.expose() == 5));
}

#[test]
fn nothing_else_may_follow_and_the_wait_is_short() {
    let mut link = redirected(ClientConnection::login(MODERN, ADDRESS), KEY);
    assert_eq!(link.server.deadline(), Some(Instant::START + Connection::REDIRECT_TIMEOUT));
    assert_eq!(link.server.farewell(), None);
    link.client = ClientConnection::login(MODERN, ADDRESS);
    link.post(account_login());
    assert!(matches!(link.receive(), Err(Fatal::OutOfPhase { .. })));
}

#[test]
fn a_refused_login_cannot_be_reopened_as_a_game_connection() {
    let mut link = Link::game(Default::default()).at_character_list();
    link.tell(link.server.farewell().unwrap());
    link.server.expect_game_login(KEY);
    assert_eq!(link.server.phase(), Phase::Finished);
}
