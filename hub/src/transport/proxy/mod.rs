mod header;

use std::task::Waker;

use runewire_core::Instant;
use runewire_core::service::{Closed, ConnectionId, MAX_READ, Output, Peer, Service, Transmit};

use self::header::{Header, Version};
use super::address_range::{AddressRange, canonical};
use super::table::Table;

/// Learns a client's real address from the PROXY protocol, version 1 or 2.
///
/// A connection from a trusted address must start with the header, and opens with
/// [`Peer::awaiting_proxy`] set until that has come. Any other connection that starts with one is
/// refused. A header that names no IP client, such as a health check's `LOCAL`, leaves the proxy's
/// own address in place. Extensions are skipped, up to 4 KiB.
#[derive(Debug)]
pub struct ProxyProtocol<S> {
    inner: S,
    trusted: Vec<AddressRange>,
    table: Table<Opening>,
}

struct Opening {
    peer: Peer,
    received: Vec<u8>,
}

impl<S> ProxyProtocol<S> {
    /// Wraps `inner`, believing only the proxies in `trusted`.
    pub fn new(inner: S, trusted: impl IntoIterator<Item = AddressRange>) -> Self {
        Self { inner, trusted: trusted.into_iter().collect(), table: Table::new() }
    }

    /// The service inside.
    pub fn get_ref(&self) -> &S {
        &self.inner
    }

    /// Gives back the service inside.
    pub fn into_inner(self) -> S {
        self.inner
    }
}

impl Opening {
    /// The length of the header, which is 0 for a direct client, or `None` if it is too soon to say.
    fn header_len(&mut self) -> Result<Option<usize>, &'static str> {
        if !self.peer.awaiting_proxy {
            return match Version::of(&self.received) {
                Version::Undecided => Ok(None),
                Version::Neither => Ok(Some(0)),
                _ => Err("a PROXY header came from an address that is not a trusted proxy"),
            };
        }
        let Some(Header { len, ends }) = Header::parse(&self.received)? else { return Ok(None) };
        if let Some((remote, local)) = ends {
            (self.peer.remote, self.peer.local) = (canonical(remote), canonical(local));
        }
        self.peer.awaiting_proxy = false;
        Ok(Some(len))
    }
}

impl<S: Service> Service for ProxyProtocol<S> {
    fn handle_open(&mut self, now: Instant, mut peer: Peer) -> Option<ConnectionId> {
        peer.remote = canonical(peer.remote);
        peer.local = canonical(peer.local);
        peer.awaiting_proxy = self.trusted.iter().any(|network| network.contains(peer.remote.ip()));
        let id = self.inner.handle_open(now, peer)?;
        self.table.insert(id, Opening { peer, received: Vec::new() });
        Some(id)
    }

    fn handle_peer(&mut self, now: Instant, id: ConnectionId, mut peer: Peer) {
        if let Some(Ok(opening)) = self.table.get(id) {
            peer.awaiting_proxy = opening.peer.awaiting_proxy;
            opening.peer = peer;
        }
        self.inner.handle_peer(now, id, peer);
    }

    fn handle_input(&mut self, now: Instant, id: ConnectionId, bytes: &[u8]) {
        let opening = match self.table.get(id) {
            None => return self.inner.handle_input(now, id, bytes),
            Some(Err(_)) => return,
            Some(Ok(opening)) => opening,
        };
        opening.received.extend(bytes);
        match opening.header_len() {
            Ok(None) => {}
            Ok(Some(len)) => {
                if len > 0 {
                    self.inner.handle_peer(now, id, opening.peer);
                }
                for piece in opening.received[len..].chunks(MAX_READ) {
                    self.inner.handle_input(now, id, piece);
                }
                self.table.release(id);
            }
            Err(reason) => self.table.refuse(id, reason),
        }
    }

    fn handle_closed(&mut self, now: Instant, id: ConnectionId, why: Closed) {
        self.inner.handle_closed(now, id, self.table.close(id, why));
    }

    fn handle_shutdown(&mut self, now: Instant) {
        self.inner.handle_shutdown(now);
    }

    fn wants_input(&self, id: ConnectionId) -> bool {
        self.inner.wants_input(id)
    }

    fn poll_transmit(&mut self, id: ConnectionId, out: &mut [u8]) -> Transmit {
        self.inner.poll_transmit(id, out)
    }

    fn poll(&mut self, now: Instant, waker: &Waker) -> Output {
        self.table.next_output().unwrap_or_else(|| self.inner.poll(now, waker))
    }
}
