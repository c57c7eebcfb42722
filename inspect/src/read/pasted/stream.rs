//! Wireshark's "Follow TCP Stream", as a hex dump or as C arrays.
//!
//! Its pieces look like any other dump. They are a conversation if they open as a connection does.

use std::mem;

use runewire_core::packet::Side;

use super::entries::Entry;
use crate::follow::Conversation;
use crate::follow::opening::is_ours;
use crate::record::Stamp;

/// A connection shows what it is within this many pieces.
const MOST_HELD: usize = 16;

#[derive(Default)]
pub(super) struct Stream {
    /// The first pieces of what may be a connection.
    held: Vec<Entry>,
    is_followed: bool,
    /// How many connections have been followed.
    count: u64,
    /// The offset at which each side of a hex dump goes on.
    ends: [usize; 2],
}

impl Stream {
    /// Takes the next entry, and gives back those that are no part of a conversation.
    pub(super) fn take(&mut self, mut entry: Entry, conversation: &mut Conversation) -> Vec<Entry> {
        let Some(from) = entry.peer else { return self.give_up_with(entry) };
        let opens = from == Side::Client && entry.start == 0 && entry.may_open;
        let mut loose = if opens { self.give_up() } else { Vec::new() };
        if opens {
            (self.is_followed, self.ends) = (false, [0; 2]);
        }
        let end = mem::replace(&mut self.ends[from as usize], entry.end());
        let goes_on = entry.start == 0 || entry.start == end;
        if goes_on {
            entry.start = 0;
        }
        if self.is_followed {
            self.feed(entry, goes_on, conversation);
        } else if !goes_on || !opens && self.held.is_empty() {
            loose.extend(self.give_up_with(entry));
        } else {
            self.held.push(entry);
            loose.extend(self.decide(conversation));
        }
        loose
    }

    /// The pieces that were held, now that they will not prove to be a connection.
    pub(super) fn give_up(&mut self) -> Vec<Entry> {
        mem::take(&mut self.held)
    }

    fn give_up_with(&mut self, entry: Entry) -> Vec<Entry> {
        self.held.push(entry);
        self.give_up()
    }

    fn decide(&mut self, conversation: &mut Conversation) -> Vec<Entry> {
        let requests = self.held.iter().filter(|entry| entry.peer == Some(Side::Client));
        let opening = Vec::from_iter(requests.flat_map(|entry| entry.bytes.iter().copied()));
        match is_ours(&opening, &conversation.logins) {
            Some(true) => {
                (self.is_followed, self.count) = (true, self.count + 1);
                self.give_up().into_iter().for_each(|entry| self.feed(entry, true, conversation));
                Vec::new()
            }
            None if self.held.len() < MOST_HELD => Vec::new(),
            _ => self.give_up(),
        }
    }

    fn feed(&self, entry: Entry, goes_on: bool, conversation: &mut Conversation) {
        let (conn, from) = (self.count - 1, entry.peer.unwrap_or(Side::Client));
        if !goes_on {
            conversation.abandon(
                conn,
                from,
                format!("rows are missing before line {}", entry.line),
            );
        }
        conversation.feed(Stamp { t_ms: 0, conn, from }, &entry.bytes);
        entry.damage.into_iter().for_each(|why| conversation.abandon(conn, from, why));
    }
}
