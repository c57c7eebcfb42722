//! Bare hex that has been wrapped, as `xxd -p` wraps it.

use std::mem;

use super::entries::Entry;

/// The bytes in a full line, for the tools that wrap.
const WIDTHS: [usize; 3] = [16, 30, 32];

/// Enough for the longest packet.
const MOST_LINES: usize = 4096;

/// Full lines that are no packets by themselves, and may be with those that follow.
#[derive(Default)]
pub(super) struct Wrapped(Vec<Entry>);

impl Wrapped {
    /// Takes the next entry, and gives back those that are settled.
    pub(super) fn take(&mut self, entry: Entry, is_sound: impl Fn(&[u8]) -> bool) -> Vec<Entry> {
        let (length, width) = (entry.bytes.len(), self.0.first().map(|first| first.bytes.len()));
        if entry.is_bare && width.is_some_and(|width| length <= width) {
            self.0.push(entry);
            let goes_on = width == Some(length) && self.0.len() < MOST_LINES;
            return if goes_on { Vec::new() } else { self.settle(is_sound) };
        }
        let mut settled = self.settle(&is_sound);
        let is_full = WIDTHS.contains(&length) || entry.is_array && length > 0;
        let may_go_on = entry.is_bare && is_full && !is_sound(&entry.bytes);
        if may_go_on { &mut self.0 } else { &mut settled }.push(entry);
        settled
    }

    /// The lines as one entry if they are sound together, or else as they came.
    pub(super) fn settle(&mut self, is_sound: impl Fn(&[u8]) -> bool) -> Vec<Entry> {
        let mut lines = mem::take(&mut self.0);
        let joined = Vec::from_iter(lines.iter().flat_map(|line| line.bytes.iter().copied()));
        if lines.len() > 1 && is_sound(&joined) {
            lines.truncate(1);
            lines[0].bytes = joined;
        }
        lines
    }
}
