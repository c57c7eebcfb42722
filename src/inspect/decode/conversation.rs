//! Following the many connections of one file.

use std::io;
use std::num::NonZeroUsize;

use lru::LruCache;
use runewire_core::ClientVersion;
use runewire_core::packet::Side;

use crate::inspect::connection::Connection;
use crate::inspect::logins::Logins;
use crate::inspect::timeline::{Stamp, Timeline};

/// How many connections are followed at once. Past that, the one silent for longest is ended.
pub(super) const MAX_CONNECTIONS: NonZeroUsize = NonZeroUsize::new(4096).unwrap();

/// A long read is decoded in pieces of this size, so that few packets wait to be printed.
const PIECE: usize = 16 << 10;

pub(super) struct Conversation {
    connections: LruCache<u64, Box<Connection>>,
    pub(super) logins: Logins,
    pub(super) timeline: Timeline,
    /// The time of the latest read.
    t_ms: u64,
}

impl Conversation {
    pub(super) fn new(timeline: Timeline, assumed: Option<ClientVersion>) -> Self {
        let connections = LruCache::new(MAX_CONNECTIONS);
        Self { connections, logins: Logins::new(assumed), timeline, t_ms: 0 }
    }

    pub(super) fn feed(&mut self, stamp: Stamp, bytes: &[u8]) -> io::Result<()> {
        self.t_ms = stamp.t_ms;
        if self.connections.len() == MAX_CONNECTIONS.get()
            && !self.connections.contains(&stamp.conn)
        {
            self.close_quietest()?;
        }
        let connection =
            self.connections.get_or_insert_mut(stamp.conn, || Box::new(Connection::new()));
        bytes.chunks(PIECE).try_for_each(|piece| {
            self.timeline.show(stamp, connection.feed(stamp.from, piece, &mut self.logins))
        })
    }

    /// Gives up on one side of a connection.
    pub(super) fn abandon(&mut self, conn: u64, from: Side, why: String) -> io::Result<()> {
        let loss = self.connections.peek_mut(&conn).and_then(|it| it.abandon(from, why));
        self.timeline.show(Stamp { t_ms: self.t_ms, conn, from }, loss)
    }

    pub(super) fn close(&mut self, conn: u64) -> io::Result<()> {
        let Some(mut connection) = self.connections.pop(&conn) else { return Ok(()) };
        [Side::Client, Side::Server].into_iter().try_for_each(|from| {
            self.timeline.show(Stamp { t_ms: self.t_ms, conn, from }, connection.finish(from))
        })
    }

    /// Ends every connection, and says whether everything was understood.
    pub(super) fn finish(mut self) -> io::Result<bool> {
        while !self.connections.is_empty() {
            self.close_quietest()?;
        }
        self.timeline.finish()
    }

    fn close_quietest(&mut self) -> io::Result<()> {
        let quietest = self.connections.peek_lru().map(|(conn, _)| *conn);
        quietest.map_or(Ok(()), |conn| self.close(conn))
    }
}
