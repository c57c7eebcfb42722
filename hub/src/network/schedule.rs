//! What is due, and when.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::connection::Phase;
use runewire_core::service::{ConnectionId, Output};

use super::{Client, Flush, Pause, Table};

/// How long what others do may wait, so that one write carries many packets. It stays under the
/// promised 25 ms, since timers fire late.
const GATHER: Duration = Duration::from_millis(24);

/// Waits end on a multiple of this, so that one wake-up of the runtime serves many connections.
const TICK: Duration = Duration::from_millis(3);

fn end_of_gathering(now: Instant) -> Instant {
    let latest = now + GATHER;
    let past_tick = latest.as_micros() % TICK.as_micros() as u64;
    latest - Duration::from_micros(past_tick)
}

#[derive(Debug, Default)]
pub(crate) struct Schedule {
    urgent: VecDeque<Output>,
    /// In order of time, as no wait ends before an earlier one.
    gathering: VecDeque<(Instant, ConnectionId)>,
    resumes: BinaryHeap<Reverse<(Instant, ConnectionId)>>,
    /// Connections whose end the game has yet to hear of.
    pub(crate) departed: VecDeque<ConnectionId>,
}

impl Schedule {
    pub(crate) fn flush_now(&mut self, client: &mut Client) {
        if matches!(client.flush, Flush::Idle | Flush::GatheringUntil(_)) {
            client.flush = Flush::Queued;
            self.urgent.push_back(Output::Ready(client.id));
        }
    }

    #[inline]
    pub(crate) fn flush_soon(&mut self, now: Instant, client: &mut Client) {
        if client.flush == Flush::Idle {
            let due = end_of_gathering(now);
            client.flush = Flush::GatheringUntil(due);
            self.gathering.push_back((due, client.id));
        }
    }

    /// A lone timer is on time, and those that follow it closely share a write. A login never waits.
    #[inline]
    pub(crate) fn flush_for_timer(&mut self, now: Instant, client: &mut Client) {
        if client.connection.phase() != Phase::World {
            return self.flush_now(client);
        }
        if now < client.busy_until {
            self.flush_soon(now, client);
        } else {
            self.flush_now(client);
        }
        client.busy_until = now + GATHER;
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
        while let Some(&(due, id)) = self.gathering.front() {
            // An urgent write may have carried these bytes already.
            let client =
                clients.get_mut(id).filter(|client| client.flush == Flush::GatheringUntil(due));
            if client.is_some() && now < due {
                break;
            }
            self.gathering.pop_front();
            if let Some(client) = client {
                client.flush = Flush::Announced;
                return Some(id);
            }
        }
        None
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
        self.gathering.front().map(|(due, _)| *due).into_iter().chain(resume).min()
    }
}
