//! From packets to bytes, once for each layout, and from outboxes to the runtime.

use runewire_core::Capabilities;
use runewire_core::connection::{Encoded, Layout, SEND_BUFFER, SendError};
use runewire_core::packet::ServerPacket;
use runewire_core::service::{ConnectionId, Transmit};

use super::charging::Sent;
use super::{Flush, Lifecycle, Network, Recipient};

/// Memory that is kept between sends. Each part is taken out while in use, and a listener's panic
/// can lose it.
#[derive(Default)]
pub(super) struct Scratch {
    buffer: Vec<u8>,
    recipients: Vec<Recipient>,
    /// Those that need another layout, for the next pass and for this one.
    postponed: [Vec<Recipient>; 2],
}

impl Scratch {
    #[inline]
    fn take_buffer(&mut self) -> Vec<u8> {
        let mut buffer = std::mem::take(&mut self.buffer);
        buffer.resize(SEND_BUFFER, 0);
        buffer
    }
}

impl Network {
    /// Sends a packet to one connection.
    ///
    /// Replies to the connection being handled go out at once, as does anything for a client that
    /// is logging in. What another client causes [gathers](crate::Urgency::Near), so that one write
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
        let mut recipients = std::mem::take(&mut self.scratch.recipients);
        recipients.clear();
        to.into_iter().for_each(|id| recipients.push(id.into()));
        self.broadcast_to(&recipients, packet_for);
        self.scratch.recipients = recipients;
    }

    /// The same, where some can wait longer than others.
    pub fn broadcast_to<'a>(
        &mut self,
        to: &[Recipient],
        packet_for: impl Fn(Capabilities) -> Option<ServerPacket<'a>>,
    ) {
        if !to.is_empty() {
            self.send_each_layout(to, &packet_for);
        }
    }

    fn send_each_layout<'a>(
        &mut self,
        to: &[Recipient],
        packet_for: &dyn Fn(Capabilities) -> Option<ServerPacket<'a>>,
    ) {
        let [mut postponed, mut retried] = std::mem::take(&mut self.scratch.postponed);
        let (mut buffer, mut sent) = (self.scratch.take_buffer(), Sent::default());
        self.send_first_layout(to, packet_for, &mut buffer, &mut postponed, &mut sent);
        while !postponed.is_empty() {
            std::mem::swap(&mut postponed, &mut retried);
            self.send_first_layout(&retried, packet_for, &mut buffer, &mut postponed, &mut sent);
            retried.clear();
        }
        (self.scratch.buffer, self.scratch.postponed) = (buffer, [postponed, retried]);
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
        let mut buffer = self.scratch.take_buffer();
        match encode(layout, &mut buffer) {
            Ok(encoded) => {
                let mut sent = Sent::default();
                sent.add(
                    id,
                    &encoded,
                    self.deliver(&[id.into()], layout, &encoded, &mut Vec::new()),
                );
                self.measure(sent);
            }
            Err(error) => self.give_up(id, &error),
        }
        self.scratch.buffer = buffer;
    }

    /// Answers a status poll with this text, which goes out bare, and closes the connection.
    pub fn answer_status_poll(&mut self, id: ConnectionId, text: &str) {
        if let Some(client) = self.caught_up(id) {
            client.outbox.extend_from_slice(text.as_bytes());
            client.outbox.extend_from_slice(&[0]);
        }
        self.close(id);
    }

    /// Serves the recipients that share the first one's layout, and postpones the others.
    fn send_first_layout<'a>(
        &mut self,
        to: &[Recipient],
        packet_for: &dyn Fn(Capabilities) -> Option<ServerPacket<'a>>,
        buffer: &mut [u8],
        postponed: &mut Vec<Recipient>,
        sent: &mut Sent,
    ) {
        let first_open = to.iter().find_map(|to| Some((to.id, self.layout(to.id)?)));
        let Some((first, layout)) = first_open else { return };
        match packet_for(layout.capabilities()).map(|packet| layout.encode(&packet, buffer)) {
            Some(Ok(encoded)) => {
                sent.add(first, &encoded, self.deliver(to, layout, &encoded, postponed))
            }
            unsendable => to.iter().for_each(|to| match (self.layout(to.id), &unsendable) {
                (Some(other), _) if other != layout => postponed.push(*to),
                (Some(_), Some(Err(error))) => self.give_up(to.id, error),
                _ => {}
            }),
        }
    }

    #[inline]
    fn layout(&self, id: ConnectionId) -> Option<Layout> {
        Some(self.connection(id)?.layout())
    }

    #[cold]
    fn give_up(&mut self, id: ConnectionId, error: &dyn std::error::Error) {
        self.explain_refusal(id, "the game sent a packet that cannot be written", Some(&error));
        self.dismiss(id);
    }

    pub(crate) fn transmit(&mut self, id: ConnectionId, out: &mut [u8]) -> Transmit {
        let Some(client) = self.clients.get_mut(id) else { return Transmit::Close };
        let count = self.batches.take_output(client, out);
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
