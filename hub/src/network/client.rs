//! One connection's state and buffers.

use std::net::IpAddr;

use bytes::{Buf, BytesMut};
use runewire_core::Instant;
use runewire_core::connection::Connection;
use runewire_core::service::{ConnectionId, Peer};

use super::charging::{Debts, Meter};

/// An emptied buffer larger than this is freed, so that one burst does not cost for good.
const KEPT_CAPACITY: usize = 4096;

#[derive(Debug)]
pub(crate) struct Client {
    pub(crate) id: ConnectionId,
    pub(crate) peer: Peer,
    /// The address that it counts against, unless it is exempt.
    pub(crate) counted_as: Option<IpAddr>,
    pub(crate) connection: Connection,
    pub(crate) life: Life,
    pub(crate) inbox: BytesMut,
    pub(crate) pause: Pause,
    pub(super) debts: Debts,
    /// What the packet being handled has caused this client to be sent.
    pub(super) meter: Meter,
    pub(crate) outbox: BytesMut,
    pub(crate) flush: Flush,
    /// Until when a timer's packet would follow an earlier write closely, and so should gather.
    pub(crate) busy_until: Instant,
    /// When a sweep first found bytes waiting, if none have been taken since.
    pub(crate) stalled_since: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Life {
    Open,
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
    pub(crate) fn new(id: ConnectionId, peer: Peer, connection: Connection) -> Self {
        Self {
            id,
            peer,
            counted_as: None,
            connection,
            life: Life::Open,
            inbox: BytesMut::new(),
            pause: Pause::No,
            debts: Debts::default(),
            meter: Meter::default(),
            outbox: BytesMut::new(),
            flush: Flush::Idle,
            busy_until: Instant::START,
            stalled_since: None,
        }
    }
}

/// Drops `count` bytes from the front of a buffer.
pub(crate) fn consume(buffer: &mut BytesMut, count: usize) {
    buffer.advance(count);
    if buffer.is_empty() && buffer.try_reclaim(KEPT_CAPACITY + 1) {
        *buffer = BytesMut::new();
    }
}
