use runewire_core::ClientVersion;
use runewire_core::connection::{ClientConnection, Config, Event, Fatal, Phase, Received, Refusal};
use runewire_core::intent::Intent;
use runewire_core::packet::character::{
    CharacterListUpdate, DeleteCharacter, PlayCharacter, PopupMessage,
};
use runewire_core::packet::login::*;
use runewire_core::packet::movement::MoveRequest;
use runewire_core::packet::{ClientPacket, Length, Opcode};
use runewire_core::stream::StreamError;

use crate::link::*;

#[test]
fn every_era_logs_in_over_both_connections_plain_and_encrypted() {
    for version in runewire_samples::VERSIONS {
        for is_encrypted in [false, true] {
            let mut first =
                Link::new(encrypted_if(is_encrypted, ClientConnection::login(version, ADDRESS)));
            let Ok(Intent::LogIn(login)) = first.ask(account_login()) else { panic!("{version}") };
            assert!(login.account == "ada" && login.password.expose() == "lovelace");
            first.tell(ServerList::default());
            let choice = first.ask(ServerSelect { index: 3 });
            assert!(matches!(choice, Ok(Intent::SelectShard(shard)) if shard.index == 3));
            first.tell(ServerRedirect { key: KEY, ..ServerRedirect::default() });
            assert_eq!(first.server.phase(), Phase::Finished);

            let client = encrypted_if(is_encrypted, ClientConnection::game(version, KEY));
            let second = Link::new(client).at_character_list().entered();
            assert_eq!(second.server.phase(), Phase::World);
            assert_eq!((second.client.player(), second.client.position()), (Some(PLAYER), HOME));
        }
    }
}

#[test]
fn a_lettered_client_is_asked_for_its_version_which_then_stands() {
    let version: ClientVersion = "5.0.2b".parse().unwrap();
    let mut link = Link::new(ClientConnection::game(version, KEY).encrypted());
    link.ask(game_login(KEY)).unwrap();
    link.tell(CharacterListUpdate::default());
    link.ask(PlayCharacter::default()).unwrap();
    assert_eq!(link.server.version(), None);

    link.tell(VersionRequest {});
    assert_eq!(link.server.phase(), Phase::AwaitingVersion);
    link.ask(VersionReply { version: "5.0.2b".into() }).unwrap();
    link.tell(confirmation());
    link.ask(VersionReply { version: "7.0.15.1".into() }).unwrap();
    assert_eq!((link.server.phase(), link.server.version()), (Phase::World, Some(version)));
}

#[test]
fn a_bare_seed_keeps_a_version_that_was_set_before_it() {
    let mut link = Link::game(Config::default());
    link.server.set_version(MODERN);
    link.ask(game_login(KEY)).unwrap();
    assert_eq!(link.server.version(), Some(MODERN));
}

#[test]
fn packets_wait_while_the_game_owes_an_answer() {
    let mut link = Link::new(ClientConnection::login(MODERN, ADDRESS));
    link.ask(account_login()).unwrap();
    link.post(ServerSelect::default());
    assert_eq!(link.receive(), Ok(Received::Paused { until: None }));
    link.tell(ServerList::default());
    assert!(matches!(link.verdict(), Ok(Intent::SelectShard(_))));
}

#[test]
fn a_deletion_or_a_popup_leads_back_to_the_character_list() {
    let mut link = Link::game(Config::default()).at_character_list();
    assert!(matches!(link.ask(DeleteCharacter::default()), Ok(Intent::Delete(_))));
    link.tell(CharacterListUpdate::default());
    link.ask(PlayCharacter::default()).unwrap();
    link.tell(PopupMessage::default());
    assert_eq!(link.server.phase(), Phase::CharacterList);
}

#[test]
fn a_packet_out_of_its_phase_ends_the_connection() {
    let lobby = || Link::game(Config::default()).at_character_list();
    let cases: [(_, ClientPacket<'_>); 5] = [
        (lobby(), MoveRequest::default().into()),
        (lobby(), ServerSelect::default().into()),
        (lobby(), game_login(KEY).into()),
        (Link::in_world(), PlayCharacter::default().into()),
        (Link::in_world(), LoginSeed::default().into()),
    ];
    for (mut link, packet) in cases {
        link.post(packet);
        let fatal = link.receive();
        assert!(
            matches!(fatal, Err(Fatal::OutOfPhase { opcode, .. }) if opcode == packet.opcode())
        );
    }
}

#[test]
fn only_a_client_that_is_logging_in_gets_a_farewell() {
    let mut link = Link::game(Config::default());
    assert_eq!(link.server.farewell(), None);
    link.ask(game_login(KEY)).unwrap();
    link.tell(link.server.farewell().unwrap());
    assert_eq!((link.server.phase(), link.server.farewell()), (Phase::Finished, None));
    assert_eq!(Link::in_world().server.farewell(), None);
}

#[test]
fn a_status_poll_needs_no_login() {
    let mut link = Link::new(ClientConnection::game(MODERN, KEY));
    link.post_frame(&[0xF1, 0, 4, 0xFF]);
    assert!(matches!(link.verdict(), Ok(Intent::PollStatus(_))));
}

#[test]
fn a_private_opcode_is_welcome_in_any_phase_and_a_strange_one_in_none() {
    const FRAME: [u8; 5] = [0xFE, 0, 5, 1, 2];
    let mut config = Config::default();
    config.private_opcodes = &[(Opcode(0xFE), Length::Variable)];
    let mut link = Link::with(ClientConnection::game(MODERN, KEY), config);
    for advance in [|link| link, Link::at_character_list, Link::entered] {
        link = advance(link);
        link.post_frame(&FRAME);
        assert_eq!(link.receive(), Ok(Received::Frame { bytes: &FRAME, event: Event::Untyped }));
    }

    let mut link = Link::in_world();
    link.post_frame(&FRAME);
    assert_eq!(link.receive(), Err(StreamError::UnknownOpcode(Opcode(0xFE)).into()));
}

#[test]
fn a_harmless_packet_before_the_world_is_ignored() {
    let mut link = Link::game(Config::default()).at_character_list();
    for frame in [&[0xFB, 0][..], &[0xC8, 24], &[0xF0, 0, 4, 0xFF], b"\xBF\0\x09\0\x0BENU\0"] {
        link.post_frame(frame);
        let refusal = link.verdict().unwrap_err();
        assert!(refusal == Refusal::Early(Opcode(frame[0])) && refusal.is_routine());
    }
    assert_eq!(link.entered().server.phase(), Phase::World);
}

#[test]
fn a_gateway_may_name_its_player_before_the_seed() {
    let mut link = Link::game(Config::default());
    link.wire = b"\xA4CUOWEB".to_vec();
    link.wire.resize(149, 0);
    link.post(game_login(KEY));
    let whole = link.clone().transcript([]);
    assert!(whole[0].starts_with("[A4, ") && whole[2].contains("JoinGame"), "{whole:?}");
    assert_eq!(link.transcript(std::iter::repeat(1)), whole);

    // A seed that only begins alike is a seed.
    let mut link = Link::new(ClientConnection::login("5.0.2b".parse().unwrap(), 0xA443_554F));
    assert!(matches!(link.ask(account_login()), Ok(Intent::LogIn(_))));
}
