//! One connection's state and buffers.

use std::net::IpAddr;

use bytes::{Buf, BytesMut};
use runewire_core::Instant;
use runewire_core::connection::Connection;
use runewire_core::service::{ConnectionId, Peer};

use super::charging::{Debts, Share};

/// An emptied buffer larger than this is freed, so that one burst does not cost for good.
const KEPT_CAPACITY: usize = 4096;

#[derive(Debug)]
pub(crate) struct Client {
    pub(crate) id: ConnectionId,
    pub(crate) peer: Peer,
    /// The address that it counts against, unless it is exempt.
    pub(crate) counted_as: Option<IpAddr>,
    pub(crate) connection: Connection,
    pub(crate) lifecycle: Lifecycle,
    pub(crate) inbox: BytesMut,
    pub(crate) pause: Pause,
    pub(super) debts: Debts,
    pub(super) share: Share,
    pub(crate) outbox: BytesMut,
    /// Whether packets in a batch may come after its outbox.
    pub(super) reads_batch: bool,
    pub(crate) flush: Flush,
    /// How much of the outbox must leave before it has been told of a change to its trade.
    pub(super) trade_backlog: Option<usize>,
    /// Until when a timer's packet would follow the last one closely, and so should gather.
    pub(crate) busy_until: Instant,
    /// When a sweep first found bytes waiting, if none have been taken since.
    pub(crate) stalled_since: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lifecycle {
    Open,
    /// The game does not have it. It is read until it can be told so.
    OverCap,
    /// The game has lost it; the socket stays until the outbox is empty.
    Closing,
    /// The runtime has been told to close the socket, or has lost it.
    Ended,
}

/// Why the inbox is not being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    No,
    ForAnswer,
    /// An entry in the schedule will resume it.
    Scheduled,
    /// The same, and the socket is not read meanwhile.
    Resting,
}

/// What the runtime has been told, or will be, about the outbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flush {
    Idle,
    GatheringUntil(Instant),
    Queued,
    /// The runtime will keep asking until it is told that there is no more.
    Announced,
}

impl Client {
    pub(crate) fn new(
        id: ConnectionId,
        peer: Peer,
        connection: Connection,
        lifecycle: Lifecycle,
    ) -> Self {
        Self {
            id,
            peer,
            counted_as: None,
            connection,
            lifecycle,
            inbox: BytesMut::new(),
            pause: Pause::No,
            debts: Debts::default(),
            share: Share::default(),
            outbox: BytesMut::new(),
            reads_batch: false,
            flush: Flush::Idle,
            trade_backlog: None,
            busy_until: Instant::START,
            stalled_since: None,
        }
    }

    /// Notes that the last packet in the outbox tells of a change that another made to its trade.
    pub(super) fn hold_trade(&mut self) {
        self.trade_backlog = Some(self.outbox.len());
        self.connection.set_trade_change_unsent(true);
    }

    #[inline]
    pub(crate) fn take_input(&mut self, bytes: &[u8]) {
        // What is in the inbox already may have come before the change left.
        if self.trade_backlog.take_if(|bytes| *bytes == 0 && self.inbox.is_empty()).is_some() {
            self.connection.set_trade_change_unsent(false);
        }
        self.inbox.extend_from_slice(bytes);
    }

    /// Moves what fits of the outbox into `out`, and says how much that was.
    pub(super) fn take_output(&mut self, out: &mut [u8]) -> usize {
        let count = self.outbox.len().min(out.len());
        if count > 0 {
            out[..count].copy_from_slice(&self.outbox[..count]);
            consume(&mut self.outbox, count);
            self.stalled_since = None;
            self.trade_backlog = self.trade_backlog.map(|bytes| bytes.saturating_sub(count));
        }
        count
    }
}

/// Drops `count` bytes from the front of a buffer.
#[inline]
pub(crate) fn consume(buffer: &mut BytesMut, count: usize) {
    buffer.advance(count);
    if buffer.is_empty() && buffer.try_reclaim(KEPT_CAPACITY + 1) {
        *buffer = BytesMut::new();
    }
}
