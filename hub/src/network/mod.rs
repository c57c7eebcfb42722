//! Every connection, as a game sees them.

mod batch;
mod charging;
mod client;
mod delivery;
mod lifetime;
mod overflow;
mod recipient;
mod schedule;
mod sending;
mod table;

use std::fmt::{self, Display};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use runewire_core::Instant;
use runewire_core::connection::{self, Connection};
use runewire_core::service::{ConnectionId, Peer};

use batch::Batches;
use charging::{Meter, Rates};
pub(crate) use client::{Client, Flush, Lifecycle, Pause, consume};
use overflow::Overflow;
pub use recipient::{Recipient, Urgency};
use schedule::Schedule;
use sending::Scratch;
use table::Table;

use crate::log::RefusalLog;
use crate::{Limits, Metrics};

/// Every connection of a hub: what a game sends through, and asks about its clients.
///
/// Naming a connection that has closed is never an error; nothing happens.
pub struct Network {
    pub(crate) now: Instant,
    pub(crate) limits: Limits,
    pub(crate) config: connection::Config,
    pub(crate) clients: Table,
    pub(crate) schedule: Schedule,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) cause: Cause,
    pub(crate) meter: Meter,
    pub(crate) batches: Batches,
    rates: Rates,
    overflow: Vec<Overflow>,
    refusals: RefusalLog,
    scratch: Scratch,
}

/// Why packets are being sent, which decides how soon they go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    /// This connection's packet or departure. Its own replies go at once.
    Client(ConnectionId),
    /// A timer or a worker's result.
    Game,
    /// The hub's owner, or the hub itself. Everything goes at once.
    Outside,
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("connections", &self.clients.len()).finish_non_exhaustive()
    }
}

impl Network {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            now: Instant::START,
            config: limits.for_connection(),
            rates: Rates::new(&limits),
            overflow: Vec::new(),
            meter: Meter::default(),
            batches: Batches::default(),
            schedule: Schedule::new(&limits),
            limits,
            clients: Table::default(),
            metrics: Arc::new(Metrics::new()),
            cause: Cause::Outside,
            refusals: RefusalLog::default(),
            scratch: Scratch::default(),
        }
    }

    /// The time of the input that is being handled.
    #[inline]
    pub fn now(&self) -> Instant {
        self.now
    }

    /// The connections that are open.
    pub fn ids(&self) -> impl Iterator<Item = ConnectionId> {
        self.clients
            .iter()
            .filter(|client| client.lifecycle == Lifecycle::Open)
            .map(|client| client.id)
    }

    /// A connection's state machine, while it is open.
    #[inline]
    pub fn connection(&self, id: ConnectionId) -> Option<&Connection> {
        self.clients.open(id).map(|client| &client.connection)
    }

    /// The same, for telling it what only the game knows.
    pub fn connection_mut(&mut self, id: ConnectionId) -> Option<&mut Connection> {
        self.caught_up(id).map(|client| &mut client.connection)
    }

    /// An open client with all that it is owed in its outbox, for whatever may change that or its
    /// connection.
    #[inline]
    pub(crate) fn caught_up(&mut self, id: ConnectionId) -> Option<&mut Client> {
        let client = self.clients.open_mut(id)?;
        self.batches.catch_up(client);
        Some(client)
    }

    /// Who is on a connection.
    pub fn peer(&self, id: ConnectionId) -> Option<Peer> {
        self.clients.get(id).map(|client| client.peer)
    }

    /// The address to count this connection against in a [`Quota`](crate::Quota), unless it is exempt.
    pub fn limited_address(&self, id: ConnectionId) -> Option<IpAddr> {
        self.clients.get(id)?.counted_as
    }

    /// Counts a refusal by its reason and logs it, at a bounded rate. The connection stays open.
    pub fn note_refusal(&mut self, id: ConnectionId, reason: &'static str) {
        self.explain_refusal(id, reason, None);
    }

    pub(crate) fn explain_refusal(
        &mut self,
        id: ConnectionId,
        reason: &'static str,
        detail: Option<&dyn Display>,
    ) {
        if let Some(peer) = self.peer(id) {
            self.refuse_peer(peer.remote, reason, detail);
        }
    }

    fn refuse_peer(
        &mut self,
        peer: SocketAddr,
        reason: &'static str,
        detail: Option<&dyn Display>,
    ) {
        self.metrics.count_refusal(reason);
        self.refusals.note(self.now, peer, reason, detail);
    }
}
