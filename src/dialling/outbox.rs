//! The sending half of a session.

use runewire_core::connection::ClientConnection;
use runewire_core::packet::{ClientPacket, Packet};

/// The longest opening, which the first packet brings with it.
const SEED_ROOM: usize = 21;

/// A connection, and the bytes that wait for its socket.
#[derive(Debug)]
pub(crate) struct Outbox {
    pub(crate) connection: ClientConnection,
    pub(super) bytes: Vec<u8>,
}

impl Outbox {
    pub(crate) fn new(connection: ClientConnection, encrypt: bool) -> Self {
        let connection = if encrypt { connection.encrypted() } else { connection };
        Self { connection, bytes: Vec::new() }
    }

    /// Queues a packet. Callers keep text within its field, so every packet can be written.
    pub(crate) fn send<'a>(&mut self, packet: impl Into<ClientPacket<'a>>) {
        let (packet, start) = (packet.into(), self.bytes.len());
        let length = packet.length(self.connection.version().capabilities()).unwrap_or(0);
        self.bytes.resize(start + SEED_ROOM + length, 0);
        let written = self.connection.send(packet, &mut self.bytes[start..]).map(<[u8]>::len);
        debug_assert!(written.is_ok(), "{written:?}");
        self.bytes.truncate(start + written.unwrap_or(0));
    }
}
