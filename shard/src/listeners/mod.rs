//! The built-in flows, a module each. They register exactly as a user's listeners do, and know
//! nothing of one another.

mod actions;
mod ambience;
mod bank;
mod boards;
mod books;
mod chat;
mod clicks;
mod commands;
mod decay;
mod doors;
mod dragging;
mod dye;
mod help;
mod login;
mod movement;
mod mutes;
mod party;
mod profiles;
mod signs;
mod spawns;
mod speech;
mod staff;
mod teleporters;
mod tooltips;
mod trade;
mod vendors;
mod weather;
mod windows;

use crate::api::Rules;

/// A built-in flow that a game with its own can [leave out](Rules::without).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// The welcome, day and night, seasons, music, and keeping the weather going.
    Ambience,
    /// Bankers and bank boxes.
    Bank,
    /// Bulletin boards, and the one that is put up at each start city.
    Boards,
    /// Reading and writing books.
    Books,
    /// Conference chat.
    Chat,
    /// Removing what players have left on the ground.
    Decay,
    /// Doors and their keys.
    Doors,
    /// Dyes and dye tubs.
    Dye,
    /// The help button, and paging staff.
    Help,
    /// Parties.
    Party,
    /// Characters' profiles.
    Profiles,
    /// Reading signs.
    Signs,
    /// Keeping spawn points stocked.
    Spawns,
    /// The commands for staff.
    Staff,
    /// Teleporters.
    Teleporters,
    /// Secure trade.
    Trade,
    /// Buying from vendors and selling to them.
    Vendors,
}

type Register = fn(&mut Rules);

/// A shard cannot do without those that have no name.
const FLOWS: &[(Option<Flow>, Register)] = &[
    (None, login::register),
    (None, movement::register),
    (None, mutes::register),
    (None, speech::register),
    (None, commands::register),
    (None, dragging::register),
    (None, clicks::register),
    (None, windows::register),
    (None, tooltips::register),
    (None, actions::register),
    (Some(Flow::Ambience), ambience::register),
    (Some(Flow::Ambience), weather::register),
    (Some(Flow::Bank), bank::register),
    (Some(Flow::Boards), boards::register),
    (Some(Flow::Books), books::register),
    (Some(Flow::Chat), chat::register),
    (Some(Flow::Decay), decay::register),
    (Some(Flow::Doors), doors::register),
    (Some(Flow::Dye), dye::register),
    (Some(Flow::Help), help::register),
    (Some(Flow::Party), party::register),
    (Some(Flow::Profiles), profiles::register),
    (Some(Flow::Signs), signs::register),
    (Some(Flow::Spawns), spawns::register),
    (Some(Flow::Staff), staff::register),
    (Some(Flow::Teleporters), teleporters::register),
    (Some(Flow::Trade), trade::register),
    (Some(Flow::Vendors), vendors::register),
];

impl Rules {
    /// The built-in flows.
    pub fn standard() -> Self {
        Self::without(&[])
    }

    /// The built-in flows, but for these.
    pub fn without(left_out: &[Flow]) -> Self {
        let mut rules = Self::bare();
        for (flow, register) in FLOWS {
            if flow.is_none_or(|flow| !left_out.contains(&flow)) {
                register(&mut rules);
            }
        }
        rules
    }
}
