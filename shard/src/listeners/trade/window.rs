//! What the two traders are shown.

use runewire_core::Capability;
use runewire_core::packet::trade::{Trade, TradeUpdate};

use super::Side;
use crate::{Access, Context, text};

/// What the window's field holds, in bytes.
const LONGEST_NAME: usize = 29;

pub(super) fn open(cx: &mut Context<'_>, sides: &[Side; 2]) {
    for (own, other) in both_ways(sides) {
        let Some(mut player) = cx.player(own.trader) else { continue };
        // A client opens the window only if it knows both boxes. Neither can be missing here.
        let _ = player.watch_container(own.container, Access::Full);
        let _ = player.watch_container(other.container, Access::Usual);
        let name =
            player.world().mobile(other.trader).map(|it| it.name.clone()).unwrap_or_default();
        let update = TradeUpdate::Open {
            partner: other.trader,
            container: own.container,
            partner_container: other.container,
            has_name: true,
            name: text::cut_to(&name, LONGEST_NAME),
        };
        player.send(Trade { update });
    }
    show_ticks(cx, sides);
    sides.iter().for_each(|side| show_balance(cx, side));
}

pub(super) fn show_ticks(cx: &mut Context<'_>, sides: &[Side; 2]) {
    for (own, other) in both_ways(sides) {
        let (accepted, partner_accepted) = (own.has_accepted, other.has_accepted);
        send(
            cx,
            own,
            TradeUpdate::Accepted { container: own.container, accepted, partner_accepted },
        );
    }
}

pub(super) fn show_balance(cx: &mut Context<'_>, own: &Side) {
    if shows_money(cx, own) {
        let Side { container, balance: gold, .. } = *own;
        send(cx, own, TradeUpdate::Balance { container, gold, platinum: 0 });
    }
}

pub(super) fn show_offered_gold(cx: &mut Context<'_>, from: &Side, to: &Side) {
    let (container, gold) = (to.container, from.gold);
    if shows_money(cx, to) {
        send(cx, to, TradeUpdate::Offered { container, gold, platinum: 0 });
    } else if let Some(mut player) = cx.player(to.trader) {
        player.tell(&format!("You are offered {gold} gold besides what is in the window."));
    }
}

pub(super) fn tell_both(cx: &mut Context<'_>, sides: &[Side; 2], message: &str) {
    for side in sides {
        cx.player(side.trader).into_iter().for_each(|mut player| player.tell(message));
    }
}

pub(super) fn close(cx: &mut Context<'_>, own: &Side) {
    send(cx, own, TradeUpdate::Close { container: own.container });
}

pub(super) fn both_ways([one, other]: &[Side; 2]) -> [(&Side, &Side); 2] {
    [(one, other), (other, one)]
}

fn shows_money(cx: &mut Context<'_>, side: &Side) -> bool {
    cx.player(side.trader).is_some_and(|player| player.capabilities().has(Capability::TRADE_MONEY))
}

fn send(cx: &mut Context<'_>, to: &Side, update: TradeUpdate<'_>) {
    if let Some(mut player) = cx.player(to.trader) {
        player.send(Trade { update });
    }
}
