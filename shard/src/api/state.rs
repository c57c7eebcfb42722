//! What a running shard is made of.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::sync::Arc;
use std::time::SystemTime;

use runewire_core::service::ConnectionId;
use runewire_hub::{Hub, Network};

use super::areas::Areas;
use super::calls::Calls;
use super::hooks::Hooks;
use super::saving::SaveWaiter;
use super::sessions::Sessions;
use super::threads::{Completion, Threads};
use super::timers::Timers;
use super::values::SharedValues;
use super::wandering::Wandering;
use super::{Command, Context, Handle, LoginChecks, MenuOffer, Random, Rules};
use crate::address::Redirects;
use crate::config::Config;
use crate::health::Health;
use crate::kinds::Kinds;
use crate::store::{SaveStatus, Saver};
use crate::terrain::Terrain;
use crate::view::View;
use crate::worker::{Mailbox, Threading};
use crate::world::World;

/// The game. A [`Builder`](crate::Builder) puts one in a [`Hub`], which a runtime then runs.
pub struct Shard {
    pub(crate) state: State,
    /// Apart from the state, so that a listener can be called with all of it.
    hooks: Hooks,
}

/// What a shard is given at its start.
pub(crate) struct Parts {
    pub(crate) config: Config,
    pub(crate) world: World,
    pub(crate) kinds: Kinds,
    pub(crate) terrain: Box<dyn Terrain>,
    pub(crate) redirects: Redirects,
    pub(crate) health: Arc<Health>,
    pub(crate) logins: LoginChecks,
    pub(crate) saver: Saver<SaveWaiter>,
    pub(crate) mailbox: Mailbox<Completion>,
    pub(crate) threading: Threading,
    pub(crate) started: SystemTime,
    pub(crate) seed: u64,
    pub(crate) lock: Option<File>,
}

pub(crate) struct State {
    pub(super) config: Config,
    /// Private, so that no change can go unpublished.
    pub(super) world: World,
    pub(super) view: View,
    pub(super) kinds: Kinds,
    pub(super) terrain: Box<dyn Terrain>,
    pub(super) areas: Areas,
    pub(super) commands: BTreeMap<String, Command>,
    pub(super) menu_offers: Vec<MenuOffer>,
    pub(super) shared: SharedValues,
    pub(super) wandering: Wandering,
    pub(super) random: Random,
    /// The date at [`Instant::START`](runewire_core::Instant::START).
    pub(super) started: SystemTime,

    pub(super) calls: Calls,
    pub(super) timers: Timers,
    pub(super) threads: Threads,
    pub(super) is_stopped: bool,

    pub(crate) sessions: Sessions,
    pub(crate) redirects: Redirects,
    pub(crate) health: Arc<Health>,
    pub(crate) logins: LoginChecks,
    pub(super) saver: Saver<SaveWaiter>,
    /// Last, so that it is released after the workers have closed their databases.
    _lock: Option<File>,
}

impl fmt::Debug for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shard").field("name", &self.state.config.shard.name).finish_non_exhaustive()
    }
}

impl Shard {
    pub(crate) fn in_hub(rules: Rules, parts: Parts) -> Hub<Self> {
        let limits = parts.config.connections.clone();
        let state = State {
            wandering: Wandering::of(&parts.world),
            config: parts.config,
            world: parts.world,
            view: View::default(),
            kinds: parts.kinds,
            terrain: parts.terrain,
            areas: rules.areas,
            commands: rules.commands,
            menu_offers: rules.menu_offers,
            shared: rules.shared,
            random: Random::new(parts.seed),
            started: parts.started,
            calls: rules.calls,
            timers: Timers::default(),
            threads: Threads::new(parts.mailbox, parts.threading),
            is_stopped: false,
            sessions: Sessions::default(),
            redirects: parts.redirects,
            health: parts.health,
            logins: parts.logins,
            saver: parts.saver,
            _lock: parts.lock,
        };
        Hub::new(Self { state, hooks: rules.hooks }, rules.listeners, limits)
    }

    /// Every mobile, item and saved value.
    pub fn world(&self) -> &World {
        &self.state.world
    }

    /// How saving is going. After a shutdown, any lag means that changes were lost.
    pub fn save_status(&self) -> Arc<SaveStatus> {
        self.state.saver.status().clone()
    }

    /// Whether it is fit to take logins, and whether it can go on.
    pub fn health(&self) -> Arc<Health> {
        self.state.health.clone()
    }

    /// A way for other threads to act on the shard once a runtime has it.
    pub fn handle(&self) -> Handle {
        self.state.threads.handle()
    }

    /// Acts on the world from outside any listener, with the [`parts`](Hub::parts) of its hub.
    pub fn act<R>(
        &mut self,
        network: &mut Network,
        action: impl FnOnce(&mut Context<'_>) -> R,
    ) -> R {
        let mut cx = Context { shard: &mut self.state, network };
        let result = action(&mut cx);
        self.hooks.settle(&mut cx);
        result
    }

    /// Runs what the listeners for a packet have left in the queue.
    #[inline]
    pub(crate) fn finish_packet(&mut self, network: &mut Network) {
        self.act(network, |cx| cx.shard.calls.blame(None));
    }

    pub(crate) fn forget(&mut self, network: &mut Network, id: ConnectionId) {
        self.act(network, |cx| {
            cx.shard.calls.blame(Some(id));
            cx.leave_world(id);
            cx.leave_seat(id);
            cx.shard.sessions.remove(id);
            cx.shard.calls.blame(None);
        });
    }
}
