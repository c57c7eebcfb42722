//! The buttons of a trade window. Goods get there by dragging.

use runewire_core::packet::trade::{TradeAction, TradeRequest};
use runewire_core::wire::Serial;

use super::Failure;
use super::job::{Job, request};
use crate::actor::Actor;
use crate::world::{Money, Trade};

pub(super) fn offer(partner: Serial, Money { gold, platinum }: Money) -> Box<dyn Job> {
    let action = move |container| TradeAction::Offer { container, gold, platinum };
    press(partner, action, |trade| trade.is_some())
}

pub(super) fn accept(partner: Serial) -> Box<dyn Job> {
    let action = |container| TradeAction::Accept { container, accepted: true };
    press(partner, action, |trade| trade.is_none_or(|trade| trade.mine.has_accepted))
}

pub(super) fn cancel(partner: Serial) -> Box<dyn Job> {
    press(partner, |container| TradeAction::Cancel { container }, |trade| trade.is_none())
}

fn press(
    partner: Serial,
    action: impl Fn(Serial) -> TradeAction<'static> + Send + Sync + 'static,
    has_worked: fn(Option<&Trade>) -> bool,
) -> Box<dyn Job> {
    let send = move |actor: &mut Actor| {
        let trade = actor.world.trade_with(partner);
        let trade = trade.ok_or(Failure::Invalid("no trade with that player is open"))?;
        actor.send(TradeRequest { action: action(trade.mine.container) });
        Ok(())
    };
    request(send, move |cx| cx.done_if(has_worked(cx.actor.world.trade_with(partner))))
}
