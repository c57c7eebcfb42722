use std::env;
use std::hash::Hasher;
use std::time::Duration;

use runewire_core::intent::{Lift, SetWarMode};
use runewire_core::packet::world::RemoveEntity;

use super::disk::Health;
use super::fault::Check;
use super::machine::Plant;
use super::run::{Scenario, Tally};
use crate::event::{Entered, ItemMoved};
use crate::{Order, Place};

fn setting(name: &str) -> Option<u64> {
    let text = env::var(format!("RUNEWIRE_SIM_{name}")).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("RUNEWIRE_SIM_{name} must be a whole number")))
}

#[test]
fn every_promise_holds() {
    let settings @ [first, runs, steps] = ["SEED", "RUNS", "STEPS"].map(setting);
    let (first, runs, steps) = (first.unwrap_or(1), runs.unwrap_or(3), steps.unwrap_or(10_000));
    let mut tally = Tally::default();
    let seeds = (0..runs).map(|run| first.wrapping_add(run));
    let failures = seeds.filter_map(|seed| Scenario::new(seed, steps).run(&mut tally).err());
    let failures = Vec::from_iter(failures.take(10).map(|failure| failure.to_string()));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    println!("{runs} runs of {steps} steps compared {} views; {:#?}", tally.views, tally.events);

    // A batch that reached none of these would prove little.
    if settings == [None; 3] {
        assert!(tally.views > 1000);
        let faults = ["crash", "shutdown", "failed save", "container full", "unasked reply"];
        let flows = ["WornItem", "BookPages", "BoardReply", "DyeWindow", "CharacterListUpdate"];
        for event in faults.into_iter().chain(flows) {
            assert!(tally.events.get(event) > Some(&0), "the batch had no {event}");
        }
    }
}

#[test]
fn a_seed_decides_every_byte() {
    let [first, again, other] = [7, 7, 8].map(|seed| {
        let mut tally = Tally::default();
        Scenario::new(seed, 2500).run(&mut tally).unwrap_or_else(|failure| panic!("{failure}"));
        tally.bytes.finish()
    });
    assert_eq!(first, again);
    assert_ne!(first, other);
}

fn caught_by(plant: Plant) -> Check {
    let scenario = Scenario { plant, ..Scenario::new(3, 20_000) };
    let failure = scenario.run(&mut Tally::default()).expect_err("the bug went unnoticed");
    assert!(failure.to_string().contains("replay: RUNEWIRE_SIM_SEED=3 "));
    failure.fault.check
}

#[test]
fn a_split_that_duplicates_gold_is_caught() {
    let check = caught_by(|rules| {
        rules.on_intent::<Lift>(Order::Last, |player, lift| {
            let hand = Place::Held { mobile: player.serial() };
            if player.world().item(lift.item).is_some_and(|item| item.place == hand) {
                let _ = player.set_amount(lift.item, lift.amount.saturating_add(1));
            }
        });
    });
    assert_eq!(check, Check::Conservation);
}

fn unrecorded<R>(cx: &mut crate::Context<'_>, edit: impl FnOnce(&mut crate::World) -> R) {
    cx.change(|world| {
        edit(world);
        world.drain_changes(|_, _| {});
    });
}

#[test]
fn a_container_inside_itself_is_caught() {
    let check = caught_by(|rules| {
        rules.on_event::<ItemMoved>(Order::Last, |cx, moved| {
            unrecorded(cx, |world| world.relocate(moved.item, world.spot_in(moved.item)));
        });
    });
    assert_eq!(check, Check::Placement);
}

#[test]
fn a_change_that_nobody_is_shown_is_caught() {
    let check = caught_by(|rules| {
        rules.on_event::<ItemMoved>(Order::Last, |cx, moved| {
            unrecorded(cx, |world| world.edit_item(moved.item, |item| item.hue.0 += 1));
        });
    });
    assert_eq!(check, Check::View);
}

#[test]
fn a_player_that_is_wrongly_hidden_is_caught() {
    let check = caught_by(|rules| {
        rules.on_event::<Entered>(Order::Last, |cx, entered| {
            cx.send_to_all(RemoveEntity { serial: entered.mobile });
        });
    });
    assert_eq!(check, Check::View);
}

#[test]
fn a_disconnection_without_cause_is_caught() {
    let check = caught_by(|rules| {
        rules.on_intent::<SetWarMode>(Order::Last, |player, _| player.disconnect());
    });
    assert_eq!(check, Check::Service);
}

#[test]
fn a_panic_in_a_timer_is_caught() {
    let check = caught_by(|rules| {
        rules.on_event::<Entered>(Order::Last, |cx, _| {
            cx.after(Duration::from_millis(1), |_| panic!("planted"));
        });
    });
    assert_eq!(check, Check::Panic);
}

#[test]
fn a_disk_that_keeps_nothing_is_caught() {
    let scenario = Scenario { disk: Health::Lies, ..Scenario::new(3, 20_000) };
    let check = scenario.run(&mut Tally::default()).unwrap_err().fault.check;
    assert!(matches!(check, Check::Durability | Check::Serials), "{check:?}");
}
