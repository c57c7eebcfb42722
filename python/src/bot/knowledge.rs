//! What a bot knows, as of the last call that waited.

use pyo3::prelude::*;
use runewire_client::World;
use runewire_core::packet::status::Skill;
use runewire_core::wire::Layer;

use super::Bot;
use crate::arguments::Thing;
use crate::snapshot::Snapshot;

type Known = PyResult<Py<PyAny>>;

#[pymethods]
impl Bot {
    /// The bot's own character.
    #[getter]
    fn player(&self, py: Python<'_>) -> Known {
        self.know(py, |world| world.player().clone())
    }

    /// Where it stands. Without the game's files, `z` is the last that the server stated.
    #[getter]
    fn position(&self, py: Python<'_>) -> Known {
        self.know(py, |world| world.position())
    }

    /// The map that it is on.
    #[getter]
    fn facet(&self, py: Python<'_>) -> Known {
        self.know(py, |world| world.facet())
    }

    /// The numbers of its status window. Health is on the `player`.
    #[getter]
    fn stats(&self, py: Python<'_>) -> Known {
        self.know(py, |world| *world.stats())
    }

    /// The serial of whomever it is fighting.
    #[getter]
    fn opponent(&self, py: Python<'_>) -> Known {
        self.know(py, |world| world.opponent())
    }

    /// The item that it has lifted and not yet put down.
    #[getter]
    fn held(&self, py: Python<'_>) -> Known {
        self.know(py, |world| world.held().cloned())
    }

    /// The server's request to point at something, until it is answered or taken back.
    #[getter]
    fn cursor(&self, py: Python<'_>) -> Known {
        self.know(py, |world| world.cursor())
    }

    /// What a vendor has for sale, while that list is open.
    #[getter]
    fn buy_list(&self, py: Python<'_>) -> Known {
        self.know(py, |world| world.buy_list().cloned())
    }

    /// What a vendor would buy, while that list is open.
    #[getter]
    fn sell_list(&self, py: Python<'_>) -> Known {
        self.know(py, |world| world.sell_list().cloned())
    }

    /// Its party, which has no members if there is none.
    #[getter]
    fn party(&self, py: Python<'_>) -> Known {
        self.know(py, |world| world.party().clone())
    }

    /// Its skills.
    fn skills(&self, py: Python<'_>) -> Known {
        self.know(py, |world| world.skills().to_vec())
    }

    /// One of them, counted from 0.
    fn skill(&self, py: Python<'_>, id: u16) -> Known {
        self.know(py, |world| world.skill(Skill(id)).copied())
    }

    /// The mobiles in view, without the player.
    fn mobiles(&self, py: Python<'_>) -> Known {
        self.know(py, |world| Vec::from_iter(world.mobiles().cloned()))
    }

    /// A mobile as it is now, if it is in view.
    fn mobile(&self, py: Python<'_>, mobile: Thing) -> Known {
        self.know(py, |world| world.mobile(mobile.0).cloned())
    }

    /// Every item that is known, wherever it is.
    fn items(&self, py: Python<'_>) -> Known {
        self.know(py, |world| Vec::from_iter(world.items().cloned()))
    }

    /// An item as it is now, if it is known.
    fn item(&self, py: Python<'_>, item: Thing) -> Known {
        self.know(py, |world| world.item(item.0).cloned())
    }

    /// The items that lie on the ground.
    fn ground(&self, py: Python<'_>) -> Known {
        self.know(py, |world| Vec::from_iter(world.ground().cloned()))
    }

    /// What is in the backpack, and in the opened containers inside it.
    fn backpack(&self, py: Python<'_>) -> Known {
        self.know(py, |world| Vec::from_iter(world.carried().cloned()))
    }

    /// What is directly inside a container that has been opened, or on a mobile.
    fn contents(&self, py: Python<'_>, parent: Thing) -> Known {
        self.know(py, |world| Vec::from_iter(world.contents(parent.0).cloned()))
    }

    /// What a mobile wears on a layer.
    fn worn(&self, py: Python<'_>, mobile: Thing, layer: u8) -> Known {
        self.know(py, |world| world.worn(mobile.0, Layer(layer)).cloned())
    }

    /// The tile of a mobile or an item, or of whatever holds the item.
    fn locate(&self, py: Python<'_>, thing: Thing) -> Known {
        self.know(py, |world| world.locate(thing.0))
    }

    /// The last 100 messages, oldest first.
    fn journal(&self, py: Python<'_>) -> Known {
        self.know(py, |world| Vec::from_iter(world.journal().cloned()))
    }

    /// The open gumps, oldest first.
    fn gumps(&self, py: Python<'_>) -> Known {
        self.know(py, |world| world.gumps().to_vec())
    }

    /// The open trades, oldest first.
    fn trades(&self, py: Python<'_>) -> Known {
        self.know(py, |world| world.trades().to_vec())
    }

    /// The open trade with this player.
    fn trade_with(&self, py: Python<'_>, partner: Thing) -> Known {
        self.know(py, |world| world.trade_with(partner.0).cloned())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.look(py, |bot| {
            let (name, at) = (bot.world().player().name(), bot.world().position());
            format!("<Bot {name:?} at ({}, {}, {})>", at.x, at.y, at.z)
        })
    }
}

impl Bot {
    /// The copy is made first, so that no Python code runs while the bot is borrowed.
    pub(super) fn know<T: Snapshot + Send>(
        &self,
        py: Python<'_>,
        copy: impl FnOnce(&World) -> T + Send,
    ) -> Known {
        self.look(py, |bot| copy(bot.world()))?.snapshot(py).map(Bound::unbind)
    }
}
