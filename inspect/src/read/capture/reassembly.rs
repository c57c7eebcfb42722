//! Putting one direction of a TCP connection back in order.

use std::collections::BTreeMap;

use super::segment::Segment;

/// What it costs to hold a segment, beyond its bytes.
const OVERHEAD: usize = 64;

/// Positions count from the first byte of the stream, so they never wrap.
#[derive(Default)]
pub(super) struct Reassembly {
    /// The sequence number of the first byte.
    origin: Option<u32>,
    /// The position of the next byte to hand out.
    next: i64,
    /// How far the stream is known to go.
    extent: i64,
    has_fin: bool,
    waiting: BTreeMap<i64, Vec<u8>>,
    held: usize,
}

impl Reassembly {
    /// Whether `segment` opens another connection between the same two ports.
    pub(super) fn is_restarted_by(&self, segment: &Segment<'_>) -> bool {
        segment.syn && self.origin != Some(first_byte(segment))
    }

    pub(super) fn insert(&mut self, segment: &Segment<'_>) {
        if segment.payload.is_empty() && !segment.syn && !segment.fin && !segment.is_clipped {
            return;
        }
        let origin = *self.origin.get_or_insert(first_byte(segment));
        let expected = origin.wrapping_add(self.next as u32);
        let start = self.next + i64::from(first_byte(segment).wrapping_sub(expected) as i32);
        let end = start + segment.payload.len() as i64;
        self.extent = self.extent.max(end + i64::from(segment.is_clipped));
        self.has_fin |= segment.fin;
        let known = self.waiting.get(&start).map_or(0, Vec::len);
        if end > self.next && segment.payload.len() > known {
            self.held += segment.payload.len() - known + if known == 0 { OVERHEAD } else { 0 };
            self.waiting.insert(start, segment.payload.to_vec());
        }
    }

    /// The next bytes in order, if they have come.
    pub(super) fn pop(&mut self) -> Option<Vec<u8>> {
        let first = self.waiting.first_entry().filter(|first| *first.key() <= self.next)?;
        let (start, mut bytes) = first.remove_entry();
        self.held -= bytes.len() + OVERHEAD;
        bytes.drain(..bytes.len().min((self.next - start) as usize));
        self.next += bytes.len() as i64;
        Some(bytes)
    }

    /// The memory that waiting segments take.
    pub(super) fn held(&self) -> usize {
        self.held
    }

    /// Drops the waiting segments, for a stream that is no longer followed.
    pub(super) fn discard(&mut self) {
        self.waiting.clear();
        self.held = 0;
        self.next = self.extent;
    }

    /// Whether bytes are known to have been sent that have not been handed out.
    pub(super) fn has_gap(&self) -> bool {
        self.extent > self.next
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_fin && !self.has_gap()
    }
}

/// A SYN takes up a sequence number of its own.
fn first_byte(segment: &Segment<'_>) -> u32 {
    segment.sequence.wrapping_add(segment.syn.into())
}
