//! One login for several shards.

use std::net::Ipv4Addr;
use std::num::{NonZeroU16, NonZeroU32};
use std::thread;

use runewire::testing::internals::Host;
use runewire::testing::{Login, PASSWORD};
use runewire_client::FaultKind;
use runewire_core::packet::character::{CharacterList, Popup};
use runewire_core::packet::login::{LoginRefusal, ServerList, ServerRedirect, ServerSelect};
use runewire_shard::{Config, Role, Rules};

use crate::client::{RawClient, Visitor};
use crate::engine::{Running, patient};
use crate::postgres::TestDatabase;
use crate::socket::wait_until;

/// Each shard's name and how full it is, and the connection that waits for a choice.
pub(crate) fn list(host: &dyn Host, visitor: Visitor<'_>) -> (Vec<(String, u8)>, RawClient) {
    let mut client = visitor.knock(host);
    let heard = client.until::<ServerList>();
    let servers = heard.one::<ServerList>().servers;
    assert!(servers.iter().zip(0..).all(|(entry, position)| entry.index == position));
    (servers.iter().map(|it| (it.name.to_string(), it.percent_full)).collect(), client)
}

pub(crate) fn choose(mut client: RawClient, index: u16) -> ServerRedirect {
    client.send(ServerSelect { index });
    client.until::<ServerRedirect>().one::<ServerRedirect>()
}

fn login_only(database: &TestDatabase, config: Config) -> Running {
    Running::join(&database.url, config, Rules::standard(), Role::LoginOnly).unwrap()
}

#[test]
fn every_process_lists_every_shard_and_sends_a_player_to_its_own_address() {
    let Some(database) = TestDatabase::new() else { return };
    let (mut far, mut small) = (patient("Pacific"), patient("atlantic"));
    (far.shard.lan_address, far.shard.advertised_port) =
        (Some("10.1.2.3".into()), NonZeroU16::new(7));
    small.connections.total = NonZeroU32::new(10).unwrap();
    // They make the tables at the same moment.
    let [pacific, atlantic] = thread::scope(|scope| {
        [far, small]
            .map(|it| scope.spawn(|| Running::shard(&database.url, it)))
            .map(|it| it.join().unwrap())
    });
    let (login, ada) = (login_only(&database, patient("Login")), Visitor::named("Ada"));
    let _bram = atlantic.join("Bram");
    wait_until(|| database.sql("SELECT max(percent_full) FROM shards") == "10");

    for process in [&pacific, &atlantic, &login] {
        let (shards, client) = list(process, ada);
        assert_eq!(shards, [("atlantic".into(), 10), ("Pacific".into(), 0)]);
        let far = choose(client, 1);
        assert_eq!((far.address, far.port), (Ipv4Addr::new(10, 1, 2, 3), 7));
    }
    let near = choose(list(&login, ada).1, 0);
    assert_eq!((near.address, near.port), (Ipv4Addr::LOCALHOST, atlantic.address.port()));
}

#[test]
fn a_choice_means_the_shard_that_was_shown_and_its_key_opens_no_other() {
    let Some(database) = TestDatabase::new() else { return };
    let (login, ada) =
        (login_only(&database, patient("Pacific")), Visitor::named("Ada").on("7.0.15.1"));
    assert_eq!(ada.knock(&login).refusal(), LoginRefusal::COMMUNICATION_PROBLEM);
    let pacific = Running::shard(&database.url, patient("Pacific"));
    let (_, early) = list(&login, ada);
    let atlantic = Running::shard(&database.url, patient("Atlantic"));

    let redirect = choose(early, 0);
    assert_eq!(redirect.port, pacific.address.port());
    for other in [&atlantic, &login] {
        assert_eq!(ada.present(other, redirect.key).refusal(), LoginRefusal::BAD_CREDENTIALS);
    }
    // Its cities have their places only if the shard knows the version.
    let heard = ada.present(&pacific, redirect.key).until::<CharacterList>();
    assert_eq!(heard.one::<CharacterList>().cities.iter().next().unwrap().at.x, 633);
    assert_eq!(database.sql("SELECT count(*) FROM tickets"), "0");

    let (_, mut late) = list(&login, ada);
    drop(atlantic);
    late.send(ServerSelect { index: 0 });
    assert_eq!(late.refusal(), LoginRefusal::COMMUNICATION_PROBLEM);
}

#[test]
fn an_account_plays_on_one_shard_at_a_time() {
    let Some(database) = TestDatabase::new() else { return };
    let shards =
        ["Atlantic", "Pacific"].map(|name| (name, Running::shard(&database.url, patient(name))));
    let enter = |index: usize| {
        let (name, shard) = &shards[index];
        shard.log_in(Login::new("Ada", PASSWORD).shard(*name).character("Ada"))
    };
    let is_refused = |index| {
        enter(index).err().is_some_and(|it| it.kind == FaultKind::Popup(Popup::CHARACTER_IN_WORLD))
    };

    let mut first = enter(0).unwrap();
    assert!(is_refused(1));
    assert_eq!(
        shards[1].1.act(|cx| cx.world().mobiles().filter(|it| it.account().is_some()).count()),
        0
    );
    let second = enter(0).unwrap();
    first.until_closed();
    assert!(is_refused(1), "the connection that took the character over kept the seat");

    drop(second);
    wait_until(|| database.sql("SELECT count(*) FROM seats") == "0");
    let mut third = enter(1).unwrap();
    assert!(is_refused(0));

    // As if a third shard had taken the seat while Pacific was cut off.
    database.sql("INSERT INTO shards VALUES (99, 1, 0, 'infinity'); UPDATE seats SET holder = 1");
    assert!(
        third
            .until_closed()
            .messages()
            .contains(&"Your account is playing on another shard.".into())
    );
}

#[test]
fn limits_count_across_processes() {
    let Some(database) = TestDatabase::new() else { return };
    let strict = |name| {
        let mut config = patient(name);
        config.connections.exempt_loopback = false;
        config.accounts.new_accounts_per_hour = NonZeroU32::MIN;
        config
    };
    let [one, other] =
        ["Atlantic", "Pacific"].map(|name| Running::shard(&database.url, strict(name)));
    list(&one, Visitor::named("Ada"));
    assert_eq!(Visitor::named("Bram").knock(&other).refusal(), LoginRefusal::WRONG_PASSWORD);
    list(&other, Visitor::named("Ada"));

    let sparing = |name| {
        let mut config = strict(name);
        config.accounts.logins_per_minute = NonZeroU32::MIN;
        login_only(&database, config)
    };
    let [first, second] = ["First", "Second"].map(sparing);
    database.sql("DELETE FROM shares");
    list(&first, Visitor::named("Ada"));
    assert_eq!(Visitor::named("Ada").knock(&second).refusal(), LoginRefusal::COMMUNICATION_PROBLEM);
}
