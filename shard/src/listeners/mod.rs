//! The built-in flows, a module each. They register exactly as a user's listeners do, and know
//! nothing of one another.

mod actions;
mod boards;
mod books;
mod chat;
mod clicks;
mod commands;
mod dragging;
mod dye;
mod login;
mod movement;
mod mutes;
mod spawns;
mod speech;
mod staff;
mod tooltips;
mod windows;

use crate::api::Rules;

/// A built-in flow that a game with its own can [leave out](Rules::without).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// Bulletin boards, and the one that is put up at each start city.
    Boards,
    /// Reading and writing books.
    Books,
    /// Conference chat.
    Chat,
    /// Dyes and dye tubs.
    Dye,
    /// Keeping spawn points stocked.
    Spawns,
    /// The commands for staff.
    Staff,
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
    (Some(Flow::Boards), boards::register),
    (Some(Flow::Books), books::register),
    (Some(Flow::Chat), chat::register),
    (Some(Flow::Dye), dye::register),
    (Some(Flow::Spawns), spawns::register),
    (Some(Flow::Staff), staff::register),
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
