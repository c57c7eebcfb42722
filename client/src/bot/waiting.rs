//! Waiting for time, events and conditions.

use std::time::Duration;

use super::{Bot, Error};
use crate::world::{Event, World};

impl Bot {
    /// Lets time pass, while the world stays up to date.
    pub fn wait(&mut self, time: Duration) -> Result<(), Error> {
        self.poll_for(time, |_| None::<()>).map(drop)
    }

    /// Waits until `condition` holds, which it may already.
    pub fn wait_until(
        &mut self,
        timeout: Duration,
        mut condition: impl FnMut(&World) -> bool,
    ) -> Result<(), Error> {
        self.poll_for(timeout, |bot| condition(bot.world()).then_some(()))?.ok_or(Error::TimedOut)
    }

    /// Waits for an event of which `pick` makes something, and discards those before it.
    ///
    /// Events count from the start of the last action, so an answer that has come already is found.
    pub fn wait_for<T>(
        &mut self,
        timeout: Duration,
        mut pick: impl FnMut(Event) -> Option<T>,
    ) -> Result<T, Error> {
        self.session.forget_events_before(self.old_events);
        let find =
            |bot: &mut Self| std::iter::from_fn(|| bot.session.poll_event()).find_map(&mut pick);
        self.poll_for(timeout, find)?.ok_or(Error::TimedOut)
    }

    /// The oldest event that has not been taken, or `None` if none comes in time.
    pub fn next_event(&mut self, timeout: Duration) -> Result<Option<Event>, Error> {
        self.poll_for(timeout, |bot| bot.session.poll_event())
    }

    /// It reads at least once before it gives up, so that a timeout of zero still makes progress.
    pub(super) fn poll_for<T>(
        &mut self,
        timeout: Duration,
        mut find: impl FnMut(&mut Self) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let (limit, mut is_late) = (self.now() + timeout, false);
        loop {
            let found = find(self);
            if found.is_some() || is_late {
                return Ok(found);
            }
            self.exchange(limit - self.now())?;
            is_late = self.now() >= limit;
        }
    }
}
