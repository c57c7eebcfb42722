//! From an inbox to the listeners.

use std::panic::{AssertUnwindSafe, catch_unwind};

use runewire_core::connection::{Event, Received};
use runewire_core::packet::Side;
use runewire_core::service::{ConnectionId, Output};

use super::Hub;
use crate::network::{Cause, Pause, consume};
use crate::{Game, log};

impl<G: Game> Hub<G> {
    /// Handles what is in an inbox, until it runs out or something says to wait.
    pub(crate) fn read_inbox(&mut self, id: ConnectionId) {
        let limit = self.network.limits.inbox_bytes.get() as usize;
        let Some(client) = self.network.clients.open_mut(id) else { return };
        let was_resting = std::mem::replace(&mut client.pause, Pause::No) == Pause::Resting;
        // Taken out, so that listeners can hold a packet and still reach the connection.
        let mut inbox = std::mem::take(&mut client.inbox);
        let (was_full, mut used) = (inbox.len() >= limit, 0);

        self.network.cause = Cause::Client(id);
        while let Some(length) = self.read_frame(id, &mut inbox[used..]) {
            used += length;
        }
        self.network.cause = Cause::Outside;

        consume(&mut inbox, used);
        let is_full = inbox.len() >= limit;
        let Some(client) = self.network.clients.open_mut(id) else { return };
        client.inbox = inbox;
        if is_full && client.pause == Pause::No {
            self.network.note_refusal(id, "packet longer than the inbox");
            self.network.dismiss(id);
        } else if (was_full || was_resting) && !is_full {
            self.network.schedule.announce(Output::Ready(id));
        }
    }

    /// Handles the first frame of `input` and gives its length, if it can be handled now.
    fn read_frame(&mut self, id: ConnectionId, input: &mut [u8]) -> Option<usize> {
        if input.is_empty() || self.network.throttle(id) {
            return None;
        }
        let now = self.network.now;
        let client = self.network.clients.open_mut(id)?;
        self.network.batches.catch_up(client);
        let unsent = client.outbox.len();
        match client.connection.receive(now, input) {
            Ok(Received::Frame { bytes, event }) => {
                self.network.meter.restart();
                self.handle(id, bytes, &event);
                self.network.charge_for_packet(id, bytes, &event, unsent);
                return Some(bytes.len());
            }
            Ok(Received::Incomplete) => {}
            Ok(Received::Paused { until: None }) => client.pause = Pause::ForAnswer,
            Ok(Received::Paused { until: Some(time) }) => {
                self.network.schedule.resume_at(time, client)
            }
            Err(fatal) => self.network.fail(id, fatal),
        }
        None
    }

    fn handle(&mut self, id: ConnectionId, frame: &[u8], event: &Event<'_>) {
        // A bare seed is a redirect key, and no packet.
        if !matches!(event, Event::Seed(seed) if seed.version().is_none()) {
            self.network.metrics.count_packets(Side::Client, frame, 1);
            if log::wants_packets() {
                log::packet(id, Side::Client, frame);
            }
        }
        if let Event::Refused(refusal) = event
            && !refusal.is_routine()
        {
            self.network.explain_refusal(id, refusal.reason(), Some(refusal));
        }
        let Self { game, listeners, network, .. } = self;
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            listeners.dispatch(game, network, id, frame, event);
            game.after_packet(network);
        }));
        if outcome.is_err() {
            network.note_refusal(id, "a listener panicked");
            network.dismiss(id);
        }
    }
}
