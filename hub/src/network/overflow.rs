//! Connections over a cap. A client that is logging in does not notice a bare close, and only its
//! login shows how a refusal must be compressed and encrypted. So a few are kept until that comes,
//! unknown to the game.

use std::net::IpAddr;
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::connection::{Phase, Received};
use runewire_core::service::ConnectionId;

use super::{Lifecycle, Network, consume};

/// Past these, in all and from one address, a socket is closed at once.
const MOST: usize = 256;
const MOST_PER_ADDRESS: usize = 16;

const PATIENCE: Duration = Duration::from_secs(2);

/// Enough for a seed, both kinds of hardware report and a login.
const MOST_BYTES: usize = 1024;

/// A connection that is being turned away, until its socket is gone.
#[derive(Debug)]
pub(super) struct Overflow {
    id: ConnectionId,
    address: Option<IpAddr>,
    deadline: Instant,
    received: usize,
    /// Whether it was let in at first, before a proxy named its address.
    was_counted: bool,
}

impl Network {
    /// How many connections count towards the total.
    pub(super) fn admitted(&self) -> usize {
        self.clients.len() - self.overflow.len()
    }

    pub(super) fn has_room_to_turn_away(&self, address: Option<IpAddr>) -> bool {
        let alike = self.overflow.iter().filter(|it| address.is_some() && it.address == address);
        self.overflow.len() < MOST && alike.count() < MOST_PER_ADDRESS
    }

    pub(super) fn turn_away(&mut self, id: ConnectionId, address: Option<IpAddr>) {
        let Some(client) = self.clients.get_mut(id) else { return };
        let was_counted = client.lifecycle == Lifecycle::Open;
        if was_counted {
            self.schedule.departed.push_back(id);
        }
        client.lifecycle = Lifecycle::OverCap;
        let deadline = self.now + PATIENCE;
        self.overflow.push(Overflow { id, address, deadline, received: 0, was_counted });
    }

    /// Takes note of the address that a proxy names for one, and says whether there is room for it.
    pub(super) fn identify_overflow(&mut self, id: ConnectionId, address: Option<IpAddr>) -> bool {
        let Some(index) = self.overflow.iter().position(|it| it.id == id) else { return true };
        let entry = self.overflow.swap_remove(index);
        let has_room = self.has_room_to_turn_away(address);
        self.overflow.push(Overflow { address, ..entry });
        has_room
    }

    pub(crate) fn read_overflow(&mut self, id: ConnectionId, bytes: &[u8]) {
        let Some(entry) = self.overflow.iter_mut().find(|it| it.id == id) else { return };
        let Some(client) = self.clients.get_mut(id).filter(|it| it.lifecycle == Lifecycle::OverCap)
        else {
            return;
        };
        let bytes = &bytes[..bytes.len().min(MOST_BYTES - entry.received)];
        entry.received += bytes.len();
        client.inbox.extend_from_slice(bytes);
        while client.connection.phase() == Phase::Opening {
            let length = match client.connection.receive(self.now, &mut client.inbox) {
                Ok(Received::Frame { bytes, .. }) => bytes.len(),
                Ok(Received::Incomplete) if entry.received < MOST_BYTES => return,
                _ => break,
            };
            consume(&mut client.inbox, length);
        }
        self.refuse_login(id);
    }

    /// Ends the wait for those whose time is up by `time`, or for all.
    pub(crate) fn expire_overflow(&mut self, time: Option<Instant>) {
        let is_due = |it: &&Overflow| time.is_none_or(|time| it.deadline <= time);
        let due: Vec<_> = self.overflow.iter().filter(is_due).map(|it| it.id).collect();
        due.into_iter().for_each(|id| self.refuse_login(id));
    }

    /// Forgets a connection whose socket is gone, and says whether the metrics count it as open.
    pub(super) fn forget_overflow(&mut self, id: ConnectionId) -> bool {
        let index = self.overflow.iter().position(|it| it.id == id);
        index.is_none_or(|index| self.overflow.swap_remove(index).was_counted)
    }

    fn refuse_login(&mut self, id: ConnectionId) {
        let Some(client) = self.clients.get_mut(id).filter(|it| it.lifecycle == Lifecycle::OverCap)
        else {
            return;
        };
        let mut out = [0; 16];
        match client.connection.farewell() {
            Some(farewell) => client
                .outbox
                .extend(client.connection.send(self.now, farewell, &mut out).unwrap_or(&[])),
            None if client.peer.tunnelled => {}
            None => {
                self.cut_off(id);
                return;
            }
        }
        client.lifecycle = Lifecycle::Closing;
        self.schedule.flush_now(client);
    }
}
