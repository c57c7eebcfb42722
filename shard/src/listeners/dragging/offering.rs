//! Dropping an item on another mobile, which other listeners may take up.

use runewire_core::packet::item::LiftRefusal;
use runewire_core::wire::Serial;

use super::{NOT_TAKEN, accept_drop, refuse_lift, release};
use crate::event::{Event, ItemOffered};
use crate::{Context, Order, Player, Rules};

/// Follows each [`ItemOffered`], whatever its listeners did.
struct OfferEnded {
    player: Serial,
    item: Serial,
}

impl Event for OfferEnded {}

/// Whether no listener stopped the last offer.
#[derive(Default)]
struct WentUnanswered(bool);

pub(super) fn register(rules: &mut Rules) {
    rules.on_event::<ItemOffered>(Order::Last, |cx, _| cx.set_shared(WentUnanswered(true)));
    rules.on_event::<OfferEnded>(Order::Normal, end_offer);
}

pub(super) fn offer(player: &mut Player<'_>, item: Serial, to: Serial) {
    if player.see_mobile(to).is_none() {
        return release(player, item, |_| Err(NOT_TAKEN.into()));
    }
    let me = player.serial();
    player.emit(ItemOffered { player: me, item, to });
    player.emit(OfferEnded { player: me, item });
}

fn end_offer(cx: &mut Context<'_>, &OfferEnded { player, item }: &OfferEnded) {
    let WentUnanswered(is_unwanted) = std::mem::take(cx.shared_mut());
    let Some(mut player) = cx.player(player) else { return };
    if player.held() != Some(item) {
        return accept_drop(&mut player);
    }
    refuse_lift(&mut player, item, LiftRefusal::SILENT);
    if is_unwanted {
        player.tell(NOT_TAKEN);
    }
}
