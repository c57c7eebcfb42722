mod forwarding;
mod handshake;
mod incoming;
mod outgoing;
mod tunnel;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;
use std::task::Waker;

use runewire_core::Instant;
use runewire_core::service::{Closed, ConnectionId, MAX_READ, Output, Peer, Service, Transmit};

use self::forwarding::ForwardingProxies;
use self::handshake::{Handshake, Progress};
use self::tunnel::{AfterRead, Tunnel};
use super::AddressRange;
use super::table::Table;

/// Accepts WebSocket clients, as ClassicUO speaks the protocol, beside plain ones on one port.
///
/// A connection whose first four bytes are `GET ` is a WebSocket, so a server must never issue
/// those bytes as a key. Its binary messages carry the usual byte stream, whatever their borders,
/// and text messages are ignored. The service inside sees [`Peer::tunnelled`] set before any
/// input, and must not speak first. Every other connection passes through untouched.
///
/// A request may be 8 KiB long and a message 128 KiB. Reading slows to 64 KiB a second of whatever
/// is not binary content. There is no TLS: for `wss://`, put a reverse proxy in front, and name it
/// in [`with_forwarding_proxies`](Self::with_forwarding_proxies).
#[derive(Debug)]
pub struct WebSocket<S> {
    inner: S,
    table: Table<State>,
    proxies: ForwardingProxies,
    /// When to read again from those that are over their rate.
    resting: BinaryHeap<Reverse<(Instant, ConnectionId)>>,
    /// Room to unmask into, which is empty between calls.
    payload: Vec<u8>,
}

enum State {
    Opening(Peer, Handshake),
    Open(Tunnel),
}

impl<S> WebSocket<S> {
    /// Wraps `inner`.
    pub fn new(inner: S) -> Self {
        let (proxies, resting, payload) = Default::default();
        Self { inner, table: Table::new(), proxies, resting, payload }
    }

    /// Takes the client's address from `X-Forwarded-For` in requests that come from `proxies`, and
    /// in no others. Their connections open with [`Peer::awaiting_proxy`] set, until the request.
    pub fn with_forwarding_proxies(self, proxies: impl IntoIterator<Item = AddressRange>) -> Self {
        Self { proxies: ForwardingProxies(proxies.into_iter().collect()), ..self }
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

impl<S: Service> WebSocket<S> {
    fn receive(
        &mut self,
        now: Instant,
        id: ConnectionId,
        bytes: &[u8],
    ) -> Result<(), &'static str> {
        let Some(Ok(state)) = self.table.get(id) else { return Ok(()) };
        match state {
            State::Opening(peer, handshake) => match handshake.receive(bytes)? {
                Progress::Incomplete => {}
                Progress::Plain(received) => {
                    if self.proxies.contains(peer.remote) {
                        self.inner.handle_peer(now, id, *peer);
                    }
                    self.table.release(id);
                    self.pass_inward(now, id, &received);
                }
                Progress::Accepted { request, response, rest } => {
                    peer.tunnelled = true;
                    peer.remote = self.proxies.client(peer.remote, &request);
                    self.inner.handle_peer(now, id, *peer);
                    *state = State::Open(Tunnel::new(response));
                    self.table.announce(id);
                    return self.receive(now, id, &rest);
                }
            },
            State::Open(tunnel) => {
                let mut payload = mem::take(&mut self.payload);
                let AfterRead { owes_reply, wake_at } = tunnel.receive(now, bytes, &mut payload);
                if owes_reply {
                    self.table.announce(id);
                }
                self.resting.extend(wake_at.map(|time| Reverse((time, id))));
                self.pass_inward(now, id, &payload);
                payload.clear();
                self.payload = payload;
            }
        }
        Ok(())
    }

    fn pass_inward(&mut self, now: Instant, id: ConnectionId, bytes: &[u8]) {
        bytes.chunks(MAX_READ).for_each(|piece| self.inner.handle_input(now, id, piece));
    }
}

impl<S: Service> Service for WebSocket<S> {
    fn handle_open(&mut self, now: Instant, peer: Peer) -> Option<ConnectionId> {
        let id = self.inner.handle_open(now, self.proxies.provisional(peer))?;
        self.table.insert(id, State::Opening(peer, Handshake::default()));
        Some(id)
    }

    fn handle_peer(&mut self, now: Instant, id: ConnectionId, mut peer: Peer) {
        match self.table.get(id) {
            Some(Ok(State::Opening(known, _))) => {
                (*known, peer) = (peer, self.proxies.provisional(peer))
            }
            Some(Ok(State::Open(..))) => peer.tunnelled = true,
            _ => {}
        }
        self.inner.handle_peer(now, id, peer);
    }

    fn handle_input(&mut self, now: Instant, id: ConnectionId, bytes: &[u8]) {
        if self.table.get(id).is_none() {
            self.inner.handle_input(now, id, bytes);
        } else if let Err(reason) = self.receive(now, id, bytes) {
            self.table.refuse(id, reason);
        }
    }

    fn handle_closed(&mut self, now: Instant, id: ConnectionId, why: Closed) {
        let why = match self.table.get(id) {
            Some(Ok(State::Open(tunnel))) => tunnel.ending().unwrap_or(why),
            _ => why,
        };
        self.inner.handle_closed(now, id, self.table.close(id, why));
    }

    fn handle_shutdown(&mut self, now: Instant) {
        self.inner.handle_shutdown(now);
    }

    fn wants_input(&self, id: ConnectionId) -> bool {
        let is_resting = matches!(self.table.peek(id), Some(State::Open(it)) if it.is_resting);
        !is_resting && self.inner.wants_input(id)
    }

    fn poll_transmit(&mut self, id: ConnectionId, out: &mut [u8]) -> Transmit {
        match self.table.get(id) {
            Some(Ok(State::Open(tunnel))) => {
                tunnel.outgoing.transmit(out, |room| self.inner.poll_transmit(id, room))
            }
            Some(Err(_)) => Transmit::Idle,
            None | Some(Ok(State::Opening(..))) => self.inner.poll_transmit(id, out),
        }
    }

    fn poll(&mut self, now: Instant, waker: &Waker) -> Output {
        while let Some(&Reverse((_, id))) = self.resting.peek().filter(|next| next.0.0 <= now) {
            self.resting.pop();
            if let Some(Ok(State::Open(tunnel))) = self.table.get(id) {
                tunnel.is_resting = false;
                self.table.announce(id);
            }
        }
        match self.table.next_output().unwrap_or_else(|| self.inner.poll(now, waker)) {
            Output::Wait(until) => {
                let next_read = self.resting.peek().map(|Reverse((time, _))| *time);
                Output::Wait(until.into_iter().chain(next_read).min())
            }
            output => output,
        }
    }
}
