mod handshake;
mod incoming;
mod outgoing;

use std::mem;
use std::task::Waker;

use runewire_core::Instant;
use runewire_core::service::{Closed, ConnectionId, MAX_READ, Output, Peer, Service, Transmit};

use self::handshake::{Handshake, Progress};
use self::incoming::{Control, Incoming};
use self::outgoing::Outgoing;
use super::table::Table;

/// Accepts WebSocket clients, as ClassicUO speaks the protocol, beside plain ones on one port.
///
/// A connection whose first four bytes are `GET ` is a WebSocket, so a server must never issue
/// those bytes as a key. Its binary messages carry the usual byte stream, whatever their borders,
/// and text messages are ignored. The service inside sees [`Peer::tunnelled`] set before any
/// input, and must not speak first. Every other connection passes through untouched.
///
/// A request may be 8 KiB long and a message 128 KiB. There is no TLS: for `wss://`, put a reverse
/// proxy in front.
#[derive(Debug)]
pub struct WebSocket<S> {
    inner: S,
    table: Table<State>,
    /// Room to unmask into, which is empty between calls.
    payload: Vec<u8>,
}

enum State {
    Opening(Peer, Handshake),
    Open(Incoming, Outgoing),
}

impl<S> WebSocket<S> {
    /// Wraps `inner`.
    pub fn new(inner: S) -> Self {
        Self { inner, table: Table::new(), payload: Vec::new() }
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
                    self.table.release(id);
                    self.pass_inward(now, id, &received);
                }
                Progress::Accepted { response, rest } => {
                    peer.tunnelled = true;
                    self.inner.handle_peer(now, id, *peer);
                    *state = State::Open(Incoming::default(), Outgoing::new(response));
                    self.table.announce(id);
                    return self.receive(now, id, &rest);
                }
            },
            State::Open(incoming, outgoing) => {
                let mut payload = mem::take(&mut self.payload);
                let mut owes_reply = false;
                let result = incoming.receive(bytes, &mut payload, |control| {
                    owes_reply = true;
                    match control {
                        Control::Ping(data) => outgoing.answer_ping(data),
                        Control::Close => outgoing.close_when_idle(),
                    }
                });
                if owes_reply {
                    self.table.announce(id);
                }
                self.pass_inward(now, id, &payload);
                payload.clear();
                self.payload = payload;
                return result;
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
        let id = self.inner.handle_open(now, peer)?;
        self.table.insert(id, State::Opening(peer, Handshake::default()));
        Some(id)
    }

    fn handle_peer(&mut self, now: Instant, id: ConnectionId, mut peer: Peer) {
        match self.table.get(id) {
            Some(Ok(State::Opening(known, _))) => *known = peer,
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
            Some(Ok(State::Open(incoming, _))) if incoming.is_closed() => Closed::ByPeer,
            _ => why,
        };
        self.inner.handle_closed(now, id, self.table.close(id, why));
    }

    fn handle_shutdown(&mut self, now: Instant) {
        self.inner.handle_shutdown(now);
    }

    fn wants_input(&self, id: ConnectionId) -> bool {
        self.inner.wants_input(id)
    }

    fn poll_transmit(&mut self, id: ConnectionId, out: &mut [u8]) -> Transmit {
        match self.table.get(id) {
            Some(Ok(State::Open(_, outgoing))) => {
                outgoing.transmit(out, |room| self.inner.poll_transmit(id, room))
            }
            Some(Err(_)) => Transmit::Idle,
            None | Some(Ok(State::Opening(..))) => self.inner.poll_transmit(id, out),
        }
    }

    fn poll(&mut self, now: Instant, waker: &Waker) -> Output {
        self.table.next_output().unwrap_or_else(|| self.inner.poll(now, waker))
    }
}
