//! What a client's packets cost it. One that is over a rate waits, and loses nothing.

use std::num::NonZeroU32;
use std::time::Duration;

use runewire_core::connection::Event;
use runewire_core::intent::Intent;
use runewire_core::service::ConnectionId;

use super::{Network, Pause};
use crate::Limits;
use crate::rate::{Debt, Rate, SHORTEST_THROTTLE};

/// This much of a packet or of its replies costs as much as one more packet.
const BYTES_PER_PACKET: usize = 1024;

/// However short a packet is, sending it to a crowd is work.
const SHORTEST_DELIVERY: usize = 16;

/// What a legal step or a line of speech may show others for free, as each has a rate of its own.
const FREE_BYTES: u32 = 512;

/// One great deed, such as a builder's, must not hold its author up for minutes.
const MOST_BYTES_CHARGED: u32 = 4096;

/// Reads of one socket, in a second and at once. Each is a system call, even if it is for one byte.
const READS: NonZeroU32 = NonZeroU32::new(2000).unwrap();

#[derive(Clone, Copy, Debug)]
pub(super) struct Rates {
    reads: Rate,
    packets: Rate,
    speech: Rate,
    bystander_bytes: Rate,
}

impl Rates {
    pub(super) fn new(limits: &Limits) -> Self {
        let per_second = |count, burst| Rate::new(count, Duration::from_secs(1), burst);
        Self {
            reads: per_second(READS.max(limits.packets_per_second), READS.max(limits.packet_burst)),
            packets: per_second(limits.packets_per_second, limits.packet_burst),
            speech: per_second(limits.speech_per_second, limits.speech_burst),
            bystander_bytes: per_second(
                limits.bystander_bytes_per_second,
                limits.bystander_burst_bytes,
            ),
        }
    }
}

/// What one client owes under each of the [`Rates`].
#[derive(Debug, Default)]
pub(super) struct Debts {
    reads: Debt,
    packets: Debt,
    speech: Debt,
    bystander_bytes: Debt,
}

/// The most bytes that the packet being handled has caused any one other client to be sent.
///
/// It is not their sum, so that a crowd does not slow those who do ordinary things in it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meter {
    packet: u32,
    bytes: u32,
}

impl Meter {
    #[inline]
    pub(crate) fn restart(&mut self) {
        *self = Self { packet: self.packet.wrapping_add(1), bytes: 0 };
    }

    pub(super) fn weigh(delivery: &[u8]) -> u32 {
        delivery.len().max(SHORTEST_DELIVERY) as u32
    }

    /// Counts a delivery to the client whose own meter is `recipient`.
    #[inline]
    pub(super) fn count(&mut self, recipient: &mut Self, weight: u32) {
        let earlier = if recipient.packet == self.packet { recipient.bytes } else { 0 };
        *recipient = Self { packet: self.packet, bytes: earlier.wrapping_add(weight) };
        self.bytes = self.bytes.max(recipient.bytes);
    }
}

impl Network {
    /// Charges a client as if it had sent this many more packets, for costly work that it asked
    /// for. The bytes that it causes to be sent are charged already.
    pub fn charge(&mut self, id: ConnectionId, packets: u32) {
        if let Some(client) = self.clients.open_mut(id) {
            client.debts.packets.spend(self.now, self.rates.packets, packets);
        }
    }

    /// Stops reading for a while from a client that drips, so that its bytes come in a batch.
    pub(crate) fn charge_for_read(&mut self, id: ConnectionId) {
        let Some(client) = self.clients.open_mut(id) else { return };
        if !client.debts.reads.try_spend(self.now, self.rates.reads) {
            if matches!(client.pause, Pause::No | Pause::ForAnswer) {
                self.schedule.resume_at(self.now + SHORTEST_THROTTLE, client);
            }
            client.pause = Pause::Resting;
        }
    }

    pub(crate) fn charge_for_packet(
        &mut self,
        id: ConnectionId,
        frame: &[u8],
        event: &Event<'_>,
        unsent_before: usize,
    ) {
        let (now, rates) = (self.now, &self.rates);
        let Some(client) = self.clients.open_mut(id) else { return };
        let bytes = frame.len() + client.outbox.len().saturating_sub(unsent_before);
        client.debts.packets.spend(now, rates.packets, 1 + (bytes / BYTES_PER_PACKET) as u32);

        let free = match event {
            Event::Packet {
                intent: Some(Intent::Speak(_) | Intent::Chat(_) | Intent::TellParty(_)),
                ..
            } => {
                client.debts.speech.spend(now, rates.speech, 1);
                FREE_BYTES
            }
            Event::Packet { intent: Some(Intent::Step(step)), .. } if !step.is_turn => FREE_BYTES,
            _ => 0,
        };
        if self.meter.bytes > free {
            let charged = (self.meter.bytes - free).min(MOST_BYTES_CHARGED);
            client.debts.bystander_bytes.spend(now, rates.bystander_bytes, charged);
        }
    }

    /// Pauses a client that is over a rate, and says whether it did.
    pub(crate) fn throttle(&mut self, id: ConnectionId) -> bool {
        let (now, rates) = (self.now, &self.rates);
        let Some(client) = self.clients.get_mut(id) else { return false };
        let over = |debt: Debt, rate, reason| Some((debt.blocked_until(now, rate)?, reason));
        let Some((until, reason)) = over(client.debts.packets, rates.packets, "packets too fast")
            .or_else(|| over(client.debts.speech, rates.speech, "speech too fast"))
            .or_else(|| {
                over(client.debts.bystander_bytes, rates.bystander_bytes, "too much sent to others")
            })
        else {
            return false;
        };
        self.schedule.resume_at(until.max(now + SHORTEST_THROTTLE), client);
        self.note_refusal(id, reason);
        true
    }
}
