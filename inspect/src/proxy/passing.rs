//! A packet on its way through, and what its proxy's author makes of it.

use std::fmt;

use runewire_core::Capabilities;
use runewire_core::packet::{ClientPacket, Error, Packet, ServerPacket, Side};

use super::link::Link;
use crate::frame::{Frame, written};

/// What [`Proxy::rewrite`](crate::Proxy::rewrite) is given.
pub(super) type Rewrite = dyn FnMut(&mut Passing<'_>) -> Result<(), Error> + Send;

/// One packet on its way through a [`Proxy`](crate::Proxy), in clear and with its secrets.
///
/// Unless something is done about it, it goes on as it came.
pub struct Passing<'a> {
    conn: u64,
    frame: Frame<'a>,
    link: &'a Link,
    /// What goes on in its place.
    onward: Option<Vec<u8>>,
    /// What goes out after it, with the side that it will seem to be from.
    added: Vec<(Side, Vec<u8>)>,
}

impl<'a> Passing<'a> {
    pub(super) fn new(conn: u64, frame: Frame<'a>, link: &'a Link) -> Self {
        Self { conn, frame, link, onward: Some(frame.bytes.to_vec()), added: Vec::new() }
    }

    /// What is to be sent, in order.
    pub(super) fn outcome(self) -> impl Iterator<Item = (Side, Vec<u8>)> {
        self.onward.map(|bytes| (self.frame.from, bytes)).into_iter().chain(self.added)
    }

    /// The number of its connection, as in a [`Stamp`](crate::Stamp).
    pub fn connection(&self) -> u64 {
        self.conn
    }

    /// Who sent it.
    pub fn sender(&self) -> Side {
        self.frame.from
    }

    /// What its connection's client understands.
    pub fn capabilities(&self) -> Capabilities {
        self.frame.caps
    }

    /// The whole packet as it came, whether or not it parses.
    pub fn bytes(&self) -> &'a [u8] {
        self.frame.bytes
    }

    /// The packet, if the client sent it and it parses.
    pub fn client_packet(&self) -> Option<ClientPacket<'a>> {
        let Frame { from: Side::Client, bytes, caps } = self.frame else { return None };
        ClientPacket::try_parse(bytes, caps).ok()
    }

    /// The packet, if the server sent it and it parses.
    pub fn server_packet(&self) -> Option<ServerPacket<'a>> {
        let Frame { from: Side::Server, bytes, caps } = self.frame else { return None };
        ServerPacket::try_parse(bytes, caps).ok()
    }

    /// Keeps it from going on.
    pub fn discard(&mut self) {
        self.onward = None;
    }

    /// Sends another packet from the same side in its place.
    pub fn replace(&mut self, packet: &impl Packet) -> Result<(), Error> {
        written(packet, self.frame.caps).map(|bytes| self.replace_bytes(bytes))
    }

    /// The same for a packet that has no type. Nothing checks the bytes.
    pub fn replace_bytes(&mut self, bytes: Vec<u8>) {
        self.onward = Some(bytes);
    }

    /// Sends a packet to the client after this one, as if from the server.
    pub fn send_to_client<'p>(&mut self, packet: impl Into<ServerPacket<'p>>) -> Result<(), Error> {
        written(&packet.into(), self.frame.caps).map(|bytes| self.added.push((Side::Server, bytes)))
    }

    /// Sends a packet to the server after this one, as if from the client.
    pub fn send_to_server<'p>(&mut self, packet: impl Into<ClientPacket<'p>>) -> Result<(), Error> {
        written(&packet.into(), self.frame.caps).map(|bytes| self.added.push((Side::Client, bytes)))
    }

    /// A handle that can be kept, to send packets on this connection later.
    pub fn link(&self) -> Link {
        self.link.clone()
    }
}

// The bytes may hold a password.
impl fmt::Debug for Passing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Passing").field("sender", &self.frame.from).finish_non_exhaustive()
    }
}
