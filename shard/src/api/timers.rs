//! Work for later. Timers are not saved.

use std::collections::BTreeMap;
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::wire::Serial;
use rustc_hash::{FxHashMap, FxHashSet};

use super::threads::Completion;
use super::{Context, guarded};
use crate::world::Owner;

const SHORTEST_PERIOD: Duration = Duration::from_millis(1);

/// Names a timer, so that it can be [cancelled](Context::cancel). Dropping this leaves it running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timer(u64);

enum Action {
    Once(Completion),
    Every(Duration, Box<dyn FnMut(&mut Context<'_>) + Send>),
}

#[derive(Default)]
pub(super) struct Timers {
    /// By when they are due, then by when they were set. One that is running is not here.
    queue: BTreeMap<(Instant, Timer), Action>,
    live: FxHashMap<Timer, (Instant, Owner)>,
    by_owner: FxHashMap<Serial, FxHashSet<Timer>>,
    newest: Timer,
}

impl Timers {
    #[inline]
    fn next_due(&self) -> Option<Instant> {
        self.queue.first_key_value().map(|((due, _), _)| *due)
    }

    fn end(&mut self, timer: Timer) -> bool {
        let Some((due, owner)) = self.live.remove(&timer) else { return false };
        self.queue.remove(&(due, timer));
        if let Owner::Object(owner) = owner
            && let Some(owned) = self.by_owner.get_mut(&owner)
        {
            owned.remove(&timer);
            if owned.is_empty() {
                self.by_owner.remove(&owner);
            }
        }
        true
    }

    pub(super) fn end_those_of(&mut self, owner: Serial) {
        for timer in self.by_owner.remove(&owner).into_iter().flatten() {
            self.end(timer);
        }
    }

    pub(super) fn clear(&mut self) {
        *self = Self { newest: self.newest, ..Self::default() };
    }
}

impl Context<'_> {
    /// Runs `action` after a delay. Timers are not saved.
    pub fn after(
        &mut self,
        delay: Duration,
        action: impl FnOnce(&mut Context<'_>) + Send + 'static,
    ) {
        self.after_for(Owner::World, delay, action);
    }

    /// The same, unless the timer is cancelled or its owner goes first: an item or a creature by
    /// being removed, or a player by leaving the world.
    pub fn after_for(
        &mut self,
        owner: impl Into<Owner>,
        delay: Duration,
        action: impl FnOnce(&mut Context<'_>) + Send + 'static,
    ) -> Timer {
        self.start_timer(owner.into(), delay, Action::Once(Box::new(action)))
    }

    /// Runs `action` after each period, until it calls [`stop`](Self::stop) or panics, or is
    /// cancelled. Periods that a busy server misses are skipped.
    pub fn every(
        &mut self,
        period: Duration,
        action: impl FnMut(&mut Context<'_>) + Send + 'static,
    ) -> Timer {
        self.every_for(Owner::World, period, action)
    }

    /// The same, for only as long as its owner is there. See [`after_for`](Self::after_for).
    pub fn every_for(
        &mut self,
        owner: impl Into<Owner>,
        period: Duration,
        action: impl FnMut(&mut Context<'_>) + Send + 'static,
    ) -> Timer {
        let period = period.max(SHORTEST_PERIOD);
        self.start_timer(owner.into(), period, Action::Every(period, Box::new(action)))
    }

    /// Ends a timer. It is false if that had ended already.
    pub fn cancel(&mut self, timer: Timer) -> bool {
        self.shard.timers.end(timer)
    }

    /// Whether a timer will still run.
    pub fn is_pending(&self, timer: Timer) -> bool {
        self.shard.timers.live.contains_key(&timer)
    }

    fn start_timer(&mut self, owner: Owner, delay: Duration, action: Action) -> Timer {
        let (due, exists) = (self.now() + delay, self.world().exists(owner));
        let timers = &mut self.shard.timers;
        timers.newest.0 += 1;
        let timer = timers.newest;
        if exists {
            timers.queue.insert((due, timer), action);
            timers.live.insert(timer, (due, owner));
            if let Owner::Object(owner) = owner {
                timers.by_owner.entry(owner).or_default().insert(timer);
            }
        }
        timer
    }

    #[inline]
    pub(crate) fn next_timer_due(&self) -> Option<Instant> {
        self.shard.timers.next_due()
    }

    /// Runs the timer that has been due the longest.
    pub(crate) fn run_next_timer(&mut self) {
        let Some(((due, timer), action)) = self.shard.timers.queue.pop_first() else { return };
        let (period, mut action) = match action {
            Action::Every(period, action) => (period, action),
            Action::Once(action) => {
                self.cancel(timer);
                return guarded(self, None, action);
            }
        };
        let mut goes_on = false;
        guarded(self, None, |cx| {
            cx.shard.is_stopped = false;
            action(cx);
            goes_on = !cx.shard.is_stopped;
        });
        let now = self.now();
        let timers = &mut self.shard.timers;
        match timers.live.get_mut(&timer).filter(|_| goes_on) {
            Some((next, _)) => {
                *next = if due + period > now { due + period } else { now + period };
                timers.queue.insert((*next, timer), Action::Every(period, action));
            }
            None => drop(timers.end(timer)),
        }
    }
}
