//! A method for each action.

use std::time::Duration;

use runewire_core::packet::action::Spell;
use runewire_core::packet::speech::SpeechKind;
use runewire_core::packet::status::Skill;
use runewire_core::wire::{Direction, Point, Serial};

use super::{Bot, Error};
use crate::action::{Action, Answer, Destination, Failure, Target};
use crate::world::{Money, Shop};

const ALL: u16 = u16::MAX;

impl Bot {
    /// Carries out any action, and gives it up if it takes longer than `timeout`. The other methods
    /// set no such limit, though each answer from the server must come within the login's.
    pub fn perform(&mut self, action: Action, timeout: Duration) -> Result<(), Error> {
        self.session.check()?;
        if action != Action::Sync {
            self.old_events = self.world().event_count();
        }
        self.session.start(self.now(), action);
        let outcome = self.poll_for(timeout, |bot| bot.session.poll_outcome());
        self.session.stop();
        Ok(outcome?.ok_or(Error::TimedOut)??)
    }

    fn finish(&mut self, action: Action) -> Result<(), Error> {
        self.perform(action, Duration::MAX)
    }

    /// Waits until the server has answered all that was sent before.
    pub fn sync(&mut self) -> Result<(), Error> {
        self.finish(Action::Sync)
    }

    /// Goes one tile, turning first if need be.
    pub fn step(&mut self, direction: Direction) -> Result<(), Error> {
        self.finish(Action::Step(direction))
    }

    /// Goes to a tile, round obstacles and through doors.
    pub fn walk_to(&mut self, x: u16, y: u16) -> Result<(), Error> {
        self.finish(Action::WalkTo(x, y))
    }

    /// Goes to within `range` tiles of a point.
    pub fn walk_near(&mut self, at: Point, range: u16) -> Result<(), Error> {
        self.finish(Action::WalkNear(at, range))
    }

    /// Goes to within `range` tiles of a mobile or an item, following it if it moves.
    pub fn approach(&mut self, serial: Serial, range: u16) -> Result<(), Error> {
        self.finish(Action::Approach(serial, range))
    }

    /// Says up to 128 characters, with their keywords if the game's files are at hand.
    pub fn say(&mut self, text: &str) -> Result<(), Error> {
        self.finish(Action::Speak(SpeechKind::SAY, text.into()))
    }

    /// Double-clicks a mobile or an item.
    pub fn use_object(&mut self, serial: Serial) -> Result<(), Error> {
        self.finish(Action::Use(serial))
    }

    /// Opens a container, after which its [`contents`](crate::World::contents) are known.
    pub fn open(&mut self, container: Serial) -> Result<(), Error> {
        self.finish(Action::Open(container))
    }

    /// Moves `amount` of an item, or all if there are fewer.
    pub fn move_item(&mut self, item: Serial, amount: u16, to: Destination) -> Result<(), Error> {
        self.finish(Action::Move(item, amount, to))
    }

    /// Puts all of an item in the backpack.
    pub fn pick_up(&mut self, item: Serial) -> Result<(), Error> {
        self.move_item(item, ALL, Destination::Backpack)
    }

    /// Puts all of an item on the ground beside the player.
    pub fn put_down(&mut self, item: Serial) -> Result<(), Error> {
        self.move_item(item, ALL, Destination::Nearby)
    }

    /// Wears or wields an item.
    pub fn equip(&mut self, item: Serial) -> Result<(), Error> {
        self.move_item(item, ALL, Destination::Worn)
    }

    /// Points the target cursor at a serial or a point, waiting up to 5 seconds for one to come.
    pub fn target(&mut self, target: impl Into<Target>) -> Result<(), Error> {
        self.finish(Action::Target(target.into()))
    }

    /// Answers a gump: see [`Gump::press`](crate::world::Gump::press).
    pub fn answer(&mut self, answer: Answer) -> Result<(), Error> {
        self.finish(Action::Answer(answer))
    }

    /// Enters or leaves war mode.
    pub fn set_war_mode(&mut self, is_on: bool) -> Result<(), Error> {
        self.finish(Action::WarMode(is_on))
    }

    /// Enters war mode and begins a fight.
    pub fn attack(&mut self, mobile: Serial) -> Result<(), Error> {
        self.finish(Action::Attack(mobile))
    }

    /// Uses a skill, counted from 0.
    pub fn use_skill(&mut self, skill: Skill) -> Result<(), Error> {
        self.finish(Action::UseSkill(skill))
    }

    /// Begins to cast a spell, counted from 1. Most then want a [`target`](Self::target).
    pub fn cast(&mut self, spell: Spell) -> Result<(), Error> {
        self.finish(Action::Cast(spell))
    }

    /// Asks a vendor nearby what it has for sale.
    pub fn ask_to_buy(&mut self, vendor: Serial) -> Result<Shop, Error> {
        self.finish(Action::AskToBuy(vendor))?;
        Ok(self.world().buy_list().cloned().ok_or(Failure::Refused(None))?)
    }

    /// Asks a vendor nearby what it would buy from the player.
    pub fn ask_to_sell(&mut self, vendor: Serial) -> Result<Shop, Error> {
        self.finish(Action::AskToSell(vendor))?;
        Ok(self.world().sell_list().cloned().ok_or(Failure::Refused(None))?)
    }

    /// Buys amounts of wares from the list of [`ask_to_buy`](Self::ask_to_buy), which then closes.
    pub fn buy(&mut self, order: &[(Serial, u16)]) -> Result<(), Error> {
        self.finish(Action::Buy(order.into()))
    }

    /// Sells amounts of wares from the list of [`ask_to_sell`](Self::ask_to_sell), which then closes.
    pub fn sell(&mut self, order: &[(Serial, u16)]) -> Result<(), Error> {
        self.finish(Action::Sell(order.into()))
    }

    /// Puts all of an item in the trade with `partner`, opening one if need be.
    pub fn offer(&mut self, partner: Serial, item: Serial) -> Result<(), Error> {
        self.move_item(item, ALL, Destination::Trade(partner))
    }

    /// Offers money from the account in the open trade with `partner`.
    pub fn offer_money(&mut self, partner: Serial, money: Money) -> Result<(), Error> {
        self.finish(Action::OfferMoney(partner, money))
    }

    /// Agrees to the trade with `partner`. The goods change hands once both have.
    pub fn accept_trade(&mut self, partner: Serial) -> Result<(), Error> {
        self.finish(Action::AcceptTrade(partner))
    }

    /// Calls off the trade with `partner`.
    pub fn cancel_trade(&mut self, partner: Serial) -> Result<(), Error> {
        self.finish(Action::CancelTrade(partner))
    }

    /// Invites a player in view to the party, or to a new one.
    pub fn invite(&mut self, guest: Serial) -> Result<(), Error> {
        self.finish(Action::Invite(guest))
    }

    /// Accepts the last invitation to a party.
    pub fn join_party(&mut self) -> Result<(), Error> {
        self.finish(Action::JoinParty)
    }

    /// Says up to 128 characters to the party.
    pub fn tell_party(&mut self, text: &str) -> Result<(), Error> {
        self.finish(Action::TellParty(text.into()))
    }

    /// Leaves the party.
    pub fn leave_party(&mut self) -> Result<(), Error> {
        self.finish(Action::LeaveParty)
    }
}
