//! Following many connections at once.

use std::collections::VecDeque;
use std::fmt;
use std::num::NonZeroUsize;

use lru::LruCache;
use runewire_core::packet::Side;

use super::connection::Connection;
use super::event::Event;
use super::logins::Logins;
use super::timeline::record_of;
use super::websocket::Transport;
use crate::fault::Fault;
use crate::options::Options;
use crate::record::{Origin, Record, Stamp};

/// How many connections are followed at once. Past that, the one silent for longest is ended.
pub(crate) const MAX_CONNECTIONS: NonZeroUsize = NonZeroUsize::new(4096).unwrap();

/// A long read is decoded in pieces of this size, so that few packets wait to be taken.
const PIECE: usize = 16 << 10;

/// Turns the bytes that sockets carried into packets. It does no I/O.
///
/// It follows login and game connections, plain or WebSocket, carries a client's version from one
/// to the other, decrypts and decompresses. Call [`feed`](Self::feed) with each read, in order, and
/// take what that completed from [`records`](Self::records).
///
/// ```
/// use runewire_core::packet::Side;
/// use runewire_inspect::{Conversation, Options, Stamp};
///
/// let mut conversation = Conversation::new(&Options::default());
/// conversation.feed(Stamp { t_ms: 0, conn: 0, from: Side::Client }, b"\x7F\0\0\x01\xF1\0\x04\xFF");
/// let names = Vec::from_iter(conversation.records().map(|it| it.packet().unwrap().name()));
/// assert_eq!(names, ["Seed", "ShardQuery"]);
/// ```
pub struct Conversation {
    pub(crate) options: Options,
    pub(crate) logins: Logins,
    connections: LruCache<u64, Box<(Transport, Connection)>>,
    work: VecDeque<Work>,
    events: VecDeque<(Stamp, Event)>,
    /// The time of the latest read.
    t_ms: u64,
}

enum Work {
    Read(Stamp, Vec<u8>),
    /// Bytes that have been taken out of their transport.
    Unwrapped(Stamp, Vec<u8>),
    Abandon(Stamp, String),
    Close {
        t_ms: u64,
        conn: u64,
    },
    CloseAll,
    Report(Option<Stamp>, String),
}

impl Conversation {
    /// One with no connections yet.
    pub fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            logins: Logins::new(options.client_version),
            connections: LruCache::sparse(MAX_CONNECTIONS),
            work: VecDeque::new(),
            events: VecDeque::new(),
            t_ms: 0,
        }
    }

    /// Takes the next bytes from one side of a connection. A new number opens a new connection.
    pub fn feed(&mut self, stamp: Stamp, bytes: &[u8]) {
        self.t_ms = stamp.t_ms;
        self.work.extend(bytes.chunks(PIECE).map(|piece| Work::Read(stamp, piece.into())));
    }

    /// Ends a connection. A packet that it was in the middle of is a fault.
    pub fn close(&mut self, conn: u64) {
        self.work.push_back(Work::Close { t_ms: self.t_ms, conn });
    }

    /// Ends every connection.
    pub fn close_all(&mut self) {
        self.work.push_back(Work::CloseAll);
    }

    /// The records that what has been fed completes. What is not taken waits for the next call.
    pub fn records(&mut self) -> impl Iterator<Item = Record> {
        std::iter::from_fn(|| self.next_record())
    }

    /// Gives up on one side of a connection.
    pub(crate) fn abandon(&mut self, conn: u64, from: Side, why: String) {
        self.work.push_back(Work::Abandon(Stamp { t_ms: self.t_ms, conn, from }, why));
    }

    /// Tells of damage to the input: to one read, or as a whole.
    pub(crate) fn report(&mut self, stamp: Option<Stamp>, why: String) {
        self.work.push_back(Work::Report(stamp, why));
    }

    pub(crate) fn next_record(&mut self) -> Option<Record> {
        loop {
            while let Some((stamp, event)) = self.events.pop_front() {
                if let Some(record) = record_of(stamp, event, &self.options) {
                    return Some(record);
                }
            }
            match self.work.pop_front()? {
                Work::Read(stamp, bytes) => self.unwrap(stamp, bytes),
                Work::Unwrapped(stamp, bytes) => self.follow(stamp, |connection, logins| {
                    connection.feed(stamp.from, &bytes, logins)
                }),
                Work::Abandon(stamp, why) => self.follow(stamp, |connection, _| {
                    Vec::from_iter(connection.abandon(stamp.from, why))
                }),
                Work::Close { t_ms, conn } => self.end(t_ms, conn),
                Work::CloseAll => while self.end_quietest(self.t_ms) {},
                Work::Report(stamp, why) => {
                    return Some(Record::of_fault(
                        stamp.map(Origin::Conversation),
                        Fault::new(why),
                    ));
                }
            }
        }
    }

    fn unwrap(&mut self, stamp: Stamp, bytes: Vec<u8>) {
        let is_full = self.connections.len() == MAX_CONNECTIONS.get();
        if is_full && !self.connections.contains(&stamp.conn) {
            self.end_quietest(stamp.t_ms);
        }
        let fresh = || Box::new((Transport::default(), Connection::new()));
        let (transport, _) = &mut **self.connections.get_or_insert_mut(stamp.conn, fresh);
        let (bytes, loss) = transport.unwrap(stamp.from, bytes);
        let pieces = bytes.chunks(PIECE).map(|piece| Work::Unwrapped(stamp, piece.into()));
        let next = pieces.chain(loss.map(|why| Work::Abandon(stamp, why)));
        next.rev().for_each(|work| self.work.push_front(work));
    }

    fn follow(
        &mut self,
        stamp: Stamp,
        step: impl FnOnce(&mut Connection, &mut Logins) -> Vec<Event>,
    ) {
        if let Some(followed) = self.connections.peek_mut(&stamp.conn) {
            let events = step(&mut followed.1, &mut self.logins);
            self.events.extend(events.into_iter().map(|event| (stamp, event)));
        }
    }

    fn end(&mut self, t_ms: u64, conn: u64) {
        for from in [Side::Client, Side::Server] {
            self.follow(Stamp { t_ms, conn, from }, |it, _| Vec::from_iter(it.finish(from)));
        }
        self.connections.pop(&conn);
    }

    fn end_quietest(&mut self, t_ms: u64) -> bool {
        let quietest = self.connections.peek_lru().map(|(conn, _)| *conn);
        quietest.inspect(|conn| self.end(t_ms, *conn)).is_some()
    }
}

// What waits may hold a password.
impl fmt::Debug for Conversation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Conversation")
            .field("open", &self.connections.len())
            .finish_non_exhaustive()
    }
}
