//! How connections begin and end.

use std::net::IpAddr;
use std::time::Duration;

use runewire_core::connection::{Connection, Fatal, Phase};
use runewire_core::service::{ConnectionId, Output, Peer};

use super::table::counted_address;
use super::{Client, Lifecycle, Network};
use crate::limits::seconds;

const CROWDED_ADDRESS: &str = "too many connections from one address";

impl Network {
    /// Ends a connection once all that was sent to it has gone out. Nothing more is read from it.
    pub fn close(&mut self, id: ConnectionId) {
        if let Some(client) = self.clients.open_mut(id) {
            self.batches.catch_up(client);
            client.lifecycle = Lifecycle::Closing;
            client.inbox = Default::default();
            self.schedule.departed.push_back(id);
            self.schedule.flush_now(client);
        }
    }

    /// Ends a connection now, dropping what is unsent, and notes the refusal.
    pub fn abort(&mut self, id: ConnectionId, reason: &'static str) {
        if self.cut_off(id) {
            self.note_refusal(id, reason);
        }
    }

    /// Whether there was anything left to end.
    pub(super) fn cut_off(&mut self, id: ConnectionId) -> bool {
        let Some(client) =
            self.clients.get_mut(id).filter(|client| client.lifecycle != Lifecycle::Ended)
        else {
            return false;
        };
        if std::mem::replace(&mut client.lifecycle, Lifecycle::Ended) == Lifecycle::Open {
            self.schedule.departed.push_back(id);
        }
        self.batches.catch_up(client);
        (client.inbox, client.outbox) = Default::default();
        self.schedule.announce(Output::Abort(id));
        true
    }

    /// Ends a connection that broke the protocol, telling it so if it is still logging in.
    pub(crate) fn fail(&mut self, id: ConnectionId, fatal: Fatal) {
        let phase = self.connection(id).map(Connection::phase);
        if (phase, fatal) == (Some(Phase::Redirected), Fatal::LoginTimeout) {
            // It has followed the redirect on another connection, which is no fault.
            return self.close(id);
        }
        self.explain_refusal(id, fatal.reason(), Some(&fatal));
        let has_farewell = self.connection(id).and_then(Connection::farewell).is_some()
            || self.peer(id).is_some_and(|peer| peer.tunnelled);
        if fatal == Fatal::LoginTimeout && !has_farewell {
            // An orderly close would let a silent socket keep its descriptor for longer.
            self.cut_off(id);
        } else {
            self.dismiss(id);
        }
    }

    /// Closes, with the packet that keeps a client from waiting at its login screen for ever.
    pub(crate) fn dismiss(&mut self, id: ConnectionId) {
        if let Some(farewell) = self.connection(id).and_then(Connection::farewell) {
            self.send(id, farewell);
        }
        self.close(id);
    }

    pub(crate) fn admit(&mut self, peer: Peer) -> Option<ConnectionId> {
        let address = counted_address(peer, &self.limits);
        let refusal = match self.admitted() >= self.limits.total.get() as usize {
            true => Some("too many connections"),
            false => self.is_crowded(address).then_some(CROWDED_ADDRESS),
        };
        let Some(reason) = refusal else {
            let id = self.insert(peer, Lifecycle::Open);
            self.clients.count(id, address);
            self.metrics.count_open();
            return Some(id);
        };
        self.refuse_peer(peer.remote, reason, None);
        self.has_room_to_turn_away(address).then(|| {
            let id = self.insert(peer, Lifecycle::OverCap);
            self.turn_away(id, address);
            id
        })
    }

    /// Records what a transport has learned of who is connected.
    pub(crate) fn identify(&mut self, id: ConnectionId, peer: Peer) {
        self.clients.uncount(id);
        let Some(client) = self.clients.get_mut(id) else { return };
        client.peer = peer;
        let address = counted_address(peer, &self.limits);
        if client.lifecycle != Lifecycle::Open {
            if !self.identify_overflow(id, address) {
                self.cut_off(id);
            }
        } else if !self.is_crowded(address) {
            self.clients.count(id, address);
        } else if self.has_room_to_turn_away(address) {
            self.note_refusal(id, CROWDED_ADDRESS);
            self.turn_away(id, address);
        } else {
            self.abort(id, CROWDED_ADDRESS);
        }
    }

    /// Forgets a connection whose socket is gone.
    pub(crate) fn remove(&mut self, id: ConnectionId) {
        if self.clients.remove(id).is_some() && self.forget_overflow(id) {
            self.metrics.count_close();
        }
    }

    fn insert(&mut self, peer: Peer, lifecycle: Lifecycle) -> ConnectionId {
        let connection = Connection::new(self.now, self.config);
        self.clients.insert(|id| Client::new(id, peer, connection, lifecycle))
    }

    fn is_crowded(&self, address: Option<IpAddr>) -> bool {
        address.is_some_and(|it| self.clients.count_from(it) >= self.limits.per_address.get())
    }

    /// Leaves a time, just ended, out of what clients are blamed for.
    pub(crate) fn excuse_pause(&mut self, pause: Duration) {
        for client in self.clients.iter_mut() {
            client.connection.excuse_silence(self.now, pause);
            client.stalled_since = client.stalled_since.map(|since| self.now.min(since + pause));
        }
    }

    /// Ends the connections that have been silent, or have read nothing, for too long.
    pub(crate) fn sweep(&mut self) {
        let (now, patience) = (self.now, seconds(self.limits.stall_seconds));
        let (mut stalled, mut overdue) = (Vec::new(), Vec::new());
        for client in self.clients.iter_mut() {
            let is_owed = !client.outbox.is_empty() || client.lifecycle == Lifecycle::Closing;
            if is_owed && now - *client.stalled_since.get_or_insert(now) >= patience {
                stalled.push(client.id);
            } else if let (Lifecycle::Open, Err(fatal)) =
                (client.lifecycle, client.connection.check_deadline(now))
            {
                overdue.push((client.id, fatal));
            }
        }
        self.expire_overflow(Some(now));
        stalled.into_iter().for_each(|id| self.abort(id, "client stopped reading"));
        overdue.into_iter().for_each(|(id, fatal)| self.fail(id, fatal));
    }
}
