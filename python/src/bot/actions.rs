//! A method for each action. Each returns once the server has answered, or raises `ActionFailed`.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use runewire_client::world::Money;
use runewire_client::{Action, Destination, Error, Failure, Target};
use runewire_core::packet::action::Spell;
use runewire_core::packet::speech::SpeechKind;
use runewire_core::packet::status::Skill;
use runewire_core::wire::{Direction, Graphic, Point};

use super::Bot;
use crate::arguments::{Order, Seconds, Thing, ThingOrTile, Tile};
use crate::errors;
use crate::gump::Gump;
use crate::snapshot::Snapshot;

type Done = PyResult<()>;

#[derive(FromPyObject)]
enum Button {
    #[pyo3(annotation = "int")]
    Number(u32),
    #[pyo3(annotation = "str")]
    Beside(String),
}

#[pymethods]
impl Bot {
    /// Waits until the server has answered all that was sent before.
    fn sync(&self, py: Python<'_>) -> Done {
        self.perform(py, Action::Sync)
    }

    /// Goes one tile, turning first if need be.
    fn step(&self, py: Python<'_>, direction: u8) -> Done {
        self.perform(py, Action::Step(Direction(direction)))
    }

    /// Goes to a tile, round obstacles and through doors.
    #[pyo3(signature = (x, y, *, timeout=Seconds::ENDLESS))]
    fn walk_to(&self, py: Python<'_>, x: u16, y: u16, timeout: Seconds) -> Done {
        self.call(py, |bot| bot.perform(Action::WalkTo(x, y), timeout.0))
    }

    /// Goes to within `range` tiles of a tile.
    #[pyo3(signature = (tile, range=1, *, timeout=Seconds::ENDLESS))]
    fn walk_near(&self, py: Python<'_>, tile: Tile, range: u16, timeout: Seconds) -> Done {
        let at = self.point(py, tile)?;
        self.call(py, |bot| bot.perform(Action::WalkNear(at, range), timeout.0))
    }

    /// Goes to within `range` tiles of a mobile or an item, following it if it moves.
    #[pyo3(signature = (thing, range=1, *, timeout=Seconds::ENDLESS))]
    fn approach(&self, py: Python<'_>, thing: Thing, range: u16, timeout: Seconds) -> Done {
        self.call(py, |bot| bot.perform(Action::Approach(thing.0, range), timeout.0))
    }

    /// Whether to run, as it does at first, or to walk at half the speed.
    fn set_running(&self, py: Python<'_>, is_on: bool) -> Done {
        self.call(py, |bot| {
            bot.session_mut().set_running(is_on);
            Ok(())
        })
    }

    /// Says up to 128 characters, with their keywords if the game's files are at hand.
    fn say(&self, py: Python<'_>, text: String) -> Done {
        self.perform(py, Action::Speak(SpeechKind::SAY, text))
    }

    /// Speaks to those who stand close.
    fn whisper(&self, py: Python<'_>, text: String) -> Done {
        self.perform(py, Action::Speak(SpeechKind::WHISPER, text))
    }

    /// Speaks to those further off too.
    fn yell(&self, py: Python<'_>, text: String) -> Done {
        self.perform(py, Action::Speak(SpeechKind::YELL, text))
    }

    /// Describes what the character does.
    fn emote(&self, py: Python<'_>, text: String) -> Done {
        self.perform(py, Action::Speak(SpeechKind::EMOTE, text))
    }

    /// Double-clicks a mobile or an item.
    #[pyo3(name = "use")]
    fn use_object(&self, py: Python<'_>, thing: Thing) -> Done {
        self.perform(py, Action::Use(thing.0))
    }

    /// Opens a container, and returns what is in it.
    fn open(&self, py: Python<'_>, container: Thing) -> PyResult<Py<PyAny>> {
        self.perform(py, Action::Open(container.0))?;
        self.know(py, |world| Vec::from_iter(world.contents(container.0).cloned()))
    }

    /// Moves an item, or `amount` of it, to a container, a pile, a mobile or a tile.
    #[pyo3(signature = (item, to, amount=None))]
    fn move_item(&self, py: Python<'_>, item: Thing, to: ThingOrTile, amount: Option<u16>) -> Done {
        let to = match to {
            ThingOrTile::Thing(serial) => Destination::Onto(serial),
            ThingOrTile::Tile(tile) => Destination::Ground(self.point(py, tile)?),
        };
        self.perform(py, moving(item, amount, to))
    }

    /// Puts an item, or `amount` of it, in the backpack.
    #[pyo3(signature = (item, amount=None))]
    fn pick_up(&self, py: Python<'_>, item: Thing, amount: Option<u16>) -> Done {
        self.perform(py, moving(item, amount, Destination::Backpack))
    }

    /// Puts an item, or `amount` of it, on the ground beside the player.
    #[pyo3(signature = (item, amount=None))]
    fn put_down(&self, py: Python<'_>, item: Thing, amount: Option<u16>) -> Done {
        self.perform(py, moving(item, amount, Destination::Nearby))
    }

    /// Wears or wields an item.
    fn equip(&self, py: Python<'_>, item: Thing) -> Done {
        self.perform(py, moving(item, None, Destination::Worn))
    }

    /// Points the target cursor at a thing or a tile, waiting up to 5 seconds for one to come.
    /// With a tile, `graphic` names a fixed part of the map there, such as a tree.
    #[pyo3(signature = (what, graphic=None))]
    fn target(&self, py: Python<'_>, what: ThingOrTile, graphic: Option<u16>) -> Done {
        let target = match (what, graphic) {
            (ThingOrTile::Thing(serial), _) => Target::Object(serial),
            (ThingOrTile::Tile(it), None) => Target::Land(self.point(py, it)?),
            (ThingOrTile::Tile(it), Some(art)) => Target::Static(self.point(py, it)?, Graphic(art)),
        };
        self.perform(py, Action::Target(target))
    }

    /// Puts the target cursor away.
    fn cancel_target(&self, py: Python<'_>) -> Done {
        self.perform(py, Action::Target(Target::Cancel))
    }

    /// Presses a gump's button, given by its number or by the text beside it. Button 0 closes it.
    /// Fields and switches that are not given are sent as the gump had them.
    #[pyo3(signature = (gump, button, *, fields=None, switches=None))]
    fn answer(
        &self,
        py: Python<'_>,
        gump: &Gump,
        button: Button,
        fields: Option<BTreeMap<u16, String>>,
        switches: Option<BTreeMap<u32, bool>>,
    ) -> Done {
        let button = match button {
            Button::Number(number) => Some(number),
            Button::Beside(label) => gump.0.button_beside(&label),
        };
        let lacking = || Error::from(Failure::Invalid("the gump has no button beside that text"));
        let answer = gump.0.press(button.ok_or_else(|| errors::of_bot(lacking()))?);
        let answer = fields.into_iter().flatten().fold(answer, |it, (id, text)| it.field(id, text));
        let answer = switches.into_iter().flatten().fold(answer, |it, (id, on)| it.switch(id, on));
        self.perform(py, Action::Answer(answer))
    }

    /// Enters or leaves war mode.
    fn set_war_mode(&self, py: Python<'_>, is_on: bool) -> Done {
        self.perform(py, Action::WarMode(is_on))
    }

    /// Enters war mode and begins a fight.
    fn attack(&self, py: Python<'_>, mobile: Thing) -> Done {
        self.perform(py, Action::Attack(mobile.0))
    }

    /// Uses a skill, counted from 0.
    fn use_skill(&self, py: Python<'_>, skill: u16) -> Done {
        self.perform(py, Action::UseSkill(Skill(skill)))
    }

    /// Begins to cast a spell, counted from 1. Most then want a `target`.
    fn cast(&self, py: Python<'_>, spell: u16) -> Done {
        self.perform(py, Action::Cast(Spell(spell)))
    }

    /// Asks a vendor nearby what it has for sale.
    fn ask_to_buy<'py>(&self, py: Python<'py>, vendor: Thing) -> PyResult<Bound<'py, PyAny>> {
        self.call(py, |bot| bot.ask_to_buy(vendor.0))?.snapshot(py)
    }

    /// Asks a vendor nearby what it would buy.
    fn ask_to_sell<'py>(&self, py: Python<'py>, vendor: Thing) -> PyResult<Bound<'py, PyAny>> {
        self.call(py, |bot| bot.ask_to_sell(vendor.0))?.snapshot(py)
    }

    /// Buys `{ware: amount}` from the list of `ask_to_buy`, which then closes.
    fn buy(&self, py: Python<'_>, order: Order) -> Done {
        self.perform(py, Action::Buy(order.0))
    }

    /// Sells `{ware: amount}` from the list of `ask_to_sell`, which then closes.
    fn sell(&self, py: Python<'_>, order: Order) -> Done {
        self.perform(py, Action::Sell(order.0))
    }

    /// Puts an item, or `amount` of it, in the trade with `partner`, opening one if need be.
    #[pyo3(signature = (partner, item, amount=None))]
    fn offer(&self, py: Python<'_>, partner: Thing, item: Thing, amount: Option<u16>) -> Done {
        self.perform(py, moving(item, amount, Destination::Trade(partner.0)))
    }

    /// Offers money from the account in the open trade with `partner`.
    #[pyo3(signature = (partner, gold, platinum=0))]
    fn offer_money(&self, py: Python<'_>, partner: Thing, gold: u32, platinum: u32) -> Done {
        self.perform(py, Action::OfferMoney(partner.0, Money { gold, platinum }))
    }

    /// Agrees to the trade with `partner`. The goods change hands once both have.
    fn accept_trade(&self, py: Python<'_>, partner: Thing) -> Done {
        self.perform(py, Action::AcceptTrade(partner.0))
    }

    /// Calls off the trade with `partner`.
    fn cancel_trade(&self, py: Python<'_>, partner: Thing) -> Done {
        self.perform(py, Action::CancelTrade(partner.0))
    }

    /// Invites a player in view to the party, or to a new one.
    fn invite(&self, py: Python<'_>, guest: Thing) -> Done {
        self.perform(py, Action::Invite(guest.0))
    }

    /// Accepts the last invitation to a party.
    fn join_party(&self, py: Python<'_>) -> Done {
        self.perform(py, Action::JoinParty)
    }

    /// Says up to 128 characters to the party.
    fn tell_party(&self, py: Python<'_>, text: String) -> Done {
        self.perform(py, Action::TellParty(text))
    }

    /// Leaves the party.
    fn leave_party(&self, py: Python<'_>) -> Done {
        self.perform(py, Action::LeaveParty)
    }
}

impl Bot {
    fn perform(&self, py: Python<'_>, action: Action) -> Done {
        self.call(py, |bot| bot.perform(action, Seconds::ENDLESS.0))
    }

    fn point(&self, py: Python<'_>, tile: Tile) -> PyResult<Point> {
        self.look(py, |bot| tile.or_level_with(bot.world().position()))
    }
}

fn moving(item: Thing, amount: Option<u16>, to: Destination) -> Action {
    Action::Move(item.0, amount.unwrap_or(u16::MAX), to)
}
