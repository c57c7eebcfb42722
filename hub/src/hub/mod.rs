mod receiving;

use std::sync::Arc;
use std::task::Waker;
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::packet::{Length, Opcode};
use runewire_core::service::{Closed, ConnectionId, Output, Peer, Service, Transmit};

use crate::network::{Cause, Lifecycle, Pause};
use crate::{Game, Limits, Listeners, Metrics, Network};

/// How often deadlines are checked, and so how late one can be.
const SWEEP_INTERVAL: Duration = Duration::from_millis(250);

/// A sweep this late means that the server itself was held up.
const PAUSE: Duration = Duration::from_millis(500);

/// How long a shutdown waits for clients to take their last bytes.
const SHUTDOWN_PATIENCE: Duration = Duration::from_secs(2);

/// Runs a [`Game`] as a [`Service`], for any runtime.
#[derive(Debug)]
pub struct Hub<G> {
    game: G,
    listeners: Listeners<G>,
    network: Network,
    next_sweep: Instant,
    stopping_since: Option<Instant>,
}

impl<G: Game> Hub<G> {
    /// A hub with no connections yet.
    pub fn new(game: G, listeners: Listeners<G>, limits: Limits) -> Self {
        let network = Network::new(limits);
        Self { game, listeners, network, next_sweep: Instant::START, stopping_since: None }
    }

    /// Gives lengths to opcodes of your own, which then reach [`Listeners::on_frame`].
    pub fn set_private_opcodes(&mut self, lengths: &'static [(Opcode, Length)]) {
        self.network.config.private_opcodes = lengths;
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game and its connections, for acting outside any listener.
    pub fn parts(&mut self) -> (&mut G, &mut Network) {
        (&mut self.game, &mut self.network)
    }

    /// The running counts.
    pub fn metrics(&self) -> Arc<Metrics> {
        self.network.metrics.clone()
    }

    fn report_departures(&mut self) {
        while let Some(id) = self.network.schedule.departed.pop_front() {
            self.report_closed(id);
        }
    }

    fn report_closed(&mut self, id: ConnectionId) {
        // What others are told of it gathers, like anything else that this client caused.
        self.network.cause = Cause::Client(id);
        self.game.closed(&mut self.network, id);
        self.network.cause = Cause::Outside;
    }

    fn sweep(&mut self, now: Instant) {
        let lateness = now - std::mem::replace(&mut self.next_sweep, now + SWEEP_INTERVAL);
        if lateness >= PAUSE {
            self.network.excuse_pause(lateness + SWEEP_INTERVAL);
        }
        self.network.sweep();
        if self.stopping_since.is_some_and(|since| now - since >= SHUTDOWN_PATIENCE) {
            let lingering: Vec<_> = self.network.clients.iter().map(|client| client.id).collect();
            lingering
                .into_iter()
                .for_each(|id| self.network.abort(id, "too slow to close at shutdown"));
        }
    }
}

impl<G: Game> Service for Hub<G> {
    fn handle_open(&mut self, now: Instant, peer: Peer) -> Option<ConnectionId> {
        self.network.now = now;
        if self.network.clients.len() == 0 {
            // An empty hub does not sweep, which is no pause.
            self.next_sweep = self.next_sweep.max(now);
        }
        self.stopping_since.is_none().then(|| self.network.admit(peer))?
    }

    fn handle_peer(&mut self, now: Instant, id: ConnectionId, peer: Peer) {
        self.network.now = now;
        self.network.identify(id, peer);
    }

    fn handle_input(&mut self, now: Instant, id: ConnectionId, bytes: &[u8]) {
        self.network.now = now;
        let Some(client) = self.network.clients.open_mut(id) else {
            return self.network.read_overflow(id, bytes);
        };
        client.take_input(bytes);
        if client.pause == Pause::No {
            self.read_inbox(id);
        }
        self.network.charge_for_read(id);
    }

    fn handle_closed(&mut self, now: Instant, id: ConnectionId, why: Closed) {
        self.network.now = now;
        if let Closed::Refused(reason) = why {
            self.network.note_refusal(id, reason);
        }
        if let Some(client) = self.network.caught_up(id) {
            client.lifecycle = Lifecycle::Ended;
            self.network.schedule.departed.push_back(id);
        }
        // The game hears of it before another connection can take the slot.
        self.report_departures();
        self.network.remove(id);
    }

    fn handle_shutdown(&mut self, now: Instant) {
        self.network.now = now;
        if self.stopping_since.is_some() {
            return;
        }
        self.stopping_since = Some(now);
        self.game.stopping(&mut self.network);
        self.network.ids().collect::<Vec<_>>().into_iter().for_each(|id| self.network.dismiss(id));
        self.network.expire_overflow(None);
        self.report_departures();
        self.game.shut_down(&mut self.network);
    }

    fn wants_input(&self, id: ConnectionId) -> bool {
        let limit = self.network.limits.inbox_bytes.get() as usize;
        self.network.clients.get(id).is_some_and(|client| match client.lifecycle {
            Lifecycle::Open => client.inbox.len() < limit && client.pause != Pause::Resting,
            Lifecycle::OverCap => true,
            Lifecycle::Closing | Lifecycle::Ended => false,
        })
    }

    fn poll_transmit(&mut self, id: ConnectionId, out: &mut [u8]) -> Transmit {
        self.network.transmit(id, out)
    }

    fn poll(&mut self, now: Instant, waker: &Waker) -> Output {
        self.network.now = now;
        let game_due = loop {
            if let Some(output) = self.network.schedule.next_urgent(&mut self.network.clients) {
                return output;
            }
            if let Some(id) = self.network.schedule.next_gathered(now, &mut self.network.clients) {
                return Output::Ready(id);
            }
            self.report_departures();
            if let Some(id) = self.network.schedule.next_resume(now) {
                self.read_inbox(id);
            }
            if now >= self.next_sweep {
                self.sweep(now);
            }
            self.network.cause = Cause::Game;
            let game_due = self.game.poll(&mut self.network, waker);
            self.network.cause = Cause::Outside;
            if !self.network.schedule.has_work(now) {
                break game_due;
            }
        };
        let is_empty = self.network.clients.len() == 0;
        if is_empty && self.stopping_since.is_some() && self.game.is_finished() {
            return Output::Finished;
        }
        let sweep_due = (!is_empty).then_some(self.next_sweep);
        Output::Wait(
            [game_due, sweep_due, self.network.schedule.next_due()].into_iter().flatten().min(),
        )
    }
}
