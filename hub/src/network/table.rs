//! The open connections, by id and by address.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::{IpAddr, Ipv6Addr};

use runewire_core::service::{ConnectionId, Peer, Slot, Slots};

use super::{Client, Lifecycle};
use crate::Limits;

#[derive(Debug, Default)]
pub(crate) struct Table {
    slots: Slots<Vec<Slot<Client>>>,
    free: Vec<u32>,
    opened: u32,
    per_address: HashMap<IpAddr, u32>,
}

impl Table {
    #[inline]
    pub(crate) fn get(&self, id: ConnectionId) -> Option<&Client> {
        self.slots.get(id)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, id: ConnectionId) -> Option<&mut Client> {
        self.slots.get_mut(id)
    }

    /// The client, unless the game has lost it.
    #[inline]
    pub(crate) fn open(&self, id: ConnectionId) -> Option<&Client> {
        self.get(id).filter(|client| client.lifecycle == Lifecycle::Open)
    }

    #[inline]
    pub(crate) fn open_mut(&mut self, id: ConnectionId) -> Option<&mut Client> {
        self.get_mut(id).filter(|client| client.lifecycle == Lifecycle::Open)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Client> {
        self.slots.iter().map(|(_, client)| client)
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Client> {
        self.slots.iter_mut().map(|(_, client)| client)
    }

    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn insert(&mut self, make: impl FnOnce(ConnectionId) -> Client) -> ConnectionId {
        let slot = self.free.pop().unwrap_or(self.len() as u32);
        self.opened = self.opened.wrapping_add(1);
        let id = ConnectionId::new(slot, self.opened);
        self.slots.insert(id, make(id));
        id
    }

    pub(crate) fn remove(&mut self, id: ConnectionId) -> Option<Client> {
        self.uncount(id);
        let client = self.slots.remove(id)?;
        self.free.push(id.slot() as u32);
        Some(client)
    }

    pub(super) fn count_from(&self, address: IpAddr) -> u32 {
        self.per_address.get(&address).copied().unwrap_or(0)
    }

    /// Counts a connection against an address, if it has one.
    pub(super) fn count(&mut self, id: ConnectionId, address: Option<IpAddr>) {
        if let Some((client, address)) = self.slots.get_mut(id).zip(address) {
            client.counted_as = Some(address);
            *self.per_address.entry(address).or_default() += 1;
        }
    }

    pub(super) fn uncount(&mut self, id: ConnectionId) {
        let Some(address) = self.get_mut(id).and_then(|client| client.counted_as.take()) else {
            return;
        };
        if let Entry::Occupied(mut count) = self.per_address.entry(address) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}

pub(super) fn counted_address(peer: Peer, limits: &Limits) -> Option<IpAddr> {
    match peer.remote.ip().to_canonical() {
        _ if peer.awaiting_proxy => None,
        address if address.is_loopback() && limits.exempt_loopback => None,
        // One subscriber has a whole /64.
        IpAddr::V6(address) => Some(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
        address => Some(address),
    }
}
