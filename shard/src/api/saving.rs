//! The saver's place in the shard's turn.

use std::task::Waker;

use runewire_core::Instant;

use super::{Context, Shard, guarded};
use crate::error::Error;

/// Told whether the save that it waited for succeeded.
pub(crate) type SaveWaiter = Box<dyn FnOnce(&mut Context<'_>, bool) + Send>;

impl Context<'_> {
    /// Saves without waiting for more changes, then calls `waiter`.
    pub(crate) fn save_then(
        &mut self,
        waiter: impl FnOnce(&mut Context<'_>, bool) + Send + 'static,
    ) {
        self.shard.saver.save_for(Box::new(waiter));
    }

    /// Saves and waits for the result, which only start-up can afford.
    pub(crate) fn save_now(&mut self) -> Result<(), Error> {
        self.shard.saver.save_now(&mut self.shard.world)
    }

    /// Starts a save if one is due, and says when to ask again.
    #[inline]
    pub(crate) fn poll_saver(&mut self) -> Option<Instant> {
        self.shard.saver.poll(self.network.now(), &mut self.shard.world)
    }

    /// Tells those who waited for a save that has ended. It is false if none has.
    #[inline]
    pub(crate) fn finish_save(&mut self, waker: &Waker) -> bool {
        let outcome =
            self.shard.saver.poll_outcome(self.network.now(), &mut self.shard.world, waker);
        let Some((waiters, is_saved)) = outcome else { return false };
        waiters.into_iter().for_each(|waiter| guarded(self, None, |cx| waiter(cx, is_saved)));
        true
    }

    /// Makes the next save the last, and ends all that could change the world after it.
    pub(crate) fn wind_down(&mut self) {
        self.shard.timers.clear();
        self.refuse_other_threads();
        self.shard.saver.close();
    }
}

impl Shard {
    pub(crate) fn has_made_last_save(&self) -> bool {
        self.state.saver.is_closed()
    }
}
