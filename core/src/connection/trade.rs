//! Trade windows, and whether an acceptance can be of the present offer.

use super::windows::Windows;
use super::{Config, Connection, Verdict, accept};
use crate::Instant;
use crate::intent::{AcceptTrade, CancelTrade, OfferMoney};
use crate::packet::trade::{TradeAction, TradeUpdate};
use crate::time::Millis;
use crate::wire::Serial;

/// What a sent packet does to the window with this container on the player's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TradeNotice {
    Opened(Serial),
    Changed(Serial),
    Closed(Serial),
}

impl TradeNotice {
    pub(super) fn of(update: &TradeUpdate<'_>) -> Option<Self> {
        Some(match *update {
            TradeUpdate::Open { container, .. } => Self::Opened(container),
            TradeUpdate::Close { container } => Self::Closed(container),
            // Goods travel in packets of their own, but every change to them clears both ticks.
            TradeUpdate::Accepted { container, accepted: false, partner_accepted: false }
            | TradeUpdate::Offered { container, .. } => Self::Changed(container),
            _ => return None,
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Trades {
    open: Windows<Serial, { Connection::OPEN_TRADES }>,
    delay: Millis,
    /// When the last change to any of them can have been answered.
    settled_at: Instant,
    is_change_unsent: bool,
}

impl Trades {
    pub(super) fn new(config: &Config) -> Self {
        Self {
            open: Windows::default(),
            delay: config.trade_delay.into(),
            settled_at: Instant::START,
            is_change_unsent: false,
        }
    }

    pub(super) fn sent(&mut self, now: Instant, notice: TradeNotice) {
        match notice {
            TradeNotice::Opened(container) => self.open.open(container),
            TradeNotice::Closed(container) => _ = self.open.close(&container),
            TradeNotice::Changed(container) if self.open.is_open(&container) => {
                self.settled_at = self.delay.after(now);
            }
            TradeNotice::Changed(_) => {}
        }
    }

    /// ClassicUO cancels whenever a window closes, even at the server's order. That finds none open.
    pub(super) fn receive<'b>(&mut self, now: Instant, action: TradeAction<'b>) -> Verdict<'b> {
        match action {
            TradeAction::Cancel { container } if self.open.close(&container) => {
                accept(CancelTrade { container })
            }
            TradeAction::Accept { container, accepted } if self.open.is_open(&container) => {
                let is_stale = accepted && (self.is_change_unsent || now < self.settled_at);
                accept(AcceptTrade { container, is_accepted: accepted && !is_stale, is_stale })
            }
            TradeAction::Offer { container, gold, platinum } if self.open.is_open(&container) => {
                accept(OfferMoney { container, gold, platinum })
            }
            _ => Ok(None),
        }
    }
}

impl Connection {
    /// How many trade windows are known to be open. Opening one more forgets the oldest.
    pub const OPEN_TRADES: usize = 4;

    /// For a caller that queues what it sends: says whether the input being read arrived before a
    /// packet that [changes a trade](super::Encoded::changes_trade) had left. No acceptance counts
    /// while this is set.
    pub const fn set_trade_change_unsent(&mut self, is_unsent: bool) {
        self.trades.is_change_unsent = is_unsent;
    }
}
