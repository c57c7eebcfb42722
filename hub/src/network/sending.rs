//! From packets to outboxes, and from outboxes to the runtime.

use std::iter;

use bytes::BytesMut;
use runewire_core::Capabilities;
use runewire_core::connection::{Encoded, Layout, SEND_BUFFER, SendError};
use runewire_core::packet::{ServerPacket, Side};
use runewire_core::service::{ConnectionId, Transmit};

use super::charging::Sent;
use super::{Cause, Client, Flush, Lifecycle, Network, Pause};
use crate::log;

/// An outbox this full is worth a write of its own.
const ENOUGH_TO_WRITE: usize = 16 * 1024;

/// Room to encode in, and for the recipients that need another layout.
pub(super) struct Scratch {
    buffer: Vec<u8>,
    postponed: Vec<ConnectionId>,
    retried: Vec<ConnectionId>,
}

impl Scratch {
    pub(super) fn new() -> Self {
        Self { buffer: vec![0; SEND_BUFFER], postponed: Vec::new(), retried: Vec::new() }
    }

    fn taken() -> Self {
        Self { buffer: Vec::new(), postponed: Vec::new(), retried: Vec::new() }
    }
}

/// Bytes to append to many buffers. Most packets are short, and a copy of a fixed size is two
/// instructions where any other is a call.
struct Padded<'a> {
    bytes: &'a [u8],
    short: Option<[u8; 32]>,
}

impl<'a> Padded<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        let mut padded = [0; 32];
        let fits = padded.get_mut(..bytes.len()).map(|start| start.copy_from_slice(bytes));
        Self { bytes, short: fits.map(|()| padded) }
    }

    #[inline]
    fn append_to(&self, buffer: &mut BytesMut) {
        let Some(padded) = &self.short else { return buffer.extend_from_slice(self.bytes) };
        let end = buffer.len() + self.bytes.len();
        buffer.extend_from_slice(padded);
        buffer.truncate(end);
    }
}

impl Network {
    /// Sends a packet to one connection.
    ///
    /// Replies to the connection being handled go out at once, as does anything for a client that
    /// is logging in. What another client causes gathers for at most 25 ms, so that one write
    /// carries many packets. So does what timers and workers send, after the first of a run.
    ///
    /// A packet is never skipped: if it cannot be written or has no room, the connection ends.
    pub fn send<'a>(&mut self, id: ConnectionId, packet: impl Into<ServerPacket<'a>>) {
        self.send_packet(id, &packet.into());
    }

    /// Sends a packet to many connections, writing and compressing it once for each layout.
    pub fn broadcast<'a>(
        &mut self,
        to: impl IntoIterator<Item = ConnectionId>,
        packet: impl Into<ServerPacket<'a>>,
    ) {
        let packet = packet.into();
        self.broadcast_with(to, |_| Some(packet));
    }

    /// The same, where the packet depends on the client's version. `None` sends those nothing.
    pub fn broadcast_with<'a>(
        &mut self,
        to: impl IntoIterator<Item = ConnectionId>,
        packet_for: impl Fn(Capabilities) -> Option<ServerPacket<'a>>,
    ) {
        let mut scratch = std::mem::replace(&mut self.scratch, Scratch::taken());
        // A listener's panic in an earlier broadcast may have lost the buffer.
        scratch.buffer.resize(SEND_BUFFER, 0);
        let Scratch { buffer, postponed, retried } = &mut scratch;
        let mut sent = Sent::default();
        self.send_first_layout(to.into_iter(), &packet_for, buffer, postponed, &mut sent);
        while !postponed.is_empty() {
            std::mem::swap(postponed, retried);
            self.send_first_layout(retried.drain(..), &packet_for, buffer, postponed, &mut sent);
        }
        self.scratch = scratch;
        self.measure(sent);
    }

    /// Sends one whole packet that has no type, such as one with a private opcode.
    pub fn send_frame(&mut self, id: ConnectionId, frame: &[u8]) {
        self.send_one(id, |layout, buffer| layout.encode_frame(frame, buffer));
    }

    fn send_packet(&mut self, id: ConnectionId, packet: &ServerPacket<'_>) {
        self.send_one(id, |layout, buffer| layout.encode(packet, buffer));
    }

    fn send_one(
        &mut self,
        id: ConnectionId,
        encode: impl FnOnce(Layout, &mut [u8]) -> Result<Encoded<'_>, SendError>,
    ) {
        let Some(layout) = self.layout(id) else { return };
        let mut buffer = std::mem::take(&mut self.scratch.buffer);
        // It is lost after a panic, and lent out during a broadcast.
        buffer.resize(SEND_BUFFER, 0);
        match encode(layout, &mut buffer) {
            Ok(encoded) => {
                let mut sent = Sent::default();
                sent.add(
                    id,
                    &encoded,
                    self.deliver(iter::once(id), layout, &encoded, &mut Vec::new()),
                );
                self.measure(sent);
            }
            Err(error) => self.give_up(id, &error),
        }
        self.scratch.buffer = buffer;
    }

    /// Answers a status poll with this text, which goes out bare, and closes the connection.
    pub fn answer_status_poll(&mut self, id: ConnectionId, text: &str) {
        if let Some(client) = self.clients.open_mut(id) {
            client.outbox.extend_from_slice(text.as_bytes());
            client.outbox.extend_from_slice(&[0]);
        }
        self.close(id);
    }

    /// Serves the recipients that share the first one's layout, and postpones the others.
    fn send_first_layout<'a>(
        &mut self,
        mut to: impl Iterator<Item = ConnectionId>,
        packet_for: &dyn Fn(Capabilities) -> Option<ServerPacket<'a>>,
        buffer: &mut [u8],
        postponed: &mut Vec<ConnectionId>,
        sent: &mut Sent,
    ) {
        let Some((first, layout)) = to.find_map(|id| Some((id, self.layout(id)?))) else { return };
        let encoded =
            packet_for(layout.capabilities()).map(|packet| layout.encode(&packet, buffer));
        let to = iter::once(first).chain(to);
        match encoded {
            Some(Ok(encoded)) => {
                sent.add(first, &encoded, self.deliver(to, layout, &encoded, postponed))
            }
            unsendable => to.for_each(|id| match (self.layout(id), &unsendable) {
                (Some(other), _) if other != layout => postponed.push(id),
                (Some(_), Some(Err(error))) => self.give_up(id, error),
                _ => {}
            }),
        }
    }

    #[inline]
    fn layout(&self, id: ConnectionId) -> Option<Layout> {
        Some(self.connection(id)?.layout())
    }

    /// The hottest loop of a server: a crowd of a thousand runs it five million times a second.
    /// It says how many got the packet.
    fn deliver(
        &mut self,
        to: impl Iterator<Item = ConnectionId>,
        layout: Layout,
        encoded: &Encoded<'_>,
        postponed: &mut Vec<ConnectionId>,
    ) -> u64 {
        let (wire, limit) = (Padded::new(encoded.wire()), self.limits.outbox_bytes.get() as usize);
        let (now, cause, mut copies) = (self.now, self.cause, 0);
        let is_unusual = log::wants_packets() || encoded.changes_trade();
        to.for_each(
            #[inline(always)]
            |id| {
                let Some(client) = self.clients.open_mut(id) else {
                    return;
                };
                if client.connection.layout() != layout {
                    return postponed.push(id);
                }
                let start = client.outbox.len();
                if start + wire.bytes.len() > limit {
                    return self.abort(id, "outbox full");
                }
                wire.append_to(&mut client.outbox);
                client.connection.forward(now, encoded, &mut client.outbox[start..]);
                if client.pause == Pause::ForAnswer {
                    self.schedule.resume_at(now, client);
                }
                match cause {
                    _ if start >= ENOUGH_TO_WRITE => self.schedule.flush_now(client),
                    Cause::Client(actor) if actor != id => self.schedule.flush_soon(now, client),
                    Cause::Game => self.schedule.flush_for_timer(now, client),
                    _ => self.schedule.flush_now(client),
                }
                if is_unusual {
                    note_unusual(client, encoded, cause);
                }
                copies += 1;
            },
        );
        self.metrics.count_packets(Side::Server, encoded.plain(), copies);
        copies
    }

    #[cold]
    fn give_up(&mut self, id: ConnectionId, error: &dyn std::error::Error) {
        self.explain_refusal(id, "the game sent a packet that cannot be written", Some(&error));
        self.dismiss(id);
    }

    pub(crate) fn transmit(&mut self, id: ConnectionId, out: &mut [u8]) -> Transmit {
        let Some(client) = self.clients.get_mut(id) else { return Transmit::Close };
        let count = client.take_output(out);
        if count > 0 {
            return Transmit::Bytes(count);
        }
        if matches!(client.lifecycle, Lifecycle::Closing | Lifecycle::Ended) {
            client.lifecycle = Lifecycle::Ended;
            return Transmit::Close;
        }
        client.flush = Flush::Idle;
        Transmit::Idle
    }
}

#[cold]
fn note_unusual(client: &mut Client, encoded: &Encoded<'_>, cause: Cause) {
    if encoded.changes_trade() && cause != Cause::Client(client.id) {
        client.hold_trade();
    }
    if log::wants_packets() {
        log::packet(client.id, Side::Server, encoded.plain());
    }
}
