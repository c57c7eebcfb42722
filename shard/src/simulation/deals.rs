//! Works out what each purchase, sale and trade may do, and sees what it did.

use std::collections::BTreeMap;

use runewire_core::intent::{AcceptTrade, Buy, OfferMoney, Sell, WorldIntent};
use runewire_core::wire::{Layer, Serial};

use super::fault::{Checked, ensure};
use super::holdings::Holdings;
use super::ledger::SharedLedger;
use crate::event::Left;
use crate::{Context, Order, Player, Rules, Shop, World};

type ByPlayer<T> = BTreeMap<Serial, T>;

/// The shard's shared value.
#[derive(Default)]
pub(super) struct Deals {
    /// How many of each sort went through.
    pub(super) done: BTreeMap<&'static str, u64>,
    wrong: Option<String>,
    /// What each player had before the packet that is being handled.
    before: ByPlayer<Holdings>,
    /// What the order in that packet should gain its sender, if it is filled.
    ordered: Holdings,
    /// The last gold that each player offered in a trade.
    gold_offered: ByPlayer<i64>,
    /// The offers that stood when each player last ticked its box.
    accepted: ByPlayer<ByPlayer<Offer>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Offer {
    goods: Holdings,
    /// The shard lowers it to what is in the backpack.
    most_gold: i64,
}

impl Deals {
    pub(super) fn listen(rules: &mut Rules, ledger: &SharedLedger) {
        rules.on_intent::<Buy>(Order::First, |player, &Buy { vendor, items, .. }| {
            let lines = items.iter().map(|line| {
                let kind = &player.world().item(line.serial)?.kind;
                let price = shop(player, vendor)?.sells.get(&kind.key)?.price;
                let cost = i64::from(price) * i64::from(line.amount);
                Some(Holdings::goods(kind, line.amount) - Holdings::coins(cost))
            });
            let ordered = lines.flatten().sum();
            begin(player).ordered = ordered;
        });
        rules.on_intent::<Sell>(Order::First, |player, &Sell { vendor, items, .. }| {
            let lines = items.iter().filter(|line| line.amount > 0).map(|line| {
                let item = player.world().item(line.serial)?;
                let price = *shop(player, vendor)?.buys.get(&item.kind.key)?;
                let marks = Holdings::at(player.world(), item.serial).marks;
                let goods = Holdings { marks, ..Holdings::goods(&item.kind, line.amount) };
                Some(Holdings::coins(i64::from(price) * i64::from(line.amount)) - goods)
            });
            let ordered = lines.flatten().sum();
            begin(player).ordered = ordered;
        });
        rules.on_intent::<OfferMoney>(Order::First, |player, offer| {
            let me = player.serial();
            player.shared_mut::<Self>().gold_offered.insert(me, offer.gold.into());
        });
        rules.on_intent::<AcceptTrade>(Order::First, |player, tick| {
            let me = player.serial();
            let offers = if tick.is_accepted { offers(player) } else { ByPlayer::new() };
            begin(player).accepted.insert(me, offers);
        });
        rules.on_event::<Left>(Order::First, |cx, left| {
            cx.shared_mut::<Self>().accepted.remove(&left.mobile);
        });
        end_with::<Buy>(rules, ledger, "purchase", Self::is_as_ordered);
        end_with::<Sell>(rules, ledger, "sale", Self::is_as_ordered);
        end_with::<AcceptTrade>(rules, ledger, "trade", Self::is_as_agreed);
    }

    fn is_as_ordered(&self, me: Serial, gains: &[(Serial, Holdings)]) -> bool {
        gains == [(me, self.ordered)]
    }

    fn is_as_agreed(&self, me: Serial, gains: &[(Serial, Holdings)]) -> bool {
        let &[(one, gain), (other, loss)] = gains else { return false };
        let agreed_by = |trader| {
            let offers = self.accepted.get(&trader)?;
            Some((*offers.get(&one)?, *offers.get(&other)?))
        };
        let is_kept = agreed_by(me).is_some_and(|(given, taken)| {
            let money = gain + given.goods - taken.goods;
            money == Holdings::coins(money.gold.clamp(-given.most_gold, taken.most_gold))
        });
        is_kept && agreed_by(one) == agreed_by(other) && gain + loss == Holdings::default()
    }

    /// Counts a deal, and keeps what was wrong with it for the next check.
    pub(super) fn record(&mut self, sort: &'static str, wrong: Option<String>) {
        *self.done.entry(sort).or_default() += 1;
        self.wrong = self.wrong.take().or(wrong);
    }

    pub(super) fn check(&self) -> Checked {
        ensure!(Deals, self.wrong.is_none(), "{}", self.wrong.as_deref().unwrap_or_default());
        Ok(())
    }
}

fn begin<'a>(cx: &'a mut Context<'_>) -> &'a mut Deals {
    let before = cx.online().map(|player| (player, Holdings::at(cx.world(), player))).collect();
    let deals = cx.shared_mut::<Deals>();
    deals.before = before;
    deals
}

/// A deal that changed nothing was refused, which is always allowed.
fn end_with<I: WorldIntent>(
    rules: &mut Rules,
    ledger: &SharedLedger,
    sort: &'static str,
    is_right: fn(&Deals, Serial, &[(Serial, Holdings)]) -> bool,
) {
    let ledger = ledger.clone();
    rules.on_intent::<I>(Order::Last, move |player, _| {
        let me = player.serial();
        player.with_shared(|cx, deals: &mut Deals| {
            let gains = deals.before.iter().map(|(&who, &had)| (who, gain(cx.world(), who, had)));
            let gains = Vec::from_iter(gains.filter(|(_, gain)| *gain != Holdings::default()));
            if gains.is_empty() {
                return;
            }
            let describe = || format!("a {sort} by {me} led to {gains:?}");
            deals.record(sort, (!is_right(deals, me, &gains)).then(describe));
            ledger.lock().total += gains.into_iter().map(|(_, gain)| gain).sum();
        });
    });
}

fn gain(world: &World, player: Serial, before: Holdings) -> Holdings {
    Holdings::at(world, player) - before
}

fn shop<'a>(player: &'a Player<'_>, vendor: Serial) -> Option<&'a Shop> {
    Some(&player.world().mobile(vendor)?.kind()?.shop)
}

fn offers(cx: &Context<'_>) -> ByPlayer<Offer> {
    let offer = |trader| {
        let container = cx.world().worn(trader, Layer::SECURE_TRADE)?.serial;
        let gold = cx.shared::<Deals>().and_then(|deals| deals.gold_offered.get(&trader));
        let goods = Holdings::at(cx.world(), container);
        Some((trader, Offer { goods, most_gold: gold.copied().unwrap_or(0) }))
    };
    cx.online().filter_map(offer).collect()
}
