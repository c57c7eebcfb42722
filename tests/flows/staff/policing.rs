use runewire::testing::{Login, PASSWORD, TestShard};
use runewire_core::packet::login::LoginRefusal;
use runewire_core::wire::{Facet, Point};

use super::{join_as, say_at, spot};
use crate::client::Visitor;

#[test]
fn account_tells_whose_character_it_is_and_their_others() {
    let shard = TestShard::standard();
    let first = join_as(&shard, "smith", "Ada").serial();
    let (bram, mut warden) = (join_as(&shard, "smith", "Bram"), shard.join_as_staff());
    let second = bram.serial();
    let told = [format!("Account smith. Characters: Ada ({first}), Bram ({second}, online).")];
    for name in ["ada", "B.ram", "SMITH", &first.to_string()] {
        assert_eq!(warden.say(&format!(".account {name}")).messages(), told);
    }
    assert_eq!(say_at(&mut warden, ".account", second).messages(), told);
    let heard = warden.say(".account Nobody");
    assert_eq!(heard.messages(), ["There is no character or account of that name."]);
    let backpack = warden.backpack();
    assert_eq!(say_at(&mut warden, ".account", backpack).messages(), ["That is not a character."]);
}

#[test]
fn a_ban_disconnects_and_holds_through_a_crash_until_it_is_lifted() {
    let shard = TestShard::standard();
    let (mut ada, mut warden) = (join_as(&shard, "smith", "Ada"), shard.join_as_staff());
    assert_eq!(warden.say(".ban warden").messages(), ["You cannot ban your own account."]);
    assert_eq!(warden.say(".ban Ada").messages(), ["The account smith is banned."]);
    assert_eq!(ada.until_closed().messages(), ["Your account has been banned."]);

    shard.crash();
    assert_eq!(Visitor::named("smith").knock(&shard).refusal(), LoginRefusal::BLOCKED);
    let mut warden = shard.join_as_staff();
    assert!(warden.say(".account Ada").messages()[0].starts_with("Account smith, banned."));
    assert_eq!(warden.say(".unban Ada").messages(), ["The account smith is unbanned."]);
    assert!(shard.log_in(Login::new("smith", PASSWORD)).is_ok());
}

#[test]
fn hidden_staff_are_not_seen_or_listed_even_after_a_restart() {
    let shard = TestShard::standard();
    let (mut ada, mut warden) = (shard.join("Ada"), shard.join_as_staff());
    warden.say(".hide");
    ada.sync();
    assert!(ada.world().mobile(warden.serial()).is_none());

    shard.restart();
    let (mut ada, mut warden) = (shard.rejoin("Ada"), shard.join_as_staff());
    warden.say(".hide on");
    warden.say(".goto Ada");
    warden.walk_to(spot(2, 2));
    assert!(ada.sync().is_empty());
    assert_eq!(ada.say(".who").messages(), ["1 online: Ada"]);
    warden.say(".hide");
    ada.sync();
    assert!(ada.world().mobile(warden.serial()).is_some());
}

#[test]
fn summon_and_goto_cross_facets_and_reach_the_offline() {
    let shard = TestShard::standard();
    let (mut ada, mut warden) = (shard.join("Ada"), shard.join_as_staff());
    drop(shard.join("Bram"));
    let away = (Facet(2), Point::new(100, 200, 5));
    warden.say(".go 100 200 5 2");
    warden.say(".summon ADA");
    assert_eq!(ada.sync().messages(), ["You have been summoned by staff."]);
    assert_eq!((ada.world().facet(), ada.position()), away);

    assert_eq!(warden.say(".goto Bram").messages(), ["Bram is offline, and was last here."]);
    assert_eq!((warden.world().facet(), warden.position()), (Facet(0), spot(0, 0)));
    warden.say(".goto Ada");
    warden.say(".summon Bram");
    let bram = shard.rejoin("Bram");
    assert_eq!((bram.world().facet(), bram.position()), away);
    assert_eq!(warden.say(".goto Cora").messages(), ["There is no character of that name."]);
}
