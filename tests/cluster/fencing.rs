//! Saves that go astray, and saves that must not be allowed.

use std::num::NonZeroU32;
use std::time::Duration;

use runewire_core::wire::Serial;
use runewire_shard::Config;

use crate::engine::{Running, patient};
use crate::postgres::TestDatabase;
use crate::relay::{Condition, Relay};
use crate::socket::wait_until;
use crate::stores::ground;

fn hasty() -> Config {
    let mut config = patient("Atlantic");
    config.cluster.timeout_seconds = NonZeroU32::new(6).unwrap();
    config
}

fn pile(shard: &Running) -> Serial {
    let pile = shard.act(|cx| cx.create_item("gold", 1, ground(0)).unwrap());
    shard.wait_until_saved();
    pile
}

fn saved_amount(database: &TestDatabase, pile: Serial) -> String {
    database.sql(&format!("SELECT amount FROM items WHERE serial = {}", pile.0))
}

#[test]
fn a_commit_that_is_unanswered_or_late_changes_nothing_twice_or_out_of_order() {
    let Some(database) = TestDatabase::new() else { return };
    let relay = Relay::new(database.address(), Duration::ZERO);
    let shard =
        Running::shard(&format!("{}?sslmode=disable", database.through(relay.address)), hasty());
    let pile = pile(&shard);

    for (condition, amount) in [(Condition::LosesAnAnswer, 10), (Condition::DelaysACommit, 20)] {
        let failures = shard.saving.failures();
        relay.set(condition);
        shard.act(move |cx| cx.set_amount(pile, amount + 1).unwrap());
        wait_until(|| relay.condition() != condition);
        shard.act(move |cx| cx.set_amount(pile, amount).unwrap());
        shard.wait_until_saved();
        assert!(shard.saving.failures() > failures);
        relay.set(Condition::Sound);
        assert_eq!(saved_amount(&database, pile), amount.to_string());
    }
    let before = shard.contents();
    drop(shard);
    assert_eq!(Running::shard(&database.url, hasty()).contents(), before);
}

#[test]
fn the_database_itself_refuses_a_process_that_has_lost_its_world_or_whose_saves_are_missing() {
    for (change, why) in
        [("holder = 1", "lost its claim"), ("batch = 0", "saves that were confirmed are missing")]
    {
        let Some(database) = TestDatabase::new() else { return };
        let shard = Running::shard(&database.url, patient("Atlantic"));
        let pile = pile(&shard);
        // Its heartbeats still succeed, so only the fence can stop it.
        database.sql(&format!("UPDATE worlds SET {change}"));
        shard.act(move |cx| cx.set_amount(pile, 2).unwrap());
        wait_until(|| shard.health.failure().is_some());
        assert!(shard.health.problem().unwrap().contains(why));
        drop(shard);
        assert_eq!(saved_amount(&database, pile), "1");
    }
}
