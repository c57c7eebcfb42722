//! Deliberate bugs, which show that each check can fail.

use std::time::Duration;

use runewire_core::intent::{AcceptTrade, Attack, Buy, Lift, Sell, SetWarMode};
use runewire_core::packet::status::Hits;
use runewire_core::packet::trade::{Trade, TradeUpdate};
use runewire_core::packet::world::RemoveEntity;
use runewire_core::wire::Layer;

use super::Tally;
use super::disk::Health;
use super::fault::Check;
use super::game::Marks;
use super::machine::PlantedBug;
use super::run::Scenario;
use crate::event::{Created, Entered, ItemMerged, ItemMoved, Left, Spoke, Started};
use crate::{Context, Item, Mobile, Order, Owner, Place, Player, World};

fn caught_by(plant: PlantedBug) -> Check {
    let scenario = Scenario { plant, ..Scenario::new(3, 20_000) };
    let failure = scenario.run(&mut Tally::default()).expect_err("the bug went unnoticed");
    println!("{failure}");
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

fn unrecorded<R>(cx: &mut Context<'_>, edit: impl FnOnce(&mut World) -> R) {
    cx.change(|world| {
        edit(world);
        world.drain_changes(|_, _| {});
    });
}

#[test]
fn a_container_inside_itself_is_caught() {
    let check = caught_by(|rules| {
        rules.on_event::<Started>(Order::Last, |cx, _| {
            let chest = cx.world().items().find(|item| item.kind.key == "chest").unwrap().serial;
            // Later, since a listener that is told of the chest would follow the loop for ever.
            cx.after(Duration::from_millis(1), move |cx| {
                unrecorded(cx, |world| world.relocate(chest, world.spot_in(chest)));
            });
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

#[test]
fn a_wound_that_heals_at_a_restart_is_caught() {
    let check = caught_by(|rules| {
        rules.on_event::<Started>(Order::Last, |cx, _| {
            for creature in Vec::from_iter(cx.world().creatures().map(|it| it.serial)) {
                cx.change_mobile(creature, |it| it.hits.fill()).unwrap();
            }
        });
    });
    assert_eq!(check, Check::Conservation);
}

#[test]
fn a_creature_that_spawns_twice_is_caught() {
    let check = caught_by(|rules| {
        rules.on_event::<Started>(Order::Last, |cx, _| {
            cx.create_mobile("rat", Default::default(), Default::default()).unwrap();
        });
    });
    assert_eq!(check, Check::Conservation);
}

#[test]
fn a_saved_value_that_misses_the_save_is_caught() {
    let check = caught_by(|rules| {
        // A count of none leaves the ledger right, so only a restart can show it.
        rules.on_event::<Created>(Order::Last, |cx, created| {
            unrecorded(cx, |world| world.set_saved(created.mobile.into(), Marks(0)));
        });
    });
    assert_eq!(check, Check::Durability);
}

#[test]
fn a_saved_value_that_a_restart_drops_is_caught() {
    let check = caught_by(|rules| {
        rules.on_event::<Started>(Order::Last, |cx, _| _ = cx.remove_saved::<Marks>(Owner::World));
    });
    assert_eq!(check, Check::Conservation);
}

#[test]
fn a_stale_health_bar_is_caught() {
    let check = caught_by(|rules| {
        rules.on_intent::<Attack>(Order::Last, |player, attack| {
            player.send(Hits { serial: attack.target, current: 100, max: 100 });
        });
    });
    assert_eq!(check, Check::View);
}

#[test]
fn a_vendor_that_overcharges_or_overpays_is_caught() {
    let overcharges: PlantedBug = |rules| {
        rules.on_intent::<Buy>(Order::Normal, |player, _| {
            let me = player.serial();
            let _ = player.take_from(me, "gold", 1);
        });
    };
    let overpays: PlantedBug = |rules| {
        rules.on_intent::<Sell>(Order::Normal, |player, _| _ = player.give("gold", 1));
    };
    assert_eq!([overcharges, overpays].map(caught_by), [Check::Deals; 2]);
}

/// Moves a coin, so that the world has as many as before.
fn steal(player: &mut Player<'_>, is_victim: fn(&Mobile) -> bool) {
    let me = player.serial();
    let rich = player.world().mobiles().filter(|it| player.count_in(it.serial, "gold") > 0);
    let victim = rich.filter(|it| it.serial != me && is_victim(it)).map(|it| it.serial).next();
    if let Some(victim) = victim.filter(|_| player.give("gold", 1).is_ok()) {
        player.take_from(victim, "gold", 1).unwrap();
    }
}

#[test]
fn a_trade_that_moves_what_was_not_agreed_is_caught() {
    let check = caught_by(|rules| {
        rules.on_intent::<AcceptTrade>(Order::Normal, |it, _| steal(it, Mobile::is_present));
    });
    assert_eq!(check, Check::Deals);
}

#[test]
fn a_theft_from_someone_offline_is_caught() {
    let check = caught_by(|rules| {
        rules
            .on_intent::<SetWarMode>(Order::Last, |player, _| steal(player, |it| !it.is_present()));
    });
    assert_eq!(check, Check::Ownership);
}

#[test]
fn a_trade_box_that_outlasts_its_trader_is_caught() {
    let check = caught_by(|rules| {
        rules.on_event::<Left>(Order::Last, |cx, left| {
            if !cx.is_online(left.mobile) {
                cx.worn_or_new(left.mobile, Layer::SECURE_TRADE, "trade_box").unwrap();
            }
        });
    });
    assert_eq!(check, Check::Ownership);
}

#[test]
fn a_trade_window_that_closes_on_one_side_only_is_caught() {
    let check = caught_by(|rules| {
        rules.on_intent::<AcceptTrade>(Order::Last, |player, &AcceptTrade { container, .. }| {
            player.send(Trade { update: TradeUpdate::Close { container } });
        });
    });
    assert_eq!(check, Check::View);
}

#[test]
fn a_bank_that_pays_interest_is_caught() {
    let check = caught_by(|rules| {
        rules.on_event::<Spoke>(Order::Last, |cx, spoke| {
            let bank = cx.world().worn(spoke.mobile, Layer::BANK).map(|bank| bank.serial);
            if let Some(bank) = bank.filter(|bank| cx.count_in(*bank, "gold") > 0) {
                let _ = cx.give_to(bank, "gold", 1);
            }
        });
    });
    assert_eq!(check, Check::Conservation);
}

#[test]
fn a_withdrawal_of_more_than_was_asked_is_caught() {
    let check = caught_by(|rules| {
        rules.on_event::<Spoke>(Order::Normal, |cx, spoke| {
            let bank = cx.world().worn(spoke.mobile, Layer::BANK).map(|bank| bank.serial);
            if bank.is_some_and(|bank| cx.take_from(bank, "gold", 1).is_ok()) {
                let _ = cx.give_to(spoke.mobile, "gold", 1);
            }
        });
    });
    assert_eq!(check, Check::Deals);
}

#[test]
fn a_character_that_stays_in_the_world_is_caught() {
    let check = caught_by(|rules| {
        rules.on_event::<Left>(Order::Last, |cx, left| {
            unrecorded(cx, |world| world.appear(left.mobile));
        });
    });
    assert_eq!(check, Check::Sessions);
}

#[test]
fn a_serial_that_is_used_again_is_caught() {
    let check = caught_by(|rules| {
        rules.on_event::<ItemMerged>(Order::Last, |cx, merged| {
            let (serial, kind) = (merged.item.serial, cx.item_kind("trade_box").unwrap());
            let place = Place::Ground { facet: Default::default(), at: Default::default() };
            cx.after(Duration::from_millis(1), move |cx| {
                cx.change(|world| world.add_item(serial, Item::new(serial, kind, place)));
            });
        });
    });
    assert_eq!(check, Check::Serials);
}
