//! The queue of events, commands and double clicks that wait for their listeners.
//!
//! They run after whatever caused them has finished, so each finds the world whole. A listener can
//! add to the queue, so a chain of calls is cut off when it grows too long or too wide.

use std::any::{Any, TypeId, type_name};
use std::collections::VecDeque;
use std::panic::Location;
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::service::ConnectionId;
use runewire_core::wire::Serial;
use rustc_hash::FxHashMap;

use crate::event::Event;

/// The longest chain of calls, each caused by the one before.
const DEEPEST: u8 = 64;
/// Calls up to this deep are the job itself, such as an event for each of a million new items.
const JOB_DEPTH: u8 = 2;
/// How many deeper calls one cause may lead to, and how many more for each call of the job.
const ALLOWANCE: usize = 10_000;
const ALLOWANCE_PER_CALL: usize = 16;
/// A player may be able to set off a runaway at every step.
const REPORT_INTERVAL: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub(super) enum Call {
    /// The next event of the type that has this channel.
    Event(Channel),
    Command {
        player: Serial,
        name: String,
        arguments: String,
    },
    Use {
        player: Serial,
        item: Serial,
    },
}

/// Numbers the event types that have listeners.
#[derive(Clone, Copy, Debug)]
pub(super) struct Channel(pub(super) usize);

/// A listener, as a log names it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Origin {
    name: &'static str,
    registered_at: &'static Location<'static>,
}

impl Origin {
    #[track_caller]
    pub(super) fn of<F>(_listener: &F) -> Self {
        Self { name: type_name::<F>(), registered_at: Location::caller() }
    }
}

#[derive(Debug)]
pub(super) struct Waiting {
    pub(super) call: Call,
    /// The connection to blame if a listener panics.
    pub(super) cause: Option<ConnectionId>,
    depth: u8,
}

#[derive(Default)]
pub(super) struct Calls {
    queue: VecDeque<Waiting>,
    /// A `VecDeque<E>` for each type, so that a step's event needs no box.
    events: FxHashMap<TypeId, (Channel, Box<dyn Any + Send>)>,
    cause: Option<ConnectionId>,
    depth: u8,
    job_calls: usize,
    deeper_calls: usize,
    pub(super) running: Option<Origin>,
    culprit: Option<Origin>,
    next_report: Instant,
}

impl Calls {
    pub(super) fn channel_for<E: Event>(&mut self) -> Channel {
        let next = Channel(self.events.len());
        let entry = self.events.entry(TypeId::of::<E>());
        entry.or_insert_with(|| (next, Box::new(VecDeque::<E>::new()))).0
    }

    /// An event that nobody listens for costs one look-up.
    #[inline]
    pub(super) fn emit<E: Event>(&mut self, event: E) {
        if let Some(&(channel, _)) = self.events.get(&TypeId::of::<E>())
            && self.push(Call::Event(channel))
            && let Some(waiting) = self.waiting::<E>()
        {
            waiting.push_back(event);
        }
    }

    /// False if the chain was cut off here.
    pub(super) fn push(&mut self, call: Call) -> bool {
        if self.depth < JOB_DEPTH {
            self.job_calls += 1;
        } else if self.depth < DEEPEST
            && self.deeper_calls < ALLOWANCE + self.job_calls * ALLOWANCE_PER_CALL
        {
            self.deeper_calls += 1;
        } else {
            self.culprit = self.running;
            return false;
        }
        self.queue.push_back(Waiting { call, cause: self.cause, depth: self.depth + 1 });
        true
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Until the next call of this, whatever is queued counts as caused by the one that it gives.
    pub(super) fn next(&mut self, now: Instant) -> Option<Waiting> {
        let next = self.queue.pop_front();
        self.depth = next.as_ref().map_or(0, |next| next.depth);
        if next.is_none() {
            (self.job_calls, self.deeper_calls, self.running) = (0, 0, None);
            self.report_runaway(now);
        }
        next
    }

    pub(super) fn next_event<E: Event>(&mut self) -> Option<E> {
        self.waiting::<E>()?.pop_front()
    }

    #[inline]
    pub(super) fn blame(&mut self, cause: Option<ConnectionId>) {
        self.cause = cause;
    }

    fn waiting<E: Event>(&mut self) -> Option<&mut VecDeque<E>> {
        self.events.get_mut(&TypeId::of::<E>())?.1.downcast_mut()
    }

    fn report_runaway(&mut self, now: Instant) {
        if let Some(Origin { name, registered_at }) = self.culprit.take()
            && now >= self.next_report
        {
            self.next_report = now + REPORT_INTERVAL;
            tracing::error!(
                listener = name,
                %registered_at,
                "listeners keep setting one another off; the chain of events was cut"
            );
        }
    }
}
