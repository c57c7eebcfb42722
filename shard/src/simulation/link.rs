//! A client's socket, which delivers in pieces.

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr};

use runewire_core::connection::ClientConnection;
use runewire_core::packet::{ClientPacket, Packet};
use runewire_core::service::{ConnectionId, MAX_READ, MIN_WRITE, Peer, Service, Transmit};

use super::Dice;
use super::fault::Checked;
use super::server::Server;

/// More than any packet that a simulated client sends.
const SEND_ROOM: usize = 4096;

pub(super) struct Link {
    pub(super) id: ConnectionId,
    pub(super) connection: ClientConnection,
    /// The last few packets, before encryption.
    pub(super) recent: VecDeque<Vec<u8>>,
    pub(super) unsent: Vec<u8>,
}

/// Where a download stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    /// The server may have more.
    Partial,
    /// The client has all that the server has written.
    Drained,
    Ended,
}

impl Link {
    pub(super) fn dial(
        server: &mut Server,
        from: Ipv4Addr,
        connection: ClientConnection,
    ) -> Option<Self> {
        let peer = Peer::new((from, 50_000).into(), SocketAddr::from((Ipv4Addr::LOCALHOST, 2593)));
        let id = server.hub.handle_open(server.now, peer)?;
        server.sockets.insert(id, false);
        Some(Self { id, connection, recent: VecDeque::new(), unsent: Vec::new() })
    }

    pub(super) fn send<'a>(&mut self, packet: impl Into<ClientPacket<'a>>) {
        let (packet, mut room) = (packet.into(), [0; SEND_ROOM]);
        if super::run::is_tracing() {
            println!("  {} sends {packet:?}", self.id);
        }
        let length = packet.write(self.connection.version().capabilities(), &mut room).unwrap();
        self.recent.truncate(15);
        self.recent.push_front(room[..length].into());
        self.unsent.extend(self.connection.send(packet, &mut room).unwrap());
    }

    pub(super) fn send_frame(&mut self, frame: &[u8]) {
        if super::run::is_tracing() {
            println!("  {} sends {frame:02X?}", self.id);
        }
        let mut room = vec![0; frame.len() + 32];
        self.unsent.extend(self.connection.send_frame(frame, &mut room).unwrap());
    }

    pub(super) fn upload(&mut self, server: &mut Server, dice: &mut Dice) -> Checked {
        if self.unsent.is_empty() || !server.hub.wants_input(self.id) {
            return Ok(());
        }
        let most = self.unsent.len().min(MAX_READ);
        let count = if dice.one_in(5) { 1 + dice.below(most) } else { most };
        server.hub.handle_input(server.now, self.id, &self.unsent[..count]);
        self.unsent.drain(..count);
        server.poll()
    }

    /// Asks only when the hub has said that it is ready, as a runtime does.
    pub(super) fn download(
        &self,
        server: &mut Server,
        dice: &mut Dice,
        into: &mut Vec<u8>,
    ) -> Flow {
        let Some(is_ready) = server.sockets.get_mut(&self.id) else { return Flow::Ended };
        let mut piece = [0; MIN_WRITE];
        while *is_ready && !dice.one_in(12) {
            match server.hub.poll_transmit(self.id, &mut piece) {
                Transmit::Bytes(count) => into.extend(&piece[..count]),
                Transmit::Close => return Flow::Ended,
                Transmit::Idle => {
                    *is_ready = false;
                    return Flow::Drained;
                }
            }
        }
        Flow::Partial
    }
}
