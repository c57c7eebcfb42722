//! What a client's packets cost it. One that is over a rate waits, and loses nothing.

use std::num::NonZeroU32;
use std::time::Duration;

use runewire_core::connection::{Encoded, Event};
use runewire_core::intent::Intent;
use runewire_core::service::ConnectionId;

use super::{Cause, Client, Network, Pause};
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
#[derive(Debug, Default)]
pub(crate) struct Meter {
    packet: u32,
    /// In broadcasts, which are taken to reach the same crowd.
    to_many: u32,
    /// The largest [`Share`].
    to_one: u32,
}

impl Meter {
    #[inline]
    pub(crate) fn restart(&mut self) {
        *self = Self { packet: self.packet.wrapping_add(1), to_many: 0, to_one: 0 };
    }
}

/// What a packet, by its [`Meter`]'s count, has caused this client alone to be sent.
#[derive(Debug, Default)]
pub(super) struct Share {
    packet: u32,
    bytes: u32,
}

/// One send or broadcast, over all its layouts.
#[derive(Default)]
pub(super) struct Sent {
    recipient: Option<ConnectionId>,
    copies: u64,
    longest: usize,
}

impl Sent {
    #[inline]
    pub(super) fn add(&mut self, recipient: ConnectionId, encoded: &Encoded<'_>, copies: u64) {
        self.recipient = Some(recipient);
        self.copies += copies;
        self.longest = self.longest.max(encoded.wire().len());
    }
}

impl Network {
    #[inline]
    pub(super) fn measure(&mut self, sent: Sent) {
        let (meter, bytes) = (&mut self.meter, sent.longest.max(SHORTEST_DELIVERY) as u32);
        if sent.copies > 1 {
            meter.to_many = meter.to_many.saturating_add(bytes);
        } else if let Some(id) = sent.recipient.filter(|id| self.cause != Cause::Client(*id))
            && let Some(Client { share, .. }) = self.clients.get_mut(id)
        {
            let earlier = if share.packet == meter.packet { share.bytes } else { 0 };
            *share = Share { packet: meter.packet, bytes: earlier.saturating_add(bytes) };
            meter.to_one = meter.to_one.max(share.bytes);
        }
    }

    /// Charges a client as if it had sent this many more packets, for costly work that it asked
    /// for. The bytes that it causes to be sent are charged already.
    pub fn charge(&mut self, id: ConnectionId, packets: u32) {
        if let Some(client) = self.clients.open_mut(id) {
            client.debts.packets.spend(self.now, self.rates.packets, packets);
        }
    }

    /// Stops reading for a while from a client that drips, so that its bytes come in a batch.
    #[inline]
    pub(crate) fn charge_for_read(&mut self, id: ConnectionId) {
        let Some(client) = self.clients.open_mut(id) else { return };
        if !client.debts.reads.try_spend(self.now, self.rates.reads) {
            if matches!(client.pause, Pause::No | Pause::ForAnswer) {
                self.schedule.resume_at(self.now + SHORTEST_THROTTLE, client);
            }
            client.pause = Pause::Resting;
        }
    }

    #[inline]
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
        let shown = self.meter.to_many.saturating_add(self.meter.to_one);
        if shown > free {
            let charged = (shown - free).min(MOST_BYTES_CHARGED);
            client.debts.bystander_bytes.spend(now, rates.bystander_bytes, charged);
        }
    }

    /// Pauses a client that is over a rate, and says whether it did.
    #[inline]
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
