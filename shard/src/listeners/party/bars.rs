//! The hit points, mana and stamina that members see of one another.

use runewire_core::intent::ShowStatus;
use runewire_core::packet::status::{Hits, Mana, Stamina};
use runewire_core::wire::Serial;

use super::party_of;
use crate::event::MobileChanged;
use crate::{Context, Mobile, Order, Rules};

const FULL: u16 = 100;

pub(super) fn register(rules: &mut Rules) {
    rules.on_event::<MobileChanged>(Order::Normal, |cx, changed| {
        let party = party_of(cx, changed.mobile);
        let now = cx.world().mobile(changed.mobile).filter(|_| !party.is_empty());
        if now.is_some_and(|now| levels(now) != levels(&changed.before)) {
            party.into_iter().for_each(|member| show(cx, member, changed.mobile));
        }
    });
    // A client asks when a member comes into view, and the usual answer has only hit points.
    rules.on_intent::<ShowStatus>(Order::Normal, |player, request| {
        let me = player.serial();
        if party_of(player, me).contains(&request.mobile) {
            show(player, me, request.mobile);
        }
    });
}

fn levels(mobile: &Mobile) -> [u16; 3] {
    [mobile.hits, mobile.mana, mobile.stamina].map(|gauge| gauge.percent())
}

/// A player has its own numbers in full already.
pub(super) fn show(cx: &mut Context<'_>, to: Serial, serial: Serial) {
    if let Some([hits, mana, stamina]) = cx.world().mobile(serial).map(levels)
        && let Some(mut player) = cx.player(to).filter(|_| to != serial)
    {
        player.send(Hits { serial, max: FULL, current: hits });
        player.send(Mana { serial, max: FULL, current: mana });
        player.send(Stamina { serial, max: FULL, current: stamina });
    }
}
