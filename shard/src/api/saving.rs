//! Loading the world, and the saver's place in the shard's turn.

use std::task::Waker;

use runewire_core::Instant;

use super::state::State;
use super::wandering::Wandering;
use super::{Context, Shard, guarded};
use crate::error::Error;
use crate::event::Started;
use crate::store::{self, WorldStore};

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

    /// Puts the world in `store` in place of the empty one that a shard starts with. Once the
    /// listeners have heard of it, call [`open_world`](Self::open_world).
    pub(crate) fn load_world(&mut self, mut store: Box<dyn WorldStore>) -> Result<(), Error> {
        let State { config, world, kinds, terrain, wandering, saver, .. } = self.shard;
        *world = store::load(&mut *store, config.world.clone(), kinds, &**terrain)?;
        *wandering = Wandering::of(world);
        saver.save_to(store);
        self.emit(Started {});
        self.empty_all_cursors();
        Ok(())
    }

    /// Lets players in. The save reserves the first serials, and finds a store that cannot be
    /// written before anyone plays.
    pub(crate) fn open_world(&mut self) -> Result<(), Error> {
        self.shard.saver.save_now(&mut self.shard.world)?;
        self.shard.health.set_has_world();
        self.shard.logins.authenticator.directory().announce();
        Ok(())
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
