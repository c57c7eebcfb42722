//! What a player can do, each as a small state machine that says how it ended.

mod answering;
mod dragging;
mod job;
mod obstacles;
mod party;
mod refusals;
mod shopping;
mod simple;
mod task;
mod trading;
mod walking;

use std::sync::Arc;

use runewire_core::packet::action::Spell;
use runewire_core::packet::item::LiftRefusal;
use runewire_core::packet::speech::SpeechKind;
use runewire_core::packet::status::Skill;
use runewire_core::wire::{Direction, Graphic, Point, Serial};

pub use answering::Answer;
pub(crate) use task::ActionRunner;

use crate::world::{Message, Money};

/// Something to do, for [`Session::start`](crate::Session::start). [`Bot`](crate::Bot) has a method
/// for each.
///
/// An action waits its turn at the pace that servers demand, and ends once the server has answered,
/// so the [`World`](crate::World) then shows what it did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Only waits until the server has answered all that was sent before.
    Sync,
    /// Goes one tile this way, turning first if need be.
    Step(Direction),
    /// Goes to the tile with this x and y, at any height.
    WalkTo(u16, u16),
    /// Goes to within this many tiles of a point, on its storey if the game's files tell heights.
    WalkNear(Point, u16),
    /// Goes to within this many tiles of a mobile or an item, following it if it moves.
    Approach(Serial, u16),
    /// Says, whispers, yells or emotes up to 128 characters.
    Speak(SpeechKind, String),
    /// Double-clicks a mobile or an item.
    Use(Serial),
    /// Double-clicks a container, and fails unless it opens.
    Open(Serial),
    /// Moves this many of an item, or all if there are fewer.
    Move(Serial, u16, Destination),
    /// Answers the target cursor, waiting up to 5 seconds for one.
    Target(Target),
    /// Answers a gump.
    Answer(Answer),
    /// Enters or leaves war mode.
    WarMode(bool),
    /// Enters war mode and attacks. It ends when the fight has begun.
    Attack(Serial),
    /// Uses a skill.
    UseSkill(Skill),
    /// Begins to cast a spell.
    Cast(Spell),
    /// Asks this vendor for its [`buy_list`](crate::World::buy_list).
    AskToBuy(Serial),
    /// Asks this vendor for its [`sell_list`](crate::World::sell_list).
    AskToSell(Serial),
    /// Buys these amounts of these wares from the open list.
    Buy(Vec<(Serial, u16)>),
    /// Sells these amounts of these wares from the open list.
    Sell(Vec<(Serial, u16)>),
    /// Offers money in the trade with this player.
    OfferMoney(Serial, Money),
    /// Agrees to the trade with this player. The goods change hands once both have.
    AcceptTrade(Serial),
    /// Calls off the trade with this player.
    CancelTrade(Serial),
    /// Invites this player to the party, or to a new one.
    Invite(Serial),
    /// Accepts the last invitation to a party.
    JoinParty,
    /// Says up to 128 characters to the party.
    TellParty(String),
    /// Leaves the party.
    LeaveParty,
}

/// Where [`Action::Move`] puts an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Destination {
    /// In the player's backpack.
    Backpack,
    /// In this container, on this pile, or in the hands of this mobile.
    Onto(Serial),
    /// On this tile.
    Ground(Point),
    /// On the first tile beside the player that takes it. Its own comes last, as some servers refuse that.
    Nearby,
    /// On the player, as clothing or a weapon.
    Worn,
    /// In the trade with this player, which it opens if need be.
    Trade(Serial),
}

/// What [`Action::Target`] points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A mobile or an item.
    Object(Serial),
    /// The bare land of a tile.
    Land(Point),
    /// A fixed part of the map, such as a tree, with its art.
    Static(Point, Graphic),
    /// Nothing: the cursor is put away.
    Cancel,
}

impl From<Serial> for Target {
    fn from(serial: Serial) -> Self {
        Self::Object(serial)
    }
}

impl From<Point> for Target {
    fn from(at: Point) -> Self {
        Self::Land(at)
    }
}

/// Why an action did not happen. The session goes on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// It cannot be asked of the server, for this reason. Nothing was sent.
    #[error("{0}")]
    Invalid(&'static str),
    /// The world has no such mobile or item.
    #[error("{0} is not in view")]
    Unknown(Serial),
    /// The step was refused, or no way was found.
    #[error("there is no way there")]
    NoWay,
    /// The server would not let the item be lifted.
    #[error("the item was not lifted: {}", refusals::describe_lift(*.0))]
    NotLifted(LiftRefusal),
    /// The server did not do it, and said this if anything.
    #[error("the server refused{}", .0.as_ref().map(|why| format!(": {:?}", why.text)).unwrap_or_default())]
    Refused(Option<Arc<Message>>),
    /// No target cursor came.
    #[error("no target cursor came")]
    NoCursor,
    /// The server did not answer within the login's timeout.
    #[error("the server did not answer")]
    NoAnswer,
}
