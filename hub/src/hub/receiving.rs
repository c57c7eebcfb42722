//! From an inbox to the listeners.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use runewire_core::connection::{Event, Received};
use runewire_core::intent::Intent;
use runewire_core::packet::Side;
use runewire_core::service::{ConnectionId, Output};

use crate::network::{Cause, Pause, consume};
use crate::rate::Rate;
use crate::{Game, Hub, Limits, log};

/// Replies of this size cost as much as one more packet, so small requests cannot buy much work.
const REPLY_BYTES_PER_PACKET: usize = 1024;

/// A throttled client waits at least this long, so that its packets are then handled in a batch.
const SHORTEST_THROTTLE: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rates {
    packets: Rate,
    speech: Rate,
}

impl Rates {
    pub(crate) fn new(limits: &Limits) -> Self {
        let per_second = |count, burst| Rate::new(count, Duration::from_secs(1), burst);
        Self {
            packets: per_second(limits.packets_per_second, limits.packet_burst),
            speech: per_second(limits.speech_per_second, limits.speech_burst),
        }
    }
}

impl<G: Game> Hub<G> {
    /// Handles what is in an inbox, until it runs out or something says to wait.
    pub(crate) fn read_inbox(&mut self, id: ConnectionId) {
        let limit = self.network.limits.inbox_bytes.get() as usize;
        let Some(client) = self.network.clients.open_mut(id) else { return };
        client.pause = Pause::No;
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
            self.network.abort(id, "packet longer than the inbox");
        } else if was_full && !is_full {
            self.network.schedule.announce(Output::Ready(id));
        }
    }

    /// Handles the first frame of `input` and gives its length, if it can be handled now.
    fn read_frame(&mut self, id: ConnectionId, input: &mut [u8]) -> Option<usize> {
        if input.is_empty() || self.throttle(id) {
            return None;
        }
        let now = self.network.now;
        let client = self.network.clients.open_mut(id)?;
        let unsent = client.outbox.len();
        match client.connection.receive(now, input) {
            Ok(Received::Frame { bytes, event }) => {
                self.handle(id, bytes, &event);
                self.charge(id, &event, unsent);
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

    fn charge(&mut self, id: ConnectionId, event: &Event<'_>, unsent_before: usize) {
        let (now, rates) = (self.network.now, self.rates);
        let Some(client) = self.network.clients.open_mut(id) else { return };
        let replies = client.outbox.len().saturating_sub(unsent_before) / REPLY_BYTES_PER_PACKET;
        client.packet_debt.spend(now, rates.packets, 1 + replies as u32);
        if let Event::Packet { intent: Some(Intent::Speak(_) | Intent::Chat(_)), .. } = event {
            client.speech_debt.spend(now, rates.speech, 1);
        }
    }

    /// Pauses a client that is over a rate. Its packets wait in order, and none is lost.
    fn throttle(&mut self, id: ConnectionId) -> bool {
        let now = self.network.now;
        let Some(client) = self.network.clients.get_mut(id) else { return false };
        let by_packets = client
            .packet_debt
            .blocked_until(now, self.rates.packets)
            .map(|t| (t, "packets too fast"));
        let by_speech = client
            .speech_debt
            .blocked_until(now, self.rates.speech)
            .map(|t| (t, "speech too fast"));
        let Some((until, reason)) = by_packets.max(by_speech) else { return false };
        self.network.schedule.resume_at(until.max(now + SHORTEST_THROTTLE), client);
        self.network.note_refusal(id, reason);
        true
    }
}
