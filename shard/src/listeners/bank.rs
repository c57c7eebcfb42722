//! Bank boxes, which bankers open.

use std::collections::BTreeMap;

use runewire_core::packet::speech::Keyword;
use runewire_core::wire::{Cliloc, Layer, Serial};

use crate::event::{ItemOffered, Moved, Spoke};
use crate::{Access, MenuOffer, Misfit, Mobile, Order, Outcome, Player, Rules, Weight};

const OPEN_BANK_BOX: Cliloc = Cliloc(3_006_105);
const WITHDRAW: Keyword = Keyword(0);
const BALANCE: Keyword = Keyword(1);
const BANK: Keyword = Keyword(2);
/// How many tiles away a banker serves a player, and takes something from its hand.
const EARSHOT: u16 = 12;
const ARMS_LENGTH: u16 = 2;
const GOLD: &str = "gold";

/// By their owners.
#[derive(Default)]
struct OpenBoxes(BTreeMap<Serial, Serial>);

pub(super) fn register(rules: &mut Rules) {
    rules.on_event::<Spoke>(Order::Normal, |cx, spoke| {
        if let Some(mut player) = cx.player(spoke.mobile) {
            let outcome = answer(&mut player, spoke);
            player.report(outcome);
        }
    });
    rules.add_menu_offer(MenuOffer::new(
        OPEN_BANK_BOX,
        |player, mobile| player.see_mobile_within(mobile, EARSHOT).is_some_and(is_banker),
        |player, _| open(player),
    ));
    rules.on_event::<ItemOffered>(Order::Normal, |cx, offer| {
        let Some(mut player) = cx.player(offer.player) else { return };
        if player.see_mobile_within(offer.to, ARMS_LENGTH).is_some_and(is_banker) {
            let outcome = deposit(&mut player, offer.to, offer.item);
            player.report(outcome);
            player.stop();
        }
    });
    // First, so that no other listener can keep it open by stopping the event.
    rules.on_event::<Moved>(Order::First, |cx, moved| {
        if let Some(bank) = cx.shared_mut::<OpenBoxes>().0.remove(&moved.mobile) {
            cx.player(moved.mobile).into_iter().for_each(|mut player| player.close_container(bank));
        }
    });
}

fn is_banker(mobile: &Mobile) -> bool {
    mobile.kind().is_some_and(|kind| kind.is_banker)
}

fn bank_box(player: &mut Player<'_>) -> Result<Serial, Misfit> {
    let me = player.serial();
    player.worn_or_new(me, Layer::BANK, "bank_box")
}

fn answer(player: &mut Player<'_>, spoke: &Spoke) -> Outcome {
    let Some(banker) = player.nearest(EARSHOT, is_banker) else { return Ok(()) };
    if spoke.mentions(&[WITHDRAW], &["withdraw"]) {
        let number =
            spoke.text.split_whitespace().find_map(|word| word.replace(',', "").parse().ok());
        withdraw(player, banker, number.ok_or("Say how much, as in \"withdraw 100\".")?)
    } else if spoke.mentions(&[BALANCE], &["balance"]) {
        tell_balance(player, banker)
    } else if spoke.mentions(&[BANK], &["bank"]) {
        open(player)
    } else {
        Ok(())
    }
}

fn open(player: &mut Player<'_>) -> Outcome {
    let (me, bank) = (player.serial(), bank_box(player)?);
    player.shared_mut::<OpenBoxes>().0.insert(me, bank);
    Ok(player.open_container(bank, Access::Full)?)
}

fn tell_balance(player: &mut Player<'_>, banker: Serial) -> Outcome {
    let bank = bank_box(player)?;
    let gold = player.count_in(bank, GOLD);
    player.hear_from(banker, &format!("You have {gold} gold in the bank."));
    Ok(())
}

fn deposit(player: &mut Player<'_>, banker: Serial, item: Serial) -> Outcome {
    if player.held() != Some(item) || player.reach(item)?.kind.key != GOLD {
        return Err("The banker takes only gold. Say \"bank\" to store other things.".into());
    }
    let bank = bank_box(player)?;
    player.put_in(item, bank)?;
    tell_balance(player, banker)
}

fn withdraw(player: &mut Player<'_>, banker: Serial, amount: u32) -> Outcome {
    let (me, bank) = (player.serial(), bank_box(player)?);
    if player.count_in(bank, GOLD) < amount.into() {
        return Err("You do not have that much in the bank.".into());
    }
    let weight = player.item_kind(GOLD).ok_or(Misfit::Missing)?.weight_of(amount);
    if !player.world().can_carry(me, weight, Weight::default()) {
        return Err("That is too heavy for you to carry.".into());
    }
    // In this order, as only giving can still fail.
    player.give_to(me, GOLD, amount)?;
    player.take_from(bank, GOLD, amount)?;
    tell_balance(player, banker)
}
