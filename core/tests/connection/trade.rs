use std::time::Duration;

use runewire_core::connection::{Config, Connection};
use runewire_core::packet::trade::{Trade, TradeAction, TradeRequest, TradeUpdate};
use runewire_core::wire::Serial;

use crate::link::*;

const OWN: Serial = Serial(0x4000_0001);
const THEIRS: Serial = Serial(0x4000_0002);

fn open(link: &mut Link, container: Serial) {
    let (partner, partner_container, name) = (Serial(8), THEIRS, "Bram".into());
    let update = TradeUpdate::Open { partner, container, partner_container, has_name: true, name };
    link.tell(Trade { update });
}

fn actions(container: Serial) -> [TradeRequest<'static>; 3] {
    [
        TradeAction::Offer { container, gold: 50, platinum: 1 },
        TradeAction::Accept { container, accepted: true },
        TradeAction::Cancel { container },
    ]
    .map(|action| TradeRequest { action })
}

/// Ticks the box, and says whether that counted.
fn tick(link: &mut Link) -> bool {
    let answer = asks!(link, actions(OWN)[1] => AcceptTrade);
    assert_ne!(answer.is_accepted, answer.is_stale);
    answer.is_accepted
}

#[test]
fn a_trader_reaches_only_its_own_side_of_an_open_window() {
    let mut link = Link::in_world();
    assert!(actions(OWN).into_iter().all(|action| link.ignores(action)));
    open(&mut link, OWN);
    assert!(actions(THEIRS).into_iter().all(|action| link.ignores(action)));

    let [offer, _, cancel] = actions(OWN);
    let offer = asks!(link, offer => OfferMoney);
    assert_eq!((offer.container, offer.gold, offer.platinum), (OWN, 50, 1));
    assert!(tick(&mut link));
    let untick = TradeRequest { action: TradeAction::Accept { container: OWN, accepted: false } };
    let untick = asks!(link, untick => AcceptTrade);
    assert!(!untick.is_accepted && !untick.is_stale);
    assert_eq!(asks!(link, cancel => CancelTrade).container, OWN);
    assert!(actions(OWN).into_iter().all(|action| link.ignores(action)));
}

#[test]
fn the_cancel_that_follows_the_servers_close_is_ignored() {
    let mut link = Link::in_world();
    open(&mut link, OWN);
    link.tell(Trade { update: TradeUpdate::Close { container: OWN } });
    assert!(link.ignores(actions(OWN)[2]));
}

#[test]
fn the_newest_windows_are_remembered() {
    let mut link = Link::in_world();
    let containers = (0..=Connection::OPEN_TRADES as u32).map(|index| Serial(0x4000_0100 + index));
    containers.clone().for_each(|container| open(&mut link, container));
    let ignored = Vec::from_iter(containers.map(|container| link.ignores(actions(container)[2])));
    assert_eq!(ignored, [true, false, false, false, false]);
}

#[test]
fn an_acceptance_too_soon_after_a_change_does_not_count() {
    let mut config = Config::default();
    config.trade_delay = Duration::from_millis(500);
    let mut link = Link::game(config).at_character_list().entered();
    open(&mut link, OWN);
    let ticks = |partner_accepted| TradeUpdate::Accepted {
        container: OWN,
        accepted: false,
        partner_accepted,
    };
    for update in [ticks(false), TradeUpdate::Offered { container: OWN, gold: 1, platinum: 0 }] {
        link.tell(Trade { update });
        link.wait(499);
        assert!(!tick(&mut link));
        link.wait(1);
        assert!(tick(&mut link));
    }
    link.tell(Trade { update: ticks(true) });
    assert!(tick(&mut link), "the partner's tick is no change");
}
