//! What a session does as time passes.

use std::time::Duration;

use runewire_core::Instant;

use super::Session;
use crate::fault::{Fault, FaultKind, Stage};

const PING_INTERVAL: Duration = Duration::from_secs(10);

impl Session {
    /// When [`handle_time`](Self::handle_time) next has something to do. Any other call may change
    /// it. It is `None` while only the caller or the server can move things on.
    pub fn deadline(&self) -> Option<Instant> {
        let is_playing = self.stage() == Stage::Playing;
        let inquiry = self.actor.next_inquiry().filter(|_| is_playing);
        let times = [self.stall_time(), self.ping_time(), inquiry, self.runner.deadline()];
        times.into_iter().flatten().min().filter(|_| self.fault.is_none())
    }

    /// Sends whatever has come due, and notices a stall. Calling it early does no harm. A caller
    /// that never does gets no pings and no timeouts.
    pub fn handle_time(&mut self, now: Instant) -> Result<(), Fault> {
        self.check()?;
        self.actor.now = now;
        if self.stall_time().is_some_and(|time| time <= now) {
            return Err(self.fail(FaultKind::Stalled(self.sequence.login.timeout)));
        }
        if self.ping_time().is_some_and(|time| time <= now) {
            self.actor.outbox.ping();
            self.next_ping = now + PING_INTERVAL;
            self.unanswered_since.get_or_insert(now);
        }
        self.act();
        Ok(())
    }

    pub(super) fn act(&mut self) {
        if self.stage() == Stage::Playing {
            self.actor.inquire();
            self.runner.advance(&mut self.actor, self.sequence.login.timeout);
        }
    }

    fn stall_time(&self) -> Option<Instant> {
        let since = match self.stage() {
            Stage::ShardChoice | Stage::CharacterChoice => None,
            Stage::Playing => self.unanswered_since,
            _ => Some(self.sequence.since),
        };
        Some(since? + self.sequence.login.timeout)
    }

    /// Real clients ping only on the game connection, from the character list on.
    fn ping_time(&self) -> Option<Instant> {
        matches!(self.stage(), Stage::CharacterChoice | Stage::Playing)
            .then(|| self.next_ping.max(self.sequence.since + PING_INTERVAL))
    }
}
