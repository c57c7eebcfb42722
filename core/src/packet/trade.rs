//! Secure trade between two players.

use super::prelude::*;

packets! {
    Client 0x6F variable "Does something in a trade window."
    pub struct TradeRequest<'a> {
        /// What is done.
        pub action: TradeAction<'a>,
    }

    Server 0x6F variable "Opens, changes or closes a trade window."
    pub struct Trade<'a> {
        /// What happened.
        pub update: TradeUpdate<'a>,
    }
}

commands! {
    /// What a player does in a trade.
    pub enum TradeAction<'a>: u8 {
        /// Calls the trade off.
        1 => Cancel {
            /// The player's side of the window.
            container: Serial,
        },
        /// Agrees to the trade, or takes that back.
        2 => Accept {
            /// The player's side of the window.
            container: Serial,
            /// Whether the player agrees.
            accepted: bool as u32,
        },
        /// Offers money.
        3 => Offer {
            /// The player's side of the window.
            container: Serial,
            /// The gold.
            gold: u32,
            /// The platinum.
            platinum: u32,
        },
    }

    /// What a player is told about a trade.
    pub enum TradeUpdate<'a>: u8 {
        /// Opens the window.
        0 => Open {
            /// The other player.
            partner: Serial,
            /// The player's side of the window.
            container: Serial,
            /// The other side.
            partner_container: Serial,
            /// Whether the client is to show `name`.
            has_name: bool as OrDefault,
            /// The other player's name.
            name: Text<'a> as LastName,
        },
        /// Closes the window.
        1 => Close {
            /// The player's side of the window.
            container: Serial,
        },
        /// Says who has agreed.
        2 => Accepted {
            /// The player's side of the window.
            container: Serial,
            /// Whether the player has.
            accepted: bool as u32,
            /// Whether the other player has.
            partner_accepted: bool as u32,
        },
        /// Says what money the other player offers.
        3 => Offered {
            /// The player's side of the window.
            container: Serial,
            /// The gold.
            gold: u32,
            /// The platinum.
            platinum: u32,
        },
        /// Says what money the player has to offer.
        4 => Balance {
            /// The player's side of the window.
            container: Serial,
            /// The gold.
            gold: u32,
            /// The platinum.
            platinum: u32,
        },
    }
}
