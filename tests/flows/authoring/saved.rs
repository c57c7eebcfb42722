use std::collections::BTreeMap;

use runewire::testing::TestShard;
use runewire_core::packet::character::DeleteCharacter;
use runewire_core::packet::speech::UnicodeSpeech;
use runewire_core::wire::Serial;
use runewire_shard::{Command, Misfit, Owner, Saved};
use serde::{Deserialize, Serialize};

use super::log::logged;
use super::{SECOND, START, crash_after_a_save, create, east, ground, mobile, put};
use crate::client::{GOLD, Visitor};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Kills(u32);

impl Saved for Kills {
    const KEY: &str = "kills";
}

/// What a later version of the game keeps under the same key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct KillsByKind {
    kinds: BTreeMap<String, u32>,
}

impl Saved for KillsByKind {
    const KEY: &str = "kills";
}

fn kills(shard: &TestShard, owner: impl Into<Owner>) -> Option<u32> {
    shard.act(|cx| cx.saved::<Kills>(owner).map(|kills| kills.0))
}

#[test]
fn values_on_every_sort_of_owner_outlast_a_crash() {
    let shard = TestShard::standard();
    let ada = shard.join("Ada").serial();
    let owners: [Owner; 5] = [
        ada.into(),
        create(&shard, "rat", START).into(),
        put(&shard, "bag", 1, ground(START)).into(),
        mobile(&shard, ada).account().unwrap().into(),
        Owner::World,
    ];
    for _ in 0..2 {
        for (count, owner) in (1..).zip(owners) {
            shard.act(|cx| cx.saved_mut::<Kills>(owner).0 += count);
        }
        crash_after_a_save(&shard);
    }
    assert_eq!(owners.map(|owner| kills(&shard, owner)), [2, 4, 6, 8, 10].map(Some));
    assert_eq!(shard.act(|cx| cx.remove_saved(Owner::World)), Some(Kills(10)));
    crash_after_a_save(&shard);
    assert_eq!(shard.act(|cx| cx.world().all_saved::<Kills>().count()), 4);
}

#[test]
fn a_value_and_the_change_made_with_it_are_kept_or_lost_together() {
    let shard = TestShard::extended(|rules| {
        rules.on_command(Command::new("bounty", "Pays for a kill."), |player, _| {
            player.saved_mut::<Kills>(player.serial()).0 += 1;
            Ok(player.give("gold", 1).map(drop)?)
        });
    });
    for claims in 1..8 {
        let mut ada = shard.join("Ada");
        for _ in 0..claims {
            ada.say(".bounty");
            shard.pass(SECOND / 5);
        }
        shard.crash();
        let paid = shard.act(|cx| cx.count_in(ada.serial(), "gold")) - 1000;
        assert_eq!(u64::from(kills(&shard, ada.serial()).unwrap_or(0)), paid);
    }
    let kept = kills(&shard, shard.rejoin("Ada").serial()).unwrap();
    assert!((1..28).contains(&kept), "some were kept and some lost");
}

#[test]
fn the_lag_is_not_zero_from_the_moment_of_a_change_until_it_is_saved() {
    let shard = TestShard::standard();
    let saving = shard.loopback().with_hub(|hub, _| hub.game().save_status());
    shard.pass(SECOND);
    assert!(saving.lag().is_zero());
    shard.act(|cx| cx.set_saved(Owner::World, Kills(1)));
    assert!(!saving.lag().is_zero());
    shard.pass(SECOND / 4);
    assert_eq!(saving.lag(), SECOND / 4);
    shard.pass(SECOND);
    assert!(saving.lag().is_zero());
}

#[test]
fn values_go_with_their_owners_and_none_is_kept_for_nobody() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let (rat, bag) = (create(&shard, "rat", START), put(&shard, "bag", 1, ground(START)));
    let owners = [ada.serial(), ada.find(GOLD), rat, bag, Serial(0x777)];
    shard.act(|cx| owners.map(|owner| cx.saved_mut::<Kills>(owner).0 = 1));
    drop(ada);
    crash_after_a_save(&shard);
    let count = || shard.act(|cx| cx.world().all_saved::<Kills>().count());
    assert_eq!(count(), 4);
    Visitor::named("Ada").lobby(&shard).ask(DeleteCharacter::default());
    shard.act(|cx| (cx.remove_mobile(rat), cx.remove_item(bag)));
    assert_eq!(count(), 0);
    crash_after_a_save(&shard);
    assert_eq!(count(), 0);
}

#[test]
fn a_value_that_no_longer_parses_is_reported_and_kept() {
    let shard = TestShard::standard();
    shard.act(|cx| cx.set_saved(Owner::World, Kills(7)));
    shard.restart();
    let log = logged(|| assert!(shard.act(|cx| cx.saved::<KillsByKind>(Owner::World).is_none())));
    assert!(log.contains("does not parse") && log.contains("kills"), "{log}");
    shard.restart();
    assert_eq!(kills(&shard, Owner::World), Some(7));
}

#[test]
fn one_that_is_written_over_is_first_set_aside() {
    #[derive(Serialize, Deserialize)]
    #[serde(transparent)]
    struct SetAside(Kills);

    impl Saved for SetAside {
        const KEY: &str = "kills.unreadable.1";
    }

    let shard = TestShard::standard();
    shard.act(|cx| cx.set_saved(Owner::World, Kills(7)));
    shard.restart();
    let new = KillsByKind { kinds: [("rat".into(), 1)].into() };
    let log = logged(|| shard.act(|cx| *cx.saved_mut(Owner::World) = new.clone()));
    assert!(log.contains("kills.unreadable.1"), "{log}");
    crash_after_a_save(&shard);
    shard.act(|cx| {
        assert_eq!(cx.saved(Owner::World), Some(&new));
        assert_eq!(cx.saved::<SetAside>(Owner::World).unwrap().0, Kills(7));
    });
}

#[test]
fn both_parts_of_a_pile_keep_its_value_and_only_like_piles_merge() {
    let shard = TestShard::standard();
    let [marked, plain] = [0, 1].map(|tiles| put(&shard, "gold", 10, ground(east(tiles))));
    shard.act(|cx| cx.set_saved(marked, Kills(3)));
    let rest = shard.act(|cx| cx.split_item(marked, 4, ground(east(2)))).unwrap();
    crash_after_a_save(&shard);
    assert_eq!(kills(&shard, rest), Some(3));
    let merges = shard.act(|cx| [plain, rest].map(|pile| cx.merge_items(marked, pile)));
    assert_eq!(merges, [Err(Misfit::Unlike), Ok(())]);
}

#[test]
fn shared_state_outlasts_a_panic_but_not_a_restart() {
    let shard = TestShard::extended(|rules| {
        rules.share(Kills(10));
        rules.on_command(Command::new("count", "Counts."), |player, argument| {
            player.with_shared(|cx, kills: &mut Kills| {
                kills.0 += 1;
                assert_ne!(argument, "badly");
                cx.tell_all(&kills.0.to_string());
            });
            Ok(())
        });
    });
    let mut ada = shard.join("Ada");
    ada.send(UnicodeSpeech { text: ".count badly".into(), ..UnicodeSpeech::default() });
    ada.until_closed();
    assert_eq!(shard.join("Bram").say(".count").messages(), ["12"]);
    shard.restart();
    assert_eq!(shard.act(|cx| cx.shared().copied()), Some(Kills(10)));
}
