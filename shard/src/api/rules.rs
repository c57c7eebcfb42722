use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use runewire_core::connection::Refusal;
use runewire_core::intent::{LoginIntent, WorldIntent};
use runewire_core::packet::{ClientVariant, Opcode};
use runewire_core::wire::Serial;
use runewire_hub::{Listeners, Order};

use super::areas::Areas;
use super::calls::{Calls, Origin};
use super::hooks::Hooks;
use super::player::Prompts;
use super::values::SharedValues;
use super::{Client, Command, Context, MenuOffer, Player, Shard};
use crate::accounts::Accounts;
use crate::area::Area;
use crate::event::Event;
use crate::kinds::KindTexts;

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
    pub(super) listeners: Listeners<Shard>,
    pub(super) hooks: Hooks,
    pub(super) calls: Calls,
    pub(super) commands: BTreeMap<String, Command>,
    pub(super) menu_offers: Vec<MenuOffer>,
    pub(super) areas: Areas,
    pub(super) shared: SharedValues,
    pub(crate) kinds: KindTexts,
    pub(crate) accounts: Option<Arc<dyn Accounts>>,
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules").field("commands", &self.commands.keys()).finish_non_exhaustive()
    }
}

impl Rules {
    /// No listeners but those that hand answers to their questions.
    pub(crate) fn bare() -> Self {
        let mut rules = Self {
            listeners: Listeners::default(),
            hooks: Hooks::default(),
            calls: Calls::default(),
            commands: BTreeMap::new(),
            menu_offers: Vec::new(),
            areas: Areas::default(),
            shared: SharedValues::default(),
            kinds: KindTexts::default(),
            accounts: None,
        };
        Prompts::register(&mut rules);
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
    ///
    /// A listener may cause more events. A chain of them is cut at 64 links, or when it has fanned
    /// out by 10,000 more than its job explains, and the listener at that point is logged.
    #[track_caller]
    pub fn on_event<E: Event>(
        &mut self,
        order: Order,
        listener: impl FnMut(&mut Context<'_>, &E) + Send + 'static,
    ) {
        let (channel, origin) = (self.calls.channel_for::<E>(), Origin::of(&listener));
        self.hooks.listen(channel, order, origin, Box::new(listener));
    }

    /// Adds a speech command, or replaces the one of that name. It is given the rest of the line.
    #[track_caller]
    pub fn on_command(
        &mut self,
        command: Command,
        run: impl FnMut(&mut Player<'_>, &str) -> Outcome + Send + 'static,
    ) {
        self.hooks.commands.insert(command.name(), (Origin::of(&run), Box::new(run)));
        self.commands.insert(command.name(), command);
    }

    /// Says what a double click does to items whose kind has this [`behaviour`](crate::Kind::behaviour),
    /// which is by default the kind's key. The item is within the player's reach.
    #[track_caller]
    pub fn on_use(
        &mut self,
        behaviour: &str,
        run: impl FnMut(&mut Player<'_>, Serial) -> Outcome + Send + 'static,
    ) {
        self.hooks.behaviours.insert(behaviour.into(), (Origin::of(&run), Box::new(run)));
    }

    /// Adds item kinds, in the form of an item file. An operator's files still override them.
    pub fn add_item_kinds(&mut self, toml: &str) {
        self.kinds.items.push(toml.into());
    }

    /// Adds mobile kinds, in the form of a mobile file. An operator's files still override them.
    pub fn add_mobile_kinds(&mut self, toml: &str) {
        self.kinds.mobiles.push(toml.into());
    }

    /// Adds spawn points, in the form of a spawn file. An operator's files still override them.
    pub fn add_spawn_points(&mut self, toml: &str) {
        self.kinds.spawns.push(toml.into());
    }

    /// Adds an entry to context menus, after the built-in ones.
    pub fn add_menu_offer(&mut self, offer: MenuOffer) {
        self.menu_offers.push(offer);
    }

    /// Names an area from the start. See [`Context::name_area`].
    pub fn name_area(&mut self, name: &str, area: Area) {
        self.areas.add(name, area);
    }

    /// Gives all listeners a value to [share](Context::shared).
    pub fn share<T: Send + 'static>(&mut self, value: T) {
        self.shared.set(value);
    }

    pub(crate) fn behaviours(&self) -> Vec<&str> {
        self.hooks.behaviours.keys().map(String::as_str).collect()
    }
}

fn as_client(hub: &mut runewire_hub::Context<'_, Shard>, listener: impl FnOnce(&mut Client<'_>)) {
    let mut cx = Context { shard: &mut hub.game.state, network: hub.network };
    cx.shard.calls.blame(Some(hub.id));
    cx.shard.is_stopped = false;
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
