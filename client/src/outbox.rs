//! The sending half of a connection.

use runewire_core::connection::{ClientConnection, SendError};
use runewire_core::packet::login::Ping;
use runewire_core::packet::{ClientPacket, Packet};
use runewire_core::{Capabilities, Capability};

/// The longest opening, which the first packet brings with it.
const SEED_ROOM: usize = 21;
/// A server that leaves this much unread, beyond the system's buffers, has stopped reading.
const MOST_UNSENT: usize = 1 << 20;

/// A connection, and the bytes that wait for its socket.
#[derive(Debug)]
pub(crate) struct Outbox {
    pub(crate) connection: ClientConnection,
    pub(crate) bytes: Vec<u8>,
    /// How many pings of each number have yet to come back. An echo looks like the server's own
    /// ping, and answering it would never end.
    unechoed: Box<[u8; 256]>,
    pub(crate) last_ping: u8,
}

impl Outbox {
    pub(crate) fn new(connection: ClientConnection, encrypt: bool) -> Self {
        let connection = if encrypt { connection.encrypted() } else { connection };
        Self { connection, bytes: Vec::new(), unechoed: Box::new([0; 256]), last_ping: 0x80 }
    }

    pub(crate) fn capabilities(&self) -> Capabilities {
        self.connection.version().capabilities()
    }

    pub(crate) fn has(&self, capability: Capability) -> bool {
        self.capabilities().has(capability)
    }

    pub(crate) fn is_full(&self) -> bool {
        self.bytes.len() >= MOST_UNSENT
    }

    pub(crate) fn try_send(&mut self, packet: ClientPacket<'_>) -> Result<(), SendError> {
        let length = packet.length(self.capabilities())?;
        self.append(length, |connection, room| connection.send(packet, room).map(<[u8]>::len))?;
        self.count_ping(&packet);
        Ok(())
    }

    /// For a packet that is known to fit. A full outbox ends the session by itself.
    pub(crate) fn send<'a>(&mut self, packet: impl Into<ClientPacket<'a>>) {
        let _ = self.try_send(packet.into());
    }

    pub(crate) fn send_frame(&mut self, frame: &[u8]) -> Result<(), SendError> {
        self.append(frame.len(), |link, room| link.send_frame(frame, room).map(<[u8]>::len))
    }

    /// Sends a ping, and gives its number.
    pub(crate) fn ping(&mut self) -> u8 {
        self.last_ping = self.last_ping.wrapping_add(1);
        self.unechoed[usize::from(self.last_ping)] = 0;
        self.send(Ping { sequence: self.last_ping });
        self.last_ping
    }

    pub(crate) fn is_echoed(&self, sequence: u8) -> bool {
        self.unechoed[usize::from(sequence)] == 0
    }

    pub(crate) fn handle_ping(&mut self, sequence: u8) {
        match &mut self.unechoed[usize::from(sequence)] {
            0 => self.send(Ping { sequence }),
            count => *count -= 1,
        }
    }

    fn count_ping(&mut self, packet: &ClientPacket<'_>) {
        if let ClientPacket::Ping(ping) = packet {
            let count = &mut self.unechoed[usize::from(ping.sequence)];
            *count = count.saturating_add(1);
        }
    }

    fn append(
        &mut self,
        length: usize,
        write: impl FnOnce(&mut ClientConnection, &mut [u8]) -> Result<usize, SendError>,
    ) -> Result<(), SendError> {
        if self.is_full() {
            return Err(SendError::NoRoom);
        }
        let start = self.bytes.len();
        self.bytes.resize(start + SEED_ROOM + length, 0);
        let written = write(&mut self.connection, &mut self.bytes[start..]);
        self.bytes.truncate(start + written.as_ref().unwrap_or(&0));
        written.map(drop)
    }
}
