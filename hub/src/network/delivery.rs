//! From an encoded packet to its recipients.

use runewire_core::connection::{Encoded, Layout, Phase};
use runewire_core::packet::Side;

use super::batch::{self, Entry};
use super::{Cause, Client, Network, Pause, Recipient};
use crate::log;

/// For fewer recipients, a copy each is cheaper than a place in a batch.
const SMALLEST_CROWD: usize = 32;
/// A longer packet would leave little of a batch for others.
const LONGEST_BATCHED: usize = batch::MOST_BYTES / 32;

impl Network {
    /// Serves the recipients that have this layout and postpones the others. It says how many got
    /// the packet.
    #[inline]
    pub(super) fn deliver(
        &mut self,
        to: &[Recipient],
        layout: Layout,
        encoded: &Encoded<'_>,
        postponed: &mut Vec<Recipient>,
    ) -> u64 {
        let copies = match self.batch_for_crowd(to, layout, encoded) {
            Some(entry) => self.deliver_to_crowd(to, layout, encoded, entry, postponed),
            None => to
                .iter()
                .filter(|to| self.deliver_one(**to, layout, encoded, None, postponed))
                .count(),
        };
        self.metrics.count_packets(Side::Server, encoded.plain(), copies as u64);
        copies as u64
    }

    #[inline]
    fn batch_for_crowd(
        &mut self,
        to: &[Recipient],
        layout: Layout,
        encoded: &Encoded<'_>,
    ) -> Option<Entry> {
        let is_ordinary = to.len() >= SMALLEST_CROWD
            && encoded.wire().len() <= LONGEST_BATCHED
            && !encoded.changes_connection()
            && self.cause != Cause::Outside
            && !log::wants_packets();
        if !is_ordinary {
            return None;
        }
        self.batches.add(layout, encoded.wire()).or_else(|| {
            self.batches.empty(&mut self.clients, |client| self.schedule.flush_if_full(client));
            self.batches.add(layout, encoded.wire())
        })
    }

    fn deliver_to_crowd(
        &mut self,
        mut to: &[Recipient],
        layout: Layout,
        encoded: &Encoded<'_>,
        entry: Entry,
        postponed: &mut Vec<Recipient>,
    ) -> usize {
        let mut copies = 0;
        loop {
            let served = self.batches.deliver(to, entry);
            copies += served;
            let Some((&next, rest)) = to[served..].split_first() else { return copies };
            if self.batches.has_other_layout(next.id, entry) {
                postponed.push(next);
            } else if self.deliver_one(next, layout, encoded, Some(entry), postponed) {
                copies += 1;
            }
            to = rest;
        }
    }

    /// It is true if the recipient got the packet.
    #[inline]
    fn deliver_one(
        &mut self,
        to: Recipient,
        layout: Layout,
        encoded: &Encoded<'_>,
        entry: Option<Entry>,
        postponed: &mut Vec<Recipient>,
    ) -> bool {
        let (now, cause) = (self.now, self.cause);
        let limit = self.limits.outbox_bytes.get() as usize;
        let Some(client) = self.clients.open_mut(to.id) else { return false };
        if client.connection.layout() != layout {
            postponed.push(to);
            return false;
        }
        self.schedule.flush_for(cause, to.urgency, now, client);
        // Its own replies are charged to it by the growth of its outbox.
        let may_read = |client: &Client| {
            cause != Cause::Client(to.id)
                && client.connection.phase() == Phase::World
                && client.outbox.len() + batch::MOST_BYTES <= limit
        };
        if entry
            .is_some_and(|entry| may_read(client) && self.batches.join(client, to.urgency, entry))
        {
            return true;
        }
        self.batches.catch_up(client);
        let start = client.outbox.len();
        if start + encoded.wire().len() > limit {
            self.abort(to.id, "outbox full");
            return false;
        }
        client.outbox.extend_from_slice(encoded.wire());
        client.connection.forward(now, encoded, &mut client.outbox[start..]);
        self.schedule.flush_if_full(client);
        if client.pause == Pause::ForAnswer {
            self.schedule.resume_at(now, client);
        }
        if encoded.changes_trade() && cause != Cause::Client(to.id) {
            client.hold_trade();
        }
        if log::wants_packets() {
            log::packet(to.id, Side::Server, encoded.plain());
        }
        true
    }
}
