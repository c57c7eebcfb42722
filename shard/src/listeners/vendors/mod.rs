//! Creatures whose kind has a [`Shop`].

mod buying;
mod selling;
mod stock;

use std::sync::Arc;

use runewire_core::intent::{Buy, Sell};
use runewire_core::packet::speech::Keyword;
use runewire_core::packet::vendor::CloseVendor;
use runewire_core::wire::{Cliloc, Serial};

use crate::event::Spoke;
use crate::{MenuOffer, Mobile, MobileKind, Order, Outcome, Player, Rules, Shop};

/// How many tiles away a vendor serves a player.
const RANGE: u16 = 10;
const GOLD: &str = "gold";
/// The most of a name that a list carries, in bytes.
const LONGEST_NAME: usize = 60;

/// One of the two things that a player can ask of a vendor.
#[derive(Clone, Copy)]
struct Service {
    label: Cliloc,
    keywords: [Keyword; 2],
    words: [&'static str; 2],
    is_offered: fn(&Shop) -> bool,
    open: fn(&mut Player<'_>, Serial) -> Outcome,
}

const SERVICES: [Service; 2] = [
    Service {
        label: Cliloc(3_006_103),
        keywords: [Keyword(0x3C), Keyword(0x171)],
        words: ["vendor", "buy"],
        is_offered: |shop| !shop.sells.is_empty(),
        open: buying::open,
    },
    Service {
        label: Cliloc(3_006_104),
        keywords: [Keyword(0x14D), Keyword(0x177)],
        words: ["vendor", "sell"],
        is_offered: |shop| !shop.buys.is_empty(),
        open: selling::open,
    },
];

impl Service {
    fn is_offered_by(self, mobile: &Mobile) -> bool {
        mobile.kind().is_some_and(|kind| (self.is_offered)(&kind.shop))
    }
}

pub(super) fn register(rules: &mut Rules) {
    for service in SERVICES {
        let applies = move |player: &Player<'_>, mobile| {
            player.see_mobile_within(mobile, RANGE).is_some_and(|it| service.is_offered_by(it))
        };
        rules.add_menu_offer(MenuOffer::new(service.label, applies, service.open));
    }
    rules.on_event::<Spoke>(Order::Normal, |cx, spoke| {
        if let Some(service) = SERVICES.iter().find(|it| spoke.mentions(&it.keywords, &it.words))
            && let Some(mut player) = cx.player(spoke.mobile)
            && let Some(vendor) = player.nearest(RANGE, |mobile| service.is_offered_by(mobile))
        {
            let outcome = (service.open)(&mut player, vendor);
            player.report(outcome);
        }
    });
    rules.on_intent::<Buy>(Order::Normal, |player, &Buy { vendor, items, .. }| {
        let outcome = if items.is_empty() { Ok(()) } else { buying::buy(player, vendor, items) };
        finish(player, vendor, outcome);
        buying::close_shelves(player, vendor);
    });
    rules.on_intent::<Sell>(Order::Normal, |player, &Sell { vendor, items, .. }| {
        let outcome = if items.is_empty() { Ok(()) } else { selling::sell(player, vendor, items) };
        finish(player, vendor, outcome);
    });
}

fn finish(player: &mut Player<'_>, vendor: Serial, outcome: Outcome) {
    player.report(outcome);
    player.send(CloseVendor { vendor });
}

/// A vendor's kind, while the player is near enough to be served.
fn serving(player: &Player<'_>, vendor: Serial) -> Result<Arc<MobileKind>, &'static str> {
    let kind = player.see_mobile_within(vendor, RANGE).and_then(Mobile::kind);
    kind.cloned().ok_or("You are too far from the vendor.")
}
