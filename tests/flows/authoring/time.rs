use std::time::{Duration, UNIX_EPOCH};

use runewire::testing::TestShard;
use runewire_core::packet::speech::UnicodeMessage;
use runewire_shard::{Context, Owner};

use super::log::logged;
use super::{SECOND, START, create, ground, put, recorded};

/// Notes the second at which it runs.
fn tick(cx: &mut Context<'_>) {
    let second = cx.date().duration_since(UNIX_EPOCH).unwrap().as_secs();
    cx.shared_mut::<Vec<u64>>().push(second);
}

#[test]
fn a_repeating_timer_keeps_its_beat_until_it_is_cancelled() {
    let shard = TestShard::standard();
    let timer = shard.act(|cx| cx.every(2 * SECOND, tick));
    shard.pass(7 * SECOND);
    shard.loopback().leap(100 * SECOND);
    shard.pass(2 * SECOND);
    assert_eq!(
        shard.act(|cx| [cx.is_pending(timer), cx.cancel(timer), cx.cancel(timer)]),
        [true, true, false]
    );
    shard.pass(9 * SECOND);
    assert_eq!(recorded::<u64>(&shard), [2, 4, 6, 107, 109], "missed beats are not made up");
}

#[test]
fn a_timer_ends_itself_by_stopping_or_by_a_panic_and_others_go_on() {
    let shard = TestShard::standard();
    shard.act(|cx| {
        cx.every(SECOND, |cx| {
            tick(cx);
            cx.stop()
        });
        cx.every(2 * SECOND, |cx| {
            tick(cx);
            panic!("planted")
        });
        cx.after(5 * SECOND, tick);
        cx.after(Duration::MAX, tick);
        let cancelled = cx.after_for(Owner::World, 3 * SECOND, tick);
        cx.cancel(cancelled);
    });
    assert!(logged(|| shard.pass(9 * SECOND)).contains("panicked"));
    assert_eq!(recorded::<u64>(&shard), [1, 2, 5]);
}

#[test]
fn timers_end_with_their_creature_item_or_player() {
    let shard = TestShard::standard();
    let ada = shard.join("Ada");
    let (rat, bag) = (create(&shard, "rat", START), put(&shard, "bag", 1, ground(START)));
    let dagger = super::put_inside(&shard, "dagger", 1, bag);
    shard.act(|cx| {
        for owner in [ada.serial(), rat, dagger] {
            cx.every_for(owner, SECOND, tick);
            cx.after_for(owner, 3 * SECOND, tick);
        }
    });
    shard.pass(SECOND);
    drop(ada);
    shard.act(|cx| (cx.remove_mobile(rat), cx.remove_item(bag), cx.after_for(rat, SECOND, tick)));
    let _back = shard.rejoin("Ada");
    shard.pass(9 * SECOND);
    assert_eq!(recorded::<u64>(&shard), [1; 3]);
}

#[test]
#[should_panic = "time cannot pass"]
fn a_timer_that_never_rests_fails_a_test_and_does_not_hang_it() {
    fn again(cx: &mut Context<'_>) {
        cx.after(Duration::ZERO, again);
    }
    TestShard::standard().act(again);
}

#[test]
fn what_timers_send_in_quick_succession_shares_writes() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    shard.pass(SECOND);
    shard.act(|cx| cx.every(Duration::from_millis(1), |cx| cx.tell_all("tick")));
    let mut arrivals = Vec::from_iter((0..100).map(|_| {
        ada.until::<UnicodeMessage>();
        shard.elapsed()
    }));
    arrivals.dedup();
    assert!(arrivals.len() <= 7, "{arrivals:?}");
    assert!(arrivals.windows(2).all(|pair| pair[1] - pair[0] <= Duration::from_millis(26)));
}

#[test]
fn a_seed_decides_chance() {
    let [first, again, other] = [7, 7, 8].map(|seed| {
        let shard = TestShard::builder().seed(seed).start();
        shard.act(|cx| Vec::from_iter((0..100).map(|_| cx.random().between(1..=6))))
    });
    assert!(first == again && first != other);
    assert_eq!((first.iter().min(), first.iter().max()), (Some(&1), Some(&6)));
    TestShard::standard().act(|cx| {
        assert!(cx.random().chance(1.0) && !cx.random().chance(0.0));
        assert_eq!((cx.random().pick(&[4]), cx.random().pick::<u8>(&[])), (Some(&4), None));
    });
}
