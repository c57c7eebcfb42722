//! The shard's turn.

use std::task::Waker;

use runewire_core::Instant;
use runewire_core::service::ConnectionId;
use runewire_hub::{Game, Network};

use crate::api::{Context, Shard, guarded};
use crate::event::Stopping;

/// So many timers, and so many results from other threads, run in one turn. Those that set
/// themselves again can then not starve the sockets.
const MOST_PER_TURN: usize = 64;

impl Game for Shard {
    #[inline]
    fn after_packet(&mut self, network: &mut Network) {
        self.finish_packet(network);
    }

    fn closed(&mut self, network: &mut Network, id: ConnectionId) {
        self.forget(network, id);
    }

    fn poll(&mut self, network: &mut Network, waker: &Waker) -> Option<Instant> {
        let now = network.now();
        for _ in 0..MOST_PER_TURN {
            if self.context(network).next_timer_due().is_none_or(|due| due > now) {
                break;
            }
            self.act(network, |cx| cx.run_next_timer());
        }
        for _ in 0..MOST_PER_TURN {
            let mut cx = self.context(network);
            let due = [cx.poll_saver(), cx.poll_reviews(), cx.poll_seats(), cx.next_timer_due()];
            cx.shard.health.set_players(cx.online().len());
            if let Some(completion) = cx.next_completion(waker) {
                self.act(network, |cx| guarded(cx, None, completion));
            } else if !self.act(network, |cx| cx.finish_save(waker)) {
                return due.into_iter().flatten().min();
            }
        }
        Some(now)
    }

    fn stopping(&mut self, network: &mut Network) {
        self.state.health.set_stopping();
        if self.state.health.has_world() {
            self.act(network, |cx| cx.emit(Stopping {}));
        }
    }

    fn shut_down(&mut self, network: &mut Network) {
        self.context(network).wind_down();
    }

    fn is_finished(&self) -> bool {
        self.has_made_last_save()
    }
}

impl Shard {
    /// For what calls no listener.
    fn context<'a>(&'a mut self, network: &'a mut Network) -> Context<'a> {
        Context { shard: &mut self.state, network }
    }
}
