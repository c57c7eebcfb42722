use std::time::Duration;

use runewire_core::connection::{ClientConnection, Config, Fatal, Received};
use runewire_core::packet::character::PlayCharacter;
use runewire_core::packet::login::{Ping, ServerList, VersionRequest};

use crate::link::*;

#[track_caller]
fn assert_ends_in(link: &Link, seconds: u64, fatal: Fatal) {
    let due = link.now + Duration::from_secs(seconds);
    assert_eq!(link.server.deadline(), Some(due));
    assert_eq!(link.server.check_deadline(due - Duration::from_micros(1)), Ok(()));
    assert_eq!(link.server.check_deadline(due), Err(fatal));
}

fn ping_after(link: &mut Link, seconds: u64) {
    link.wait(seconds * 1000);
    link.post(Ping::default());
    link.event();
}

#[test]
fn chatter_does_not_extend_the_time_to_log_in_or_to_state_a_version() {
    let mut link = Link::new(ClientConnection::login(MODERN, ADDRESS));
    ping_after(&mut link, 6);
    assert_ends_in(&link, 4, Fatal::LoginTimeout);

    let mut link = Link::game(Config::default()).at_character_list();
    link.ask(PlayCharacter::default()).unwrap();
    link.tell(VersionRequest {});
    ping_after(&mut link, 6);
    assert_ends_in(&link, 4, Fatal::LoginTimeout);
}

#[test]
fn the_clock_stops_while_the_game_owes_an_answer() {
    let mut link = Link::new(ClientConnection::login(MODERN, ADDRESS));
    link.ask(account_login()).unwrap();
    link.wait(3_600_000);
    assert_eq!((link.server.deadline(), link.server.check_deadline(link.now)), (None, Ok(())));
    link.tell(ServerList::default());
    assert_ends_in(&link, 1800, Fatal::Idle);
}

#[test]
fn a_whole_packet_keeps_a_player_alive_and_a_part_of_one_does_not() {
    let mut link = Link::in_world();
    ping_after(&mut link, 100);
    assert_ends_in(&link, 180, Fatal::Idle);

    link.wait(100_000);
    link.post(Ping::default());
    assert_eq!(link.receive_from(1), Ok(Received::Incomplete));
    assert_ends_in(&link, 80, Fatal::Idle);
}
