use std::time::Duration;

use runewire::core::packet::combat::{Damage, DeathAnimation, WarModeRequest};
use runewire::core::packet::{effect::Animation, mobile::MobileIncoming, status::Hits};
use runewire::core::wire::{Graphic, Serial};
use runewire::testing::{TestPlayer, TestShard};

/// Ada, just bitten by her rat.
fn hunted(shard: &TestShard) -> (TestPlayer, Serial) {
    let mut ada = shard.join("Ada");
    let rat = ada.say(".hunt").one::<MobileIncoming>().mobile;
    assert_eq!(rat.at.distance(ada.position()), 5);
    assert_eq!(ada.until::<Damage>().one::<Animation>().serial, rat.serial);
    (ada, rat.serial)
}

#[test]
fn a_rat_dies_within_ten_seconds_and_leaves_gold() {
    let shard = TestShard::new(super::rules);
    let (mut ada, rat) = hunted(&shard);
    ada.attack(rat);
    shard.pass(Duration::from_secs(10));
    let fight = ada.sync();
    assert!(fight.all::<Damage>().iter().filter(|blow| blow.serial == rat).count() >= 4);
    assert!(fight.all::<Hits>().iter().any(|bar| bar.serial == rat && bar.current < bar.max));
    assert!(fight.all::<Animation>().iter().any(|punch| punch.serial == ada.serial()));
    assert_eq!(fight.one::<DeathAnimation>().serial, rat);
    assert!(ada.item(ada.find_on_ground(Graphic(0x0EED))).amount() >= 10);
    assert_eq!(ada.say(".kills").messages(), ["Kills: 1"]);
}

#[test]
fn a_wounded_rat_outlives_a_crash_and_hunts_on() {
    let shard = TestShard::new(super::rules);
    let (mut ada, rat) = hunted(&shard);
    ada.attack(rat);
    shard.pass(Duration::from_secs(2));
    ada.ask(WarModeRequest::default());
    let hits = || shard.act(|cx| cx.world().mobile(rat).unwrap().hits);
    let wounded = hits();
    shard.pass(Duration::from_secs(5));
    shard.crash();
    assert!(hits() == wounded && !wounded.is_full());
    assert_eq!(shard.rejoin("Ada").until::<Damage>().one::<Animation>().serial, rat);
}

#[test]
fn only_a_rat_within_reach_is_hurt() {
    let shard = TestShard::new(super::rules);
    let (mut ada, mut warden) = (shard.join("Ada"), shard.join_as_staff());
    let (facet, at) = (ada.world().facet(), ada.position());
    let far = runewire::core::wire::Point { x: at.x + 2, ..at };
    warden.attack(shard.act(|cx| cx.create_mobile("rat", facet, far)).unwrap());
    ada.attack(warden.serial());
    shard.pass(Duration::from_secs(10));
    assert!(!ada.sync().has::<Damage>());
}

#[test]
fn a_pack_has_a_limit_and_its_prey_wakes_again() {
    let mut ada = TestShard::new(super::rules).join("Ada");
    let answers: Vec<_> = (0..9).flat_map(|_| ada.say(".hunt").messages()).collect();
    assert_eq!(answers[7..], ["Squeak!", "You have rats enough."]);
    ada.until_sees(|world| world.mobiles().filter(|it| it.body().0 == 0xEE).count() == 7);
}
