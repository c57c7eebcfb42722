//! What has just happened.

use std::sync::Arc;

use runewire_core::packet::gump::GumpId;
use runewire_core::packet::item::LiftRefusal;
use runewire_core::wire::Serial;

use super::{Message, World};

const MOST_EVENTS: usize = 1024;

/// A change in the [`World`] that a bot may wait for. Steps and numbers change with no event.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A message has joined the journal.
    Heard(Arc<Message>),
    /// A mobile, or an item on the ground, has come into view.
    Appeared(Serial),
    /// The server has opened this container. Its contents may follow.
    ContainerOpened(Serial),
    /// The server has refused a lift, or undone one.
    LiftRefused(LiftRefusal),
    /// The server has opened a gump of this kind.
    GumpOpened(GumpId),
    /// The server asks the player to point at something.
    CursorShown,
    /// This vendor shows what it has for sale.
    BuyListOpened(Serial),
    /// This vendor shows what it would buy.
    SellListOpened(Serial),
    /// A trade with this player has opened.
    TradeOpened(Serial),
    /// The ticks or the money have changed in the trade with this player.
    TradeChanged(Serial),
    /// The trade with this player has been carried out or called off.
    TradeClosed(Serial),
    /// This player invites the player to a party.
    PartyInvited(Serial),
    /// The party has other members now.
    PartyChanged,
    /// This mobile has lost this much health.
    Damaged(Serial, u16),
    /// The player has died.
    Died,
    /// The server has sent more than is kept.
    Capped(Cap),
}

/// A limit on what a server can make the [`World`] hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cap {
    /// 4,096 mobiles. Further ones are left out.
    Mobiles,
    /// 20,000 items, and 256 on one mobile. Further ones are left out.
    Items,
    /// 16 open gumps. The oldest is forgotten.
    Gumps,
    /// 16 open trades. Further ones are left out.
    Trades,
}

impl Event {
    /// The message, if this is [`Heard`](Self::Heard).
    pub fn heard(self) -> Option<Arc<Message>> {
        if let Self::Heard(message) = self { Some(message) } else { None }
    }

    /// The container, if this is [`ContainerOpened`](Self::ContainerOpened).
    pub fn opened_container(self) -> Option<Serial> {
        if let Self::ContainerOpened(container) = self { Some(container) } else { None }
    }

    /// The gump's kind, if this is [`GumpOpened`](Self::GumpOpened).
    pub fn opened_gump(self) -> Option<GumpId> {
        if let Self::GumpOpened(gump) = self { Some(gump) } else { None }
    }
}

impl World {
    pub(crate) fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// How many events there have ever been.
    pub(crate) fn event_count(&self) -> u64 {
        self.counts.events
    }

    pub(crate) fn forget_events_before(&mut self, count: u64) {
        let kept = usize::try_from(self.counts.events - count).unwrap_or(usize::MAX);
        self.events.drain(..self.events.len().saturating_sub(kept));
    }

    pub(super) fn emit(&mut self, event: Event) {
        if matches!(event, Event::Capped(_)) && self.events.back() == Some(&event) {
            return;
        }
        if self.events.len() == MOST_EVENTS {
            self.events.pop_front();
        }
        self.counts.events += 1;
        self.events.push_back(event);
    }
}
