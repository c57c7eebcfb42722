//! Secure trade. What a trader offers lies in a box that the trader wears, so it has one owner at
//! every moment, and is saved like anything else.

mod exchange;
mod window;

use runewire_core::intent::{AcceptTrade, CancelTrade, OfferMoney, Use};
use runewire_core::wire::{Layer, Serial};
use rustc_hash::FxHashMap;

use crate::event::{
    ItemChanged, ItemMade, ItemMoved, ItemOffered, ItemRemoved, Left, MobileChanged, Moved, Started,
};
use crate::{Access, Context, Item, Order, Outcome, Place, Player, Rules};

/// How many tiles apart traders may be.
const RANGE: u16 = 2;
const GOLD: &str = "gold";

/// The open trades, under each of their two traders.
#[derive(Default)]
struct Trades(FxHashMap<Serial, Side>);

#[derive(Clone)]
struct Side {
    trader: Serial,
    partner: Serial,
    container: Serial,
    /// All that was in the container when the ticks were last cleared.
    goods: Vec<Item>,
    /// The gold that is offered, which stays in the backpack until the exchange.
    gold: u32,
    /// The gold in the backpack, as last shown.
    balance: u32,
    has_accepted: bool,
}

/// A trader's own side, and the partner's.
fn sides(cx: &Context<'_>, trader: Serial) -> Option<[Side; 2]> {
    let Trades(all) = cx.shared()?;
    let own = all.get(&trader)?;
    Some([own.clone(), all.get(&own.partner)?.clone()])
}

fn keep(cx: &mut Context<'_>, sides: [Side; 2]) {
    cx.shared_mut::<Trades>().0.extend(sides.map(|side| (side.trader, side)));
}

pub(super) fn register(rules: &mut Rules) {
    rules.on_event::<ItemOffered>(Order::Normal, |cx, offer| {
        let is_for_a_player = cx.is_online(offer.to);
        if let Some(mut player) = cx.player(offer.player).filter(|_| is_for_a_player) {
            let outcome = put_up(&mut player, offer.item, offer.to);
            player.report(outcome);
            player.stop();
        }
    });
    rules.on_intent::<AcceptTrade>(Order::Normal, accept);
    rules.on_intent::<OfferMoney>(Order::Normal, offer_money);
    rules.on_intent::<CancelTrade>(Order::Normal, |player, _| {
        let me = player.serial();
        end(player, me);
    });
    rules.on_intent::<Use>(Order::First, look_into_offered_bag);
    rules.on_event::<Started>(Order::First, |cx, _| {
        let mut characters: Vec<_> = cx.world().mobiles().map(|mobile| mobile.serial).collect();
        characters.sort_unstable();
        characters.into_iter().for_each(|trader| exchange::unpack(cx, trader));
    });
    follow_traders(rules);
    follow_goods(rules);
}

/// These come first, so that no other listener can hide a change by stopping its event.
fn follow_traders(rules: &mut Rules) {
    rules.on_event::<Left>(Order::First, |cx, left| end(cx, left.mobile));
    rules.on_event::<MobileChanged>(Order::First, |cx, changed| end_if_apart(cx, changed.mobile));
    // A teleport takes the boxes off both clients, however short it is.
    rules.on_event::<Moved>(Order::First, |cx, moved| match moved.is_step {
        true => end_if_apart(cx, moved.mobile),
        false => end(cx, moved.mobile),
    });
}

fn follow_goods(rules: &mut Rules) {
    fn changed_at(cx: &mut Context<'_>, place: Option<Place>) {
        if let Some(owner) = place.and_then(|place| cx.world().owner(place)) {
            review(cx, owner);
        }
    }
    let place_of = |cx: &Context<'_>, item| cx.world().item(item).map(|item| item.place);
    rules.on_event::<ItemMade>(Order::First, move |cx, e| changed_at(cx, place_of(cx, e.item)));
    rules.on_event::<ItemChanged>(Order::First, move |cx, e| changed_at(cx, place_of(cx, e.item)));
    rules.on_event::<ItemRemoved>(Order::First, |cx, e| changed_at(cx, Some(e.item.place)));
    rules.on_event::<ItemMoved>(Order::First, |cx, moved| {
        [moved.from, moved.to].into_iter().for_each(|place| changed_at(cx, Some(place)));
    });
}

fn put_up(player: &mut Player<'_>, item: Serial, partner: Serial) -> Outcome {
    let me = player.serial();
    let container = match (sides(player, me), sides(player, partner)) {
        _ if player.held() != Some(item) => return Ok(()),
        (Some([own, _]), _) if own.partner == partner => own.container,
        (Some(_), _) => return Err("You are already trading with someone else.".into()),
        (None, Some(_)) => return Err("They are busy with another trade.".into()),
        (None, None) => begin(player, partner)?,
    };
    Ok(player.put_in(item, container)?)
}

/// Opens both windows, and gives the player's own box.
fn begin(player: &mut Player<'_>, partner: Serial) -> Result<Serial, Box<dyn std::error::Error>> {
    let me = player.serial();
    if !are_together(player, me, partner) {
        return Err("You must stand beside someone to trade.".into());
    }
    let [own, other] = [(me, partner), (partner, me)].map(|(trader, partner)| {
        let container = player.worn_or_new(trader, Layer::SECURE_TRADE, "trade_box")?;
        let (goods, balance) = (goods_in(player, container), gold_of(player, trader));
        let side =
            Side { trader, partner, container, goods, gold: 0, balance, has_accepted: false };
        Ok::<_, crate::Misfit>(side)
    });
    let sides = [own?, other?];
    let container = sides[0].container;
    window::open(player, &sides);
    keep(player, sides);
    Ok(container)
}

fn are_together(cx: &mut Context<'_>, one: Serial, other: Serial) -> bool {
    [(one, other), (other, one)].into_iter().all(|(trader, partner)| {
        cx.player(trader).is_some_and(|player| {
            let (here, partner) = (player.position(), player.see_mobile_within(partner, RANGE));
            partner.is_some_and(|it| player.in_sight(here.facet, here.at, it.position.at))
        })
    })
}

fn goods_in(cx: &Context<'_>, container: Serial) -> Vec<Item> {
    cx.world().all_within(container).cloned().collect()
}

fn gold_of(cx: &Context<'_>, trader: Serial) -> u32 {
    cx.count_in(trader, GOLD).try_into().unwrap_or(u32::MAX)
}

/// Catches up with a trader's belongings. It is true if that changed the offer.
fn review(cx: &mut Context<'_>, trader: Serial) -> bool {
    let Some([mut own, other]) = sides(cx, trader) else { return false };
    if cx.world().item(own.container).is_none() {
        end(cx, trader);
        return true;
    }
    let (goods, balance) = (goods_in(cx, own.container), gold_of(cx, trader));
    if std::mem::replace(&mut own.balance, balance) != balance {
        window::show_balance(cx, &own);
    }
    let is_short = own.gold > balance;
    if is_short {
        own.gold = balance;
        window::show_offered_gold(cx, &own, &other);
    }
    let is_changed = is_short || goods != own.goods;
    let sides = [Side { goods, ..own }, other];
    if is_changed {
        clear_ticks(cx, sides)
    } else {
        keep(cx, sides)
    }
    is_changed
}

/// Both are told even if neither had ticked, since that is how a connection learns that an
/// acceptance which is on its way is of an older offer.
fn clear_ticks(cx: &mut Context<'_>, sides: [Side; 2]) {
    let sides = sides.map(|side| Side { has_accepted: false, ..side });
    window::show_ticks(cx, &sides);
    keep(cx, sides);
}

fn offer_money(player: &mut Player<'_>, &OfferMoney { gold, platinum, .. }: &OfferMoney) {
    let Some([own, other]) = sides(player, player.serial()) else { return };
    if gold > own.balance || platinum > 0 {
        player.tell("You can offer only the gold that is in your backpack.");
    }
    let own = Side { gold: gold.min(own.balance), ..own };
    window::show_offered_gold(player, &own, &other);
    clear_ticks(player, [own, other]);
}

fn accept(player: &mut Player<'_>, &AcceptTrade { is_accepted, is_stale, .. }: &AcceptTrade) {
    let me = player.serial();
    let Some([Side { partner, .. }, _]) = sides(player, me) else { return };
    // Events have told of every change, unless a runaway listener had some of them cut.
    let is_stale = is_stale | review(player, me) | review(player, partner);
    if is_stale {
        player.tell("The offer has just changed. Look again before you accept.");
    }
    let Some([own, other]) = sides(player, me) else { return };
    let sides = [Side { has_accepted: is_accepted && !is_stale, ..own }, other];
    if !sides.iter().all(|side| side.has_accepted) {
        window::show_ticks(player, &sides);
        return keep(player, sides);
    }
    match exchange::carry_out(player, &sides) {
        Ok(()) => end(player, me),
        Err(why) => {
            window::tell_both(player, &sides, &why);
            clear_ticks(player, sides);
        }
    }
}

/// The partner's goods are out of reach, but nobody should have to buy a bag unseen.
fn look_into_offered_bag(player: &mut Player<'_>, &Use { serial, .. }: &Use) {
    let Some([_, other]) = sides(player, player.serial()) else { return };
    let is_offered = |bag: &Item| player.world().is_within(bag.place, other.container);
    if player.see_item(serial).is_some_and(is_offered)
        && player.open_container(serial, Access::Usual).is_ok()
    {
        player.stop();
    }
}

fn end_if_apart(cx: &mut Context<'_>, trader: Serial) {
    if sides(cx, trader).is_some_and(|[own, _]| !are_together(cx, trader, own.partner)) {
        end(cx, trader);
    }
}

/// Closes both windows. Whatever is still in a box goes back to its owner.
fn end(cx: &mut Context<'_>, trader: Serial) {
    for side in sides(cx, trader).into_iter().flatten() {
        cx.shared_mut::<Trades>().0.remove(&side.trader);
        window::close(cx, &side);
        exchange::unpack(cx, side.trader);
    }
}
