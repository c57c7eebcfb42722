use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::fs::File;
use std::sync::Arc;
use std::task::Waker;
use std::time::SystemTime;

use runewire_core::Instant;
use runewire_core::service::ConnectionId;
use runewire_hub::{Game, Network};

use crate::address::Addresses;
use crate::gate::LoginChecks;
use crate::hooks::{Call, Hooks, guarded};
use crate::kinds::Kinds;
use crate::listeners::Conference;
use crate::player::Onlookers;
use crate::sessions::Sessions;
use crate::store::Saver;
use crate::terrain::Terrain;
use crate::worker::{Completion, Mailbox};
use crate::{Builder, Command, Config, Context, SaveStatus, World};

/// The game. A [`Builder`] puts one in a [`Hub`](runewire_hub::Hub), which a runtime then runs.
pub struct Shard {
    pub(crate) state: State,
    /// Apart from the state, so that a listener can be called with all of it.
    pub(crate) hooks: Hooks,
}

pub(crate) struct State {
    pub(crate) config: Config,
    pub(crate) world: World,
    pub(crate) kinds: Kinds,
    pub(crate) terrain: Box<dyn Terrain>,
    pub(crate) sessions: Sessions,
    pub(crate) onlookers: Onlookers,
    pub(crate) conference: Conference,
    pub(crate) commands: BTreeMap<String, Command>,
    pub(crate) addresses: Addresses,
    /// The date at [`Instant::START`].
    pub(crate) started: SystemTime,

    pub(crate) calls: VecDeque<(Option<ConnectionId>, Call)>,
    /// By when they are due, then by when they were set.
    pub(crate) timers: BTreeMap<Instant, VecDeque<Completion>>,
    /// The connection to blame if a listener panics.
    pub(crate) cause: Option<ConnectionId>,
    pub(crate) is_stopped: bool,

    pub(crate) mailbox: Mailbox,
    pub(crate) gate: LoginChecks,
    pub(crate) saver: Saver,
    /// Last, so that it is released after the workers have closed their databases.
    pub(crate) _lock: Option<File>,
}

impl fmt::Debug for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shard").field("name", &self.state.config.shard.name).finish_non_exhaustive()
    }
}

impl Shard {
    /// Starts building a shard, with the standard rules on open ground.
    pub fn builder(config: Config) -> Builder {
        Builder::new(config)
    }

    /// Every character and item.
    pub fn world(&self) -> &World {
        &self.state.world
    }

    /// How saving is going. After a shutdown, any lag means that changes were lost.
    pub fn save_status(&self) -> Arc<SaveStatus> {
        self.state.saver.status().clone()
    }

    /// Acts on the world from outside any listener, with the [`parts`](runewire_hub::Hub::parts) of its hub.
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
}

impl State {
    fn due_timer(&mut self, now: Instant) -> Option<Completion> {
        let mut first = self.timers.first_entry().filter(|first| *first.key() <= now)?;
        let timer = first.get_mut().pop_front();
        if first.get().is_empty() {
            first.remove();
        }
        timer
    }
}

impl Game for Shard {
    fn after_packet(&mut self, network: &mut Network) {
        self.act(network, |cx| cx.shard.cause = None);
    }

    fn closed(&mut self, network: &mut Network, id: ConnectionId) {
        self.act(network, |cx| {
            cx.shard.cause = Some(id);
            cx.leave_world(id);
            cx.shard.sessions.remove(id);
            cx.shard.cause = None;
        });
    }

    fn poll(&mut self, network: &mut Network, waker: &Waker) -> Option<Instant> {
        let now = network.now();
        // One timer a turn, so that those which set themselves again cannot starve the sockets.
        if let Some(timer) = self.state.due_timer(now) {
            self.act(network, |cx| guarded(cx, None, timer));
        }
        loop {
            let state = &mut self.state;
            let save_due = state.saver.poll(now, &mut state.world);
            let bans_due = (!state.sessions.is_empty()).then(|| state.gate.poll(now)).flatten();
            match state.mailbox.take(waker) {
                Some(completion) => self.act(network, |cx| guarded(cx, None, completion)),
                None => {
                    return [save_due, bans_due, state.timers.keys().next().copied()]
                        .into_iter()
                        .flatten()
                        .min();
                }
            }
        }
    }

    fn shut_down(&mut self, _: &mut Network) {
        self.state.timers.clear();
        self.state.saver.close();
    }

    fn is_finished(&self) -> bool {
        self.state.saver.is_closed()
    }
}
