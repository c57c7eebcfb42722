//! Whom a packet is for, and how soon.

use runewire_core::service::ConnectionId;

/// How long a packet that another client or a timer caused may wait, so that one write carries many.
/// It leaves sooner if anything else does, and order is always kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Urgency {
    /// For up to [`far_gather_ms`](crate::Limits::far_gather_ms).
    Far,
    /// For up to [`near_gather_ms`](crate::Limits::near_gather_ms).
    Near,
}

/// A connection, and how soon it needs a packet. See [`broadcast_to`](super::Network::broadcast_to).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipient {
    pub(super) id: ConnectionId,
    pub(super) urgency: Urgency,
}

impl Recipient {
    /// This connection, this soon.
    #[inline]
    pub fn new(id: ConnectionId, urgency: Urgency) -> Self {
        Self { id, urgency }
    }
}

impl From<ConnectionId> for Recipient {
    /// As [`Urgency::Near`].
    #[inline]
    fn from(id: ConnectionId) -> Self {
        Self::new(id, Urgency::Near)
    }
}
