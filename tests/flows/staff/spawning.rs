use std::time::Duration;

use runewire::testing::TestShard;

use super::{creatures, say_at};

#[test]
fn a_spawn_point_restocks_outlasts_a_restart_and_goes_with_its_creatures() {
    let shard = TestShard::standard();
    let mut warden = shard.join_as_staff();
    let heard = warden.say(".spawn Rat 3 2 10");
    assert_eq!(heard.messages(), ["Added the spawn point rat-633-858-0."]);
    say_at(&mut warden, ".remove", creatures(&shard)[0]);
    shard.pass(Duration::from_secs(9));
    assert_eq!(creatures(&shard).len(), 2);
    shard.pass(Duration::from_secs(2));
    assert_eq!(creatures(&shard).len(), 3);

    shard.restart();
    let mut warden = shard.join_as_staff();
    warden.say(".spawn rat");
    assert_eq!(creatures(&shard).len(), 4);
    let listed = ["Spawn points nearby: 2.", "rat-633-858-0-2: 1 rat", "rat-633-858-0: 3 rat"];
    assert_eq!(warden.say(".spawn").messages(), listed);
    warden.say(".unspawn RAT-633-858-0");
    assert_eq!(creatures(&shard).len(), 1);
}

#[test]
fn an_impossible_spawn_point_is_refused_and_one_at_the_edge_is_not() {
    let shard = TestShard::standard();
    let mut warden = shard.join_as_staff();
    for (line, why) in [
        (".spawn dagger", "no mobile kind"),
        (".spawn rat 0", "Usage"),
        (".spawn rat 1001", "over 1000"),
        (".unspawn rat", "no such spawn point"),
    ] {
        assert!(warden.say(line).messages()[0].contains(why), "{line}");
    }
    assert_eq!(creatures(&shard).len(), 0);
    warden.say(".go 7167 4095");
    warden.say(".spawn rat 2 5");
    assert_eq!(creatures(&shard).len(), 2);
}
