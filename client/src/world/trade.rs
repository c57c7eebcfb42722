//! Secure trades.

use runewire_core::packet::trade::{TradeAction, TradeUpdate};
use runewire_core::wire::Serial;

use super::{Cap, Event, World};

const MOST_TRADES: usize = 16;

/// An open trade window.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trade {
    /// The other player.
    pub partner: Serial,
    /// Their name.
    pub partner_name: String,
    /// What the player offers.
    pub mine: TradeSide,
    /// What the partner offers.
    pub theirs: TradeSide,
    /// The money that the player could offer.
    pub balance: Money,
}

/// One half of a [`Trade`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TradeSide {
    /// Its [`contents`](World::contents) are the goods.
    pub container: Serial,
    /// The money offered with them.
    pub money: Money,
    /// Whether this trader has agreed.
    pub has_accepted: bool,
}

/// Money on an account, which clients from 7.0.45.65 can trade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Money {
    /// Gold.
    pub gold: u32,
    /// Platinum.
    pub platinum: u32,
}

impl World {
    pub(super) fn update_trade(&mut self, update: &TradeUpdate<'_>) {
        match *update {
            TradeUpdate::Open { partner, container, partner_container, name, .. } => {
                let [mine, theirs] = [container, partner_container]
                    .map(|container| TradeSide { container, ..TradeSide::default() });
                let partner_name = name.to_string();
                self.open_trade(Trade { partner, partner_name, mine, theirs, ..Trade::default() });
            }
            TradeUpdate::Close { container } => self.close_trade(container),
            TradeUpdate::Accepted { container, accepted, partner_accepted } => {
                self.change_trade(container, |trade| {
                    trade.mine.has_accepted = accepted;
                    trade.theirs.has_accepted = partner_accepted;
                });
            }
            TradeUpdate::Offered { container, gold, platinum } => {
                self.change_trade(container, |it| it.theirs.money = Money { gold, platinum });
            }
            TradeUpdate::Balance { container, gold, platinum } => {
                self.change_trade(container, |it| it.balance = Money { gold, platinum });
            }
            _ => {}
        }
    }

    /// The server tells only the partner of an offer.
    pub(super) fn note_trade_action(&mut self, action: &TradeAction<'_>) {
        if let TradeAction::Offer { container, gold, platinum } = *action {
            self.change_trade(container, |it| it.mine.money = Money { gold, platinum });
        }
    }

    fn open_trade(&mut self, trade: Trade) {
        self.trades.retain(|old| old.mine.container != trade.mine.container);
        if self.trades.len() == MOST_TRADES {
            return self.emit(Event::Capped(Cap::Trades));
        }
        self.store.set_open(trade.mine.container, true);
        self.store.set_open(trade.theirs.container, true);
        self.emit(Event::TradeOpened(trade.partner));
        self.trades.push(trade);
    }

    fn change_trade(&mut self, container: Serial, change: impl FnOnce(&mut Trade)) {
        if let Some(index) = self.find_trade(container) {
            change(&mut self.trades[index]);
            self.emit(Event::TradeChanged(self.trades[index].partner));
        }
    }

    fn close_trade(&mut self, container: Serial) {
        if let Some(trade) = self.find_trade(container).map(|index| self.trades.remove(index)) {
            self.store.remove(trade.mine.container);
            self.store.remove(trade.theirs.container);
            self.emit(Event::TradeClosed(trade.partner));
        }
    }

    fn find_trade(&self, container: Serial) -> Option<usize> {
        let sides = |trade: &Trade| [trade.mine.container, trade.theirs.container];
        self.trades.iter().position(|trade| sides(trade).contains(&container))
    }
}
