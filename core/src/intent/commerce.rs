use super::intents;
use crate::packet::vendor::{Purchase, Sale};
use crate::wire::{List, Serial};

intents! {
    /// Ticks or unticks the player's box in an open trade. Answer with the state of both boxes.
    pub struct AcceptTrade {
        /// The player's side of the window.
        pub container: Serial,
        /// Whether the player agrees to the offer as it now stands.
        pub is_accepted: bool,
        /// The player did tick, but too soon to have seen the last change, so it does not count.
        pub is_stale: bool,
    }

    /// Sets the money that the player puts into an open trade.
    pub struct OfferMoney {
        /// The player's side of the window.
        pub container: Serial,
        /// The gold, unchecked.
        pub gold: u32,
        /// The platinum, unchecked.
        pub platinum: u32,
    }

    /// Calls an open trade off. The player's window has closed.
    pub struct CancelTrade {
        /// The player's side of the window.
        pub container: Serial,
    }

    /// Answers a vendor's list of goods, once. Answer by closing the vendor's window.
    pub struct Buy<'a> {
        /// Whose list it was.
        pub vendor: Serial,
        /// At most 510 entries, or none. Check each against the stock, and sum any that repeat.
        pub items: List<'a, Purchase>,
    }

    /// Answers a list of what a vendor will buy, once. Answer by closing the vendor's window.
    pub struct Sell<'a> {
        /// Whose list it was.
        pub vendor: Serial,
        /// No more entries than the list had. Check owner and amount, and sum any that repeat.
        pub items: List<'a, Sale>,
    }
}
