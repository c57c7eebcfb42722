//! What is due, and when.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::connection::Phase;
use runewire_core::service::{ConnectionId, Output};

use super::{Cause, Client, Flush, Pause, Table, Urgency};
use crate::Limits;

/// An outbox this full is worth a write of its own.
const ENOUGH_TO_WRITE: usize = 16 * 1024;
/// Timers fire late, so a wait ends this much before its limit.
const MARGIN: Duration = Duration::from_millis(1);
/// Waits end on one of so many ticks in their length, so that one wake-up of the runtime serves
/// many connections.
const TICKS: u32 = 8;

/// The connections whose packets of one urgency are waiting for more.
#[derive(Debug)]
struct Gathering {
    wait: Duration,
    tick: Duration,
    /// In order of time, as no wait ends before an earlier one.
    queue: VecDeque<(Instant, ConnectionId)>,
}

impl Gathering {
    fn new(milliseconds: u16) -> Self {
        let wait = Duration::from_millis(milliseconds.into()).saturating_sub(MARGIN);
        Self { wait, tick: wait / TICKS, queue: VecDeque::new() }
    }

    #[inline]
    fn add(&mut self, now: Instant, client: &mut Client) {
        let latest = now + self.wait;
        if match client.flush {
            Flush::Idle => true,
            Flush::GatheringUntil(due) => due > latest,
            Flush::Queued | Flush::Announced => false,
        } {
            let past_tick = latest.as_micros().checked_rem(self.tick.as_micros() as u64);
            let due = latest - Duration::from_micros(past_tick.unwrap_or(0));
            client.flush = Flush::GatheringUntil(due);
            self.queue.push_back((due, client.id));
        }
    }

    fn next(&mut self, now: Instant, clients: &mut Table) -> Option<ConnectionId> {
        while let Some(&(due, id)) = self.queue.front() {
            // A sooner write may have carried these bytes already.
            let client =
                clients.get_mut(id).filter(|client| client.flush == Flush::GatheringUntil(due));
            if client.is_some() && now < due {
                break;
            }
            self.queue.pop_front();
            if let Some(client) = client {
                client.flush = Flush::Announced;
                return Some(id);
            }
        }
        None
    }

    fn next_due(&self) -> Option<Instant> {
        self.queue.front().map(|(due, _)| *due)
    }
}

#[derive(Debug)]
pub(crate) struct Schedule {
    urgent: VecDeque<Output>,
    near: Gathering,
    far: Gathering,
    resumes: BinaryHeap<Reverse<(Instant, ConnectionId)>>,
    /// Connections whose end the game has yet to hear of.
    pub(crate) departed: VecDeque<ConnectionId>,
}

impl Schedule {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self {
            urgent: VecDeque::new(),
            near: Gathering::new(limits.near_gather_ms),
            far: Gathering::new(limits.far_gather_ms.max(limits.near_gather_ms)),
            resumes: BinaryHeap::new(),
            departed: VecDeque::new(),
        }
    }

    pub(crate) fn flush_now(&mut self, client: &mut Client) {
        if matches!(client.flush, Flush::Idle | Flush::GatheringUntil(_)) {
            client.flush = Flush::Queued;
            self.urgent.push_back(Output::Ready(client.id));
        }
    }

    #[inline]
    pub(crate) fn flush_if_full(&mut self, client: &mut Client) {
        if client.outbox.len() > ENOUGH_TO_WRITE {
            self.flush_now(client);
        }
    }

    /// Sees to it that a packet which is about to be queued leaves soon enough.
    #[inline]
    pub(crate) fn flush_for(
        &mut self,
        cause: Cause,
        urgency: Urgency,
        now: Instant,
        client: &mut Client,
    ) {
        let may_wait = match cause {
            Cause::Client(actor) => actor != client.id,
            // A login never waits.
            Cause::Game if client.connection.phase() != Phase::World => false,
            Cause::Game if urgency == Urgency::Far => true,
            // A lone timer is on time, and those that follow it closely share a write.
            Cause::Game => {
                now < std::mem::replace(&mut client.busy_until, now + self.near.wait * 2)
            }
            Cause::Outside => false,
        };
        match urgency {
            _ if !may_wait => self.flush_now(client),
            Urgency::Near => self.near.add(now, client),
            Urgency::Far => self.far.add(now, client),
        }
    }

    pub(crate) fn announce(&mut self, output: Output) {
        self.urgent.push_back(output);
    }

    pub(crate) fn resume_at(&mut self, time: Instant, client: &mut Client) {
        client.pause = Pause::Scheduled;
        self.resumes.push(Reverse((time, client.id)));
    }

    pub(crate) fn next_urgent(&mut self, clients: &mut Table) -> Option<Output> {
        std::iter::from_fn(|| self.urgent.pop_front()).find(|output| {
            let (Output::Ready(id) | Output::Abort(id)) = *output else { return true };
            let Some(client) = clients.get_mut(id) else { return false };
            client.flush = Flush::Announced;
            true
        })
    }

    pub(crate) fn next_gathered(
        &mut self,
        now: Instant,
        clients: &mut Table,
    ) -> Option<ConnectionId> {
        self.near.next(now, clients).or_else(|| self.far.next(now, clients))
    }

    pub(crate) fn next_resume(&mut self, now: Instant) -> Option<ConnectionId> {
        let Reverse((_, id)) = *self.resumes.peek().filter(|Reverse((due, _))| *due <= now)?;
        self.resumes.pop();
        Some(id)
    }

    pub(crate) fn has_work(&self, now: Instant) -> bool {
        let can_resume = self.resumes.peek().is_some_and(|Reverse((due, _))| *due <= now);
        can_resume || !self.urgent.is_empty() || !self.departed.is_empty()
    }

    pub(crate) fn next_due(&self) -> Option<Instant> {
        let resume = self.resumes.peek().map(|Reverse((due, _))| *due);
        [self.near.next_due(), self.far.next_due(), resume].into_iter().flatten().min()
    }
}
