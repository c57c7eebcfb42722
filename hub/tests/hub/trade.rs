use runewire_core::intent::{AcceptTrade, OfferMoney};
use runewire_core::packet::trade::{Trade, TradeAction, TradeRequest, TradeUpdate};
use runewire_core::wire::Serial;
use runewire_hub::{Game, Hub, Limits, Order::Normal};

use crate::rig::*;

const CONTAINER: Serial = Serial(0x4000_0001);
const OFFER: TradeRequest<'_> =
    TradeRequest { action: TradeAction::Offer { container: CONTAINER, gold: 1, platinum: 0 } };
const ACCEPT: TradeRequest<'_> =
    TradeRequest { action: TradeAction::Accept { container: CONTAINER, accepted: true } };

/// Whether each acceptance counted, and how many packets listeners for packets heard.
#[derive(Default)]
struct Market(Vec<bool>, usize);

impl Game for Market {}

fn traders() -> (Rig<Hub<Market>>, Player, Player) {
    let mut listeners = open_doors::<Market>();
    listeners.on_packet::<TradeRequest>(Normal, |cx, _| cx.game.1 += 1);
    listeners.on_intent::<AcceptTrade>(Normal, |cx, tick| cx.game.0.push(tick.is_accepted));
    listeners.on_intent::<OfferMoney>(Normal, |cx, _| {
        let update = TradeUpdate::Accepted {
            container: CONTAINER,
            accepted: false,
            partner_accepted: false,
        };
        cx.network.broadcast(cx.network.ids().collect::<Vec<_>>(), Trade { update });
    });
    let mut rig = Rig::new(Hub::new(Market::default(), listeners, Limits::default()));
    let (ada, bram) = (rig.join(), rig.join());
    let update = TradeUpdate::Open {
        partner: Serial(1),
        container: CONTAINER,
        partner_container: Serial::NONE,
        has_name: false,
        name: "".into(),
    };
    rig.service.parts().1.broadcast([ada.id, bram.id], Trade { update });
    rig.settle();
    (rig, ada, bram)
}

#[test]
fn an_acceptance_that_comes_before_the_change_has_left_does_not_count() {
    let (mut rig, mut ada, mut bram) = traders();
    rig.send(&mut bram, OFFER);
    rig.send(&mut bram, ACCEPT);
    rig.send(&mut ada, ACCEPT);
    rig.pass(25 * MILLISECOND);
    rig.send(&mut ada, ACCEPT);
    assert_eq!(rig.service.game().0, [true, false, true]);
}

#[test]
fn nor_does_one_that_was_waiting_its_turn() {
    let (mut rig, mut ada, mut bram) = traders();
    rig.service.parts().1.charge(ada.id, 1100);
    rig.send(&mut ada, ACCEPT);
    rig.send(&mut bram, OFFER);
    rig.pass(100 * MILLISECOND);
    rig.send(&mut ada, runewire_core::packet::login::Ping::default());
    rig.pass(SECOND);
    rig.send(&mut ada, ACCEPT);
    assert_eq!(rig.service.game().0, [false, true]);
}

#[test]
fn listeners_for_packets_hear_even_those_that_break_a_rule() {
    let (mut rig, _, _) = traders();
    let mut stranger = rig.join();
    rig.send(&mut stranger, ACCEPT);
    assert_eq!((rig.service.game().0.len(), rig.service.game().1), (0, 1));
}
