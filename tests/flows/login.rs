use std::net::Ipv4Addr;
use std::time::Duration;

use runewire::testing::internals::Host;
use runewire::testing::{PASSWORD, TestShard};
use runewire_core::connection::ClientConnection;
use runewire_core::packet::character::{CharacterList, PlayCharacter};
use runewire_core::packet::freeshard::CompactStatus;
use runewire_core::packet::item::DoubleClick;
use runewire_core::packet::login::{
    Disconnect, GameLogin, LoginRefusal, LoginRejected, LogoutReply, LogoutRequest, Ping, Pong,
    ServerList, ServerRedirect, ServerSelect,
};
use runewire_core::packet::system::HardwareInfo;
use runewire_core::packet::world::LoginComplete;
use runewire_core::wire::Secret;
use runewire_core::{Capabilities, ClientVersion};

use crate::client::{NOTHING, RawClient, Visitor};

#[test]
pub(crate) fn a_new_account_reaches_an_empty_character_list() {
    let shard = TestShard::configured(|config| config.shard.name = "Testland".into());
    let mut client = Visitor::named("ada").knock(&shard);
    let heard = client.until::<ServerList>();
    let entry = heard.one::<ServerList>().servers.iter().next().unwrap();
    assert_eq!((entry.name, entry.address), ("Testland".into(), Ipv4Addr::LOCALHOST));

    client.send(ServerSelect { index: entry.index });
    let redirect = client.until::<ServerRedirect>().one::<ServerRedirect>();
    assert_eq!((redirect.address, redirect.port), (Ipv4Addr::LOCALHOST, 2593));

    let heard = Visitor::named("ada").present(&shard, redirect.key).until::<CharacterList>();
    assert_eq!(heard.opcodes(), [0xB9, 0xA9]);
    let list = heard.one::<CharacterList>();
    assert!(list.characters.iter().all(|slot| slot.name.is_empty()));
    assert_eq!(list.cities.iter().next().unwrap().name, "Yew");
}

#[test]
pub(crate) fn a_wrong_password_is_refused_whatever_the_case_of_the_name() {
    let shard = TestShard::standard();
    Visitor::named("ada").redirect(&shard);
    let guess = Visitor { password: "guess", ..Visitor::named("ADA") };
    assert_eq!(guess.knock(&shard).refusal(), LoginRefusal::WRONG_PASSWORD);
}

#[test]
fn unusable_names_and_passwords_make_no_account() {
    let shard = TestShard::standard();
    for (name, password) in [("", "x"), (" ada", "x"), ("a\u{1b}[2J", "x"), ("ada", "")] {
        let visitor = Visitor { password, ..Visitor::named(name) };
        assert_eq!(visitor.knock(&shard).refusal(), LoginRefusal::BAD_CREDENTIALS);
    }
}

#[test]
fn unknown_accounts_can_be_refused() {
    let shard = TestShard::configured(|config| config.accounts.auto_create = false);
    assert_eq!(Visitor::named("ada").knock(&shard).refusal(), LoginRefusal::WRONG_PASSWORD);
}

#[test]
fn a_key_works_once_for_its_own_account_and_not_for_long() {
    let (shard, ada) = (TestShard::standard(), Visitor::named("ada"));
    let is_refused = |visitor: Visitor<'_>, key| {
        visitor.present(&shard, key).refusal() == LoginRefusal::BAD_CREDENTIALS
    };

    let key = ada.redirect(&shard).key;
    ada.present(&shard, key).until::<CharacterList>();
    assert!(is_refused(ada, key), "spent");
    assert!(is_refused(ada, Secret::new(12345)), "never issued");
    assert!(is_refused(Visitor::named("bram"), ada.redirect(&shard).key), "another account's");
    assert!(
        is_refused(Visitor { password: "guess", ..ada }, ada.redirect(&shard).key),
        "another password"
    );

    let key = ada.redirect(&shard).key;
    shard.pass(Duration::from_secs(30));
    assert!(is_refused(ada, key), "expired");
}

#[test]
fn a_world_packet_before_the_world_ends_the_connection_with_a_refusal() {
    let mut client = Visitor::named("ada").lobby(&TestShard::standard());
    client.send(DoubleClick::default());
    assert_eq!(
        client.until_closed().one::<LoginRejected>().reason,
        LoginRefusal::COMMUNICATION_PROBLEM
    );
}

#[test]
fn bytes_under_an_unknown_cipher_are_closed_with_that_reason() {
    let shard = TestShard::standard();
    let mut wire = shard.dial();
    wire.write(&(0..69u8).map(|index| index.wrapping_mul(73) ^ 0x5C).collect::<Vec<_>>());
    assert_eq!(wire.read(), NOTHING);
    assert_eq!(shard.refusals("looks encrypted and cannot be read"), 1);
}

#[test]
fn each_peer_is_sent_to_the_address_that_it_can_reach() {
    let sent_to = |shard: &TestShard, remote, local| {
        let redirect = Visitor::named("ada").redirect(&shard.loopback().seen_from(remote, local));
        format!("{}:{}", redirect.address, redirect.port)
    };
    let plain = TestShard::standard();
    assert_eq!(sent_to(&plain, "192.168.1.9:1", "192.168.1.5:2600"), "192.168.1.5:2600");
    assert_eq!(
        sent_to(&plain, "[::ffff:203.0.113.9]:1", "[::ffff:198.51.100.1]:2593"),
        "198.51.100.1:2593"
    );
    assert_eq!(sent_to(&plain, "[2001:db8::9]:1", "[2001:db8::1]:2593"), "0.0.0.0:2593");

    let behind_nat = TestShard::configured(|config| {
        config.shard.lan_address = Some("localhost".into());
        config.shard.public_address = Some("198.51.100.1".into());
        config.shard.advertised_port = 7775.try_into().ok();
    });
    assert_eq!(sent_to(&behind_nat, "192.168.1.9:1", "172.17.0.2:2593"), "127.0.0.1:7775");
    assert_eq!(sent_to(&behind_nat, "203.0.113.9:1", "172.17.0.2:2593"), "198.51.100.1:7775");
}

#[test]
pub(crate) fn the_status_poll_counts_players_and_not_itself() {
    let shard = TestShard::standard();
    let _ada = shard.join("Ada");
    let mut wire = shard.dial();
    wire.write(&[0x7F, 0, 0, 1, 0xF1, 0, 4, 0xFF]);
    let text = String::from_utf8(wire.read()).unwrap();
    assert!(
        text.starts_with("Runewire, Name=Runewire, Age=0, Clients=1, Items=15, Chars=1")
            && text.ends_with('\0'),
        "{text}"
    );
    assert_eq!(wire.read(), NOTHING);
}

#[test]
pub(crate) fn pings_logouts_and_goodbyes_are_answered() {
    let mut ada = TestShard::standard().join("Ada");
    ada.send(Ping { sequence: 7 });
    assert_eq!(ada.until::<Pong>().one::<Pong>().sequence, 7);
    assert!(ada.ask(LogoutRequest::default()).one::<LogoutReply>().accepted);
    ada.send(Disconnect {});
    assert_eq!(ada.until_closed().opcodes(), NOTHING);
}

#[test]
pub(crate) fn hardware_reports_stay_with_the_connection() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    ada.ask(HardwareInfo { screen_width: 1920, ..HardwareInfo::default() });
    assert_eq!(shard.act(|cx| Some(cx.player(ada.serial())?.hardware()?.screen_width)), Some(1920));
}

#[test]
pub(crate) fn packets_with_no_listener_and_malformed_ones_cost_nothing() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let group_change = runewire_core::packet::ClientPacket::try_parse(
        &[0x39, 0, 0, 0, 1, 0, 0, 0, 2],
        runewire_core::Capabilities::MODERN,
    );
    assert_eq!(ada.ask(group_change.unwrap()).opcodes(), NOTHING);
    ada.send_bytes(&[0xBF, 0, 6, 0x77, 0x77, 1]);
    ada.send_bytes(&[0xAD, 0, 4, 0]);
    assert_eq!(ada.sync().opcodes(), NOTHING);
    assert_eq!(shard.refusals("malformed packet"), 1);
}

/// A client that has been redirected, and is about to send a game login on the same connection.
fn staying(shard: &TestShard, visitor: Visitor<'_>) -> (RawClient, GameLogin<'static>) {
    let mut client = visitor.knock(shard);
    let key = client.redirect().key;
    let game = ClientConnection::game(ClientVersion::MODERN, key);
    client.connection = if visitor.is_encrypted { game.encrypted() } else { game };
    (client, GameLogin { key, account: "Ada".into(), password: Secret::new(PASSWORD.into()) })
}

#[test]
fn a_client_may_keep_its_login_connection_with_or_without_the_key_first() {
    let shard = TestShard::standard();
    let serial = shard.join("Ada").serial();
    for (is_encrypted, skipped) in [(false, 0), (false, 4), (true, 0), (true, 4)] {
        let (mut client, login) =
            staying(&shard, Visitor { is_encrypted, ..Visitor::named("Ada") });
        client.wire.write(&client.connection.send(login, &mut [0; 69]).unwrap()[skipped..]);
        client.until::<CharacterList>();
        client.send(PlayCharacter::default());
        client.until::<LoginComplete>();
        assert_eq!(client.connection.player(), Some(serial));
    }
}

#[test]
fn a_kept_connection_must_show_the_key_and_soon() {
    let shard = TestShard::standard();
    let (mut client, login) = staying(&shard, Visitor::named("Ada"));
    client.send(GameLogin { key: Secret::new(12345), ..login });
    assert_eq!(client.refusal(), LoginRefusal::BAD_CREDENTIALS);

    let (mut client, login) = staying(&shard, Visitor::named("Ada"));
    assert_eq!((client.until_closed().opcodes(), shard.elapsed().as_secs()), (vec![], 3));
    assert_eq!(shard.refusals("login timeout"), 0);
    Visitor::named("Ada").present(&shard, login.key).until::<CharacterList>();
}

#[test]
pub(crate) fn both_status_polls_are_answered_with_or_without_a_seed() {
    let shard = TestShard::standard();
    let _ada = shard.join("Ada");
    for seed in [&[0x7F, 0, 0, 1][..], &[]] {
        let poll = |query| {
            let mut wire = shard.dial();
            wire.write(&[seed, &[0xF1, 0, 4, query]].concat());
            let answer = wire.read();
            assert_eq!(wire.read(), NOTHING);
            answer
        };
        assert!(poll(0xFF).starts_with(b"Runewire, Name=Runewire"));
        let status = CompactStatus::try_parse(&poll(0xFE), Capabilities::MODERN).unwrap();
        assert_eq!((status.clients, status.mobiles), (1, 1));
    }
}
