use std::collections::BTreeMap;
use std::fmt;

use runewire_core::connection::Refusal;
use runewire_core::intent::{LoginIntent, WorldIntent};
use runewire_core::packet::{ClientVariant, Opcode};
use runewire_core::wire::Serial;
use runewire_hub::Listeners;

use crate::event::Event;
use crate::hooks::Hooks;
use crate::{Client, Context, Order, Player, Shard, listeners};

/// What a command or an item's behaviour returns. The player is told the text of an error.
pub type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Every listener of a shard. The built-in flows are registered through these same methods.
///
/// A packet goes to the listeners for its opcode, then to those for its intent. Listeners for one
/// thing run by [`Order`], then in the order they were added; the built-in ones are
/// [`Order::Normal`], except that "nothing happens" answers are [`Order::Last`]. Any listener may
/// call [`Context::stop`].
///
/// A listener for the wrong phase, or with the wrong argument, does not compile:
///
/// ```compile_fail
/// # use runewire_shard::{Order, Rules};
/// // There is no player yet when a client logs in.
/// Rules::standard().on_intent::<runewire_core::intent::LogIn>(Order::Normal, |_player, _| {});
/// ```
///
/// ```compile_fail
/// # use runewire_shard::{Order, Rules};
/// Rules::standard().on_login_intent::<runewire_core::intent::Step>(Order::Normal, |_client, _| {});
/// ```
pub struct Rules {
    pub(crate) listeners: Listeners<Shard>,
    pub(crate) hooks: Hooks,
    pub(crate) commands: BTreeMap<String, Command>,
    pub(crate) item_kinds: Vec<String>,
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules").field("commands", &self.commands.keys()).finish_non_exhaustive()
    }
}

/// A speech command's name and help.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    pub(crate) usage: String,
    pub(crate) summary: String,
    pub(crate) is_for_staff: bool,
}

impl Command {
    /// A command for all. The first word of `usage` is its name, as in `"roll [SIDES]"`.
    pub fn new(usage: &str, summary: &str) -> Self {
        Self { usage: usage.into(), summary: summary.into(), is_for_staff: false }
    }

    /// Keeps it for staff. Others are told that there is no such command.
    pub fn for_staff(self) -> Self {
        Self { is_for_staff: true, ..self }
    }
}

impl Rules {
    /// The built-in flows.
    pub fn standard() -> Self {
        let mut rules = Self {
            listeners: Listeners::default(),
            hooks: Hooks::default(),
            commands: BTreeMap::new(),
            item_kinds: Vec::new(),
        };
        listeners::register(&mut rules);
        rules
    }

    /// Listens for a packet, in any phase.
    pub fn on_packet<P: ClientVariant>(
        &mut self,
        order: Order,
        mut listener: impl FnMut(&mut Client<'_>, &P::Borrowed<'_>) + Send + 'static,
    ) {
        self.listeners.on_packet::<P>(order, move |cx, packet| {
            as_client(cx, |client| listener(client, packet))
        });
    }

    /// Listens for the bytes of each frame with this opcode, such as a private one.
    pub fn on_frame(
        &mut self,
        opcode: Opcode,
        order: Order,
        mut listener: impl FnMut(&mut Client<'_>, &[u8]) + Send + 'static,
    ) {
        self.listeners.on_frame(opcode, order, move |cx, frame| {
            as_client(cx, |client| listener(client, frame))
        });
    }

    /// Listens for an intent of the login, when there is no player yet.
    pub fn on_login_intent<I: LoginIntent>(
        &mut self,
        order: Order,
        mut listener: impl FnMut(&mut Client<'_>, &I::Borrowed<'_>) + Send + 'static,
    ) {
        self.listeners.on_intent::<I>(order, move |cx, intent| {
            as_client(cx, |client| listener(client, intent))
        });
    }

    /// Listens for what a player in the world asks.
    pub fn on_intent<I: WorldIntent>(
        &mut self,
        order: Order,
        mut listener: impl FnMut(&mut Player<'_>, &I::Borrowed<'_>) + Send + 'static,
    ) {
        self.listeners.on_intent::<I>(order, move |cx, intent| {
            as_player(cx, |player| listener(player, intent))
        });
    }

    /// Listens for a player's packets that its connection refused.
    pub fn on_refusal(
        &mut self,
        order: Order,
        mut listener: impl FnMut(&mut Player<'_>, &Refusal) + Send + 'static,
    ) {
        self.listeners.on_refusal(order, move |cx, refusal| {
            as_player(cx, |player| listener(player, refusal))
        });
    }

    /// Listens for a [game event](crate::event), which comes once its cause has been handled.
    pub fn on_event<E: Event>(
        &mut self,
        order: Order,
        mut listener: impl FnMut(&mut Context<'_>, &E) + Send + 'static,
    ) {
        let index = self.hooks.events.partition_point(|(other, _)| *other <= order);
        let select = move |cx: &mut Context<'_>, event: &_| {
            E::select(event).into_iter().for_each(|e| listener(cx, e))
        };
        self.hooks.events.insert(index, (order, Box::new(select)));
    }

    /// Adds a speech command, or replaces the one of that name. It is given the rest of the line.
    pub fn on_command(
        &mut self,
        command: Command,
        run: impl FnMut(&mut Player<'_>, &str) -> Outcome + Send + 'static,
    ) {
        let name = command.usage.split_whitespace().next().unwrap_or_default().to_lowercase();
        self.hooks.commands.insert(name.clone(), Box::new(run));
        self.commands.insert(name, command);
    }

    /// Says what a double click does to items whose kind has this [`behaviour`](crate::Kind::behaviour),
    /// which is by default the kind's key. The item is within the player's reach.
    pub fn on_use(
        &mut self,
        behaviour: &str,
        run: impl FnMut(&mut Player<'_>, Serial) -> Outcome + Send + 'static,
    ) {
        self.hooks.behaviours.insert(behaviour.into(), Box::new(run));
    }

    /// Adds item kinds, in the form of an item file. An operator's files still override them.
    pub fn add_item_kinds(&mut self, toml: &str) {
        self.item_kinds.push(toml.into());
    }
}

fn as_client(hub: &mut runewire_hub::Context<'_, Shard>, listener: impl FnOnce(&mut Client<'_>)) {
    let mut cx = Context { shard: &mut hub.game.state, network: hub.network };
    (cx.shard.cause, cx.shard.is_stopped) = (Some(hub.id), false);
    if let Some(mut client) = cx.client(hub.id) {
        listener(&mut client);
    }
    if cx.shard.is_stopped {
        hub.stop();
    }
}

fn as_player(hub: &mut runewire_hub::Context<'_, Shard>, listener: impl FnOnce(&mut Player<'_>)) {
    as_client(hub, |client| {
        if let Some(mut player) = client.as_player() {
            listener(&mut player);
        }
    });
}
