//! How a player trades, shops and banks. Its orders are often more than can be filled.

use runewire_client::world::{Place, Shop, Trade};
use runewire_core::packet::item::DropItem;
use runewire_core::packet::speech::UnicodeSpeech;
use runewire_core::packet::trade::{TradeAction, TradeRequest};
use runewire_core::packet::vendor::{BuyRequest, Purchase, Sale, SellRequest};
use runewire_core::wire::{Layer, Point, Serial};

use super::Random;
use super::link::Link;

pub(super) const ANYWHERE: Point = Point::new(u16::MAX, u16::MAX, 0);

pub(super) fn ask_for_service(link: &mut Link, random: &mut Random) {
    let usual = random.among(&["bank", "vendor buy", "vendor sell", "withdraw 4"]);
    let rare = random.among(&["balance", "withdraw 0", "withdraw 1,000", "withdraw 70000"]);
    let text = if random.one_in(6) { rare } else { usual }.into();
    link.send(UnicodeSpeech { text, ..Default::default() });
}

/// To someone nearby, which opens a trade with a player and pays gold in at a banker.
pub(super) fn hand_over(item: Serial, link: &mut Link, random: &mut Random) {
    let world = link.session.world();
    let near = world.mobiles().filter(|it| it.position().distance(world.position()) <= 3);
    let partner = world.trades().first().map(|trade| trade.partner);
    let into = partner.or_else(|| random.pick(near.map(|it| it.serial()))).unwrap_or_default();
    link.send(DropItem { item, at: ANYWHERE, into, slot: 0 });
}

/// Puts an item in the bank box. It is false if that is not open.
pub(super) fn bank(item: Serial, link: &mut Link) -> bool {
    let world = link.session.world();
    let place = Place::Worn { mobile: world.player().serial(), layer: Layer::BANK };
    let open = world.items().find(|it| it.place() == place && it.is_open()).map(|it| it.serial());
    open.map(|into| link.send(DropItem { item, at: ANYWHERE, into, slot: 0 })).is_some()
}

/// Uses a trade window or a vendor's list. It is false if none is open.
pub(super) fn use_window(link: &mut Link, random: &mut Random) -> bool {
    let world = link.session.world();
    if let Some(trade) = world.trades().first() {
        link.send(TradeRequest { action: trade_action(trade, random) });
    } else if let Some(list @ &Shop { vendor, .. }) = world.buy_list() {
        let buy = |(serial, amount)| Purchase { serial, amount, ..Default::default() };
        let items = Vec::from_iter(order(list, random).map(buy));
        link.send(BuyRequest { vendor, items: items[..].into(), ..Default::default() });
    } else if let Some(list @ &Shop { vendor, .. }) = world.sell_list() {
        let items = order(list, random).map(|(serial, amount)| Sale { serial, amount });
        let items = Vec::from_iter(items);
        link.send(SellRequest { vendor, items: items[..].into() });
    } else {
        return false;
    }
    true
}

fn trade_action(trade: &Trade, random: &mut Random) -> TradeAction<'static> {
    let container = trade.mine.container;
    match random.below(30) {
        0 => TradeAction::Cancel { container },
        1 => TradeAction::Accept { container, accepted: false },
        2..5 => {
            let gold = random.among(&[0, 5, 300, u32::MAX]);
            TradeAction::Offer { container, gold, platinum: 0 }
        }
        _ => TradeAction::Accept { container, accepted: true },
    }
}

/// A ware may be named twice.
fn order(list: &Shop, random: &mut Random) -> impl Iterator<Item = (Serial, u16)> {
    (0..random.among(&[0, 1, 1, 1, 2, 3])).filter_map(|_| {
        let ware = random.pick(&list.wares)?;
        Some((ware.serial, random.among(&[0, 1, 1, 1, 1, 2, ware.amount, u16::MAX])))
    })
}
