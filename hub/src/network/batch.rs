//! Broadcasts to a crowd, kept once for all of it.
//!
//! Copying each packet into each outbox would touch every client's memory for every step that it
//! sees. So recent broadcasts stay in a batch, and a delivery only sets a bit in a small table. A
//! client *catches up* when it is written to, before anything else touches its outbox, and when the
//! batch is full: it takes each run of its bits in one copy, and encrypts them all in one pass.

use std::ops::Range;

use runewire_core::connection::Layout;
use runewire_core::service::ConnectionId;

use super::{Client, Recipient, Table, Urgency};

/// The packets whose bits share a word.
const GROUP: usize = u64::BITS as usize;
const GROUPS: usize = 16;
/// A client reads from a batch only while its outbox has this much room.
pub(super) const MOST_BYTES: usize = 32 * 1024;

#[derive(Debug, Default)]
pub(crate) struct Batches {
    /// One for each layout that a crowd has had, of which there are a few dozen at most.
    by_layout: Vec<Batch>,
    /// By slot.
    readers: Vec<Reader>,
    /// For each group, by slot: a bit for each packet of the reader's batch that it is owed.
    owed: [Vec<u64>; GROUPS],
    /// The slots that have read from a batch since all were last emptied.
    listed: Vec<usize>,
}

#[derive(Debug)]
struct Batch {
    layout: Layout,
    bytes: Vec<u8>,
    /// Where each packet starts, and where the last one ends.
    offsets: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Reader {
    id: ConnectionId,
    batch: u8,
    /// It is owed nothing of earlier groups.
    first_group: u8,
    /// What its next write is soon enough for. With `None` it is reading no batch.
    covers: Option<Urgency>,
    is_listed: bool,
}

/// A packet in a batch.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    batch: u8,
    group: u8,
    bit: u64,
}

impl Batches {
    /// `None` if its batch is full, and must first be [emptied](Self::empty).
    pub(super) fn add(&mut self, layout: Layout, wire: &[u8]) -> Option<Entry> {
        let known = self.by_layout.iter().position(|batch| batch.layout == layout);
        let index = known.unwrap_or_else(|| {
            self.by_layout.push(Batch { layout, bytes: Vec::new(), offsets: vec![0] });
            self.by_layout.len() - 1
        });
        let Batch { bytes, offsets, .. } = &mut self.by_layout[index];
        let count = offsets.len() - 1;
        (count < GROUPS * GROUP && bytes.len() + wire.len() <= MOST_BYTES).then(|| {
            bytes.extend_from_slice(wire);
            offsets.push(bytes.len());
            Entry { batch: index as u8, group: (count / GROUP) as u8, bit: 1 << (count % GROUP) }
        })
    }

    /// Delivers to each recipient, up to the first that is not yet reading this batch with a write
    /// due soon enough. It says how many that was.
    ///
    /// This is the hottest loop of a server: a crowd of a thousand runs it five million times a second.
    #[inline]
    pub(super) fn deliver(
        &mut self,
        to: &[Recipient],
        Entry { batch, group, bit }: Entry,
    ) -> usize {
        let readers = &self.readers[..];
        let owed = &mut self.owed[usize::from(group)][..readers.len()];
        let is_left_out = |&Recipient { id, urgency }: &Recipient| {
            let Some(reader) = readers.get(id.slot()) else { return true };
            // Near and far are mixed at random, so a branch on that would be mispredicted.
            let is_soon_enough = reader.covers.map_or(0, |it| it as u8 + 1) > urgency as u8;
            let is_ready = is_soon_enough
                && (reader.id, reader.batch) == (id, batch)
                && owed[id.slot()] & bit == 0;
            if is_ready {
                owed[id.slot()] |= bit;
            }
            !is_ready
        };
        to.iter().position(is_left_out).unwrap_or(to.len())
    }

    /// Whether a connection is reading the batch of another layout.
    #[inline]
    pub(super) fn has_other_layout(&self, id: ConnectionId, entry: Entry) -> bool {
        let reader = self.readers.get(id.slot()).filter(|it| it.id == id && it.covers.is_some());
        reader.is_some_and(|reader| reader.batch != entry.batch)
    }

    /// Delivers to a client of the entry's layout, whose next write has been made soon enough. It
    /// is false if the client has this packet already, and so needs a copy of its own.
    pub(super) fn join(&mut self, client: &mut Client, urgency: Urgency, entry: Entry) -> bool {
        let (id, slot, Entry { batch, group, bit }) = (client.id, client.id.slot(), entry);
        let new = Reader { id, batch, first_group: group, covers: None, is_listed: false };
        if slot >= self.readers.len() {
            self.readers.resize(slot + 1, new);
            self.owed.iter_mut().for_each(|owed| owed.resize(slot + 1, 0));
        }
        let reader = &mut self.readers[slot];
        if !std::mem::replace(&mut client.reads_batch, true) {
            *reader = Reader { is_listed: reader.is_listed, ..new };
        }
        if !std::mem::replace(&mut reader.is_listed, true) {
            self.listed.push(slot);
        }
        reader.covers = reader.covers.max(Some(urgency));
        let owed = &mut self.owed[usize::from(group)][slot];
        std::mem::replace(owed, *owed | bit) & bit == 0
    }

    /// Puts what a client is owed in its outbox. It reads no batch until it next [joins](Self::join).
    #[inline]
    pub(crate) fn catch_up(&mut self, client: &mut Client) {
        if std::mem::take(&mut client.reads_batch) {
            let start = client.outbox.len();
            self.take_owed(client.id, |bytes| client.outbox.extend_from_slice(bytes));
            client.connection.encrypt(&mut client.outbox[start..]);
        }
    }

    /// Moves what fits of a client's outbox and of what it is owed into `out`, and says how much
    /// that was.
    pub(super) fn take_output(&mut self, client: &mut Client, out: &mut [u8]) -> usize {
        if !client.reads_batch || client.outbox.len() + self.most_owed(client.id) > out.len() {
            self.catch_up(client);
            return client.take_output(out);
        }
        let start = client.take_output(out);
        let mut end = start;
        self.take_owed(client.id, |bytes| {
            out[end..][..bytes.len()].copy_from_slice(bytes);
            end += bytes.len();
        });
        client.connection.encrypt(&mut out[start..end]);
        client.reads_batch = false;
        end
    }

    /// Has every reader catch up, and then gives it to `caught_up`.
    pub(super) fn empty(&mut self, clients: &mut Table, mut caught_up: impl FnMut(&mut Client)) {
        while let Some(slot) = self.listed.pop() {
            self.readers[slot].is_listed = false;
            if let Some(client) = clients.get_mut(self.readers[slot].id) {
                self.catch_up(client);
                caught_up(client);
            }
        }
        for batch in &mut self.by_layout {
            batch.bytes.clear();
            batch.offsets.truncate(1);
        }
    }

    fn most_owed(&self, id: ConnectionId) -> usize {
        let reader = self.readers[id.slot()];
        let Batch { bytes, offsets, .. } = &self.by_layout[usize::from(reader.batch)];
        bytes.len() - offsets[usize::from(reader.first_group) * GROUP]
    }

    /// Gives `copy` each run of the packets that a reader is owed, and ends its reading.
    fn take_owed(&mut self, id: ConnectionId, mut copy: impl FnMut(&[u8])) {
        let reader = &mut self.readers[id.slot()];
        reader.covers = None;
        let Batch { bytes, offsets, .. } = &self.by_layout[usize::from(reader.batch)];
        let mut copy = |run: Range<usize>| copy(&bytes[offsets[run.start]..offsets[run.end]]);
        let mut run = 0..0;
        for group in reader.first_group.into()..(offsets.len() - 1).div_ceil(GROUP) {
            for next in runs_in(std::mem::take(&mut self.owed[group][id.slot()])) {
                let next = group * GROUP + next.start..group * GROUP + next.end;
                match next.start == run.end {
                    true => run.end = next.end,
                    false => copy(std::mem::replace(&mut run, next)),
                }
            }
        }
        copy(run);
    }
}

/// Each run of set bits, from the lowest.
fn runs_in(mut bits: u64) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros())?;
        // The carry clears the run, and stops just past it.
        let past_run = bits.wrapping_add(1 << first);
        bits &= past_run;
        Some(first as usize..past_run.trailing_zeros() as usize)
    })
}
