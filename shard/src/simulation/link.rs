//! A client's session, and its socket, which delivers in pieces.

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr};

use runewire_client::{Login, Model, Redirects, Session};
use runewire_core::packet::{ClientPacket, Packet};
use runewire_core::service::{ConnectionId, MAX_READ, MIN_WRITE, Peer, Service, Transmit};

use super::fault::Checked;
use super::server::Server;
use super::{Random, is_tracing};

const ADDRESS: (Ipv4Addr, u16) = (Ipv4Addr::LOCALHOST, 2593);
/// More than any packet that a simulated client sends.
const SEND_ROOM: usize = 4096;

pub(super) struct Link {
    pub(super) id: ConnectionId,
    pub(super) session: Session,
    /// The last few packets, before encryption.
    pub(super) recent: VecDeque<Vec<u8>>,
    from: Ipv4Addr,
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
    /// Opens the first connection of a login that stops at the list of characters.
    pub(super) fn dial(server: &mut Server, from: Ipv4Addr, login: Login) -> Option<Self> {
        let login = login.model(Model::Passive).redirects(Redirects::Ignore).stop_at_characters();
        let mut session = Session::new(server.now, ADDRESS.into(), login).unwrap();
        session.poll_progress();
        let id = connect(server, from, &mut session)?;
        Some(Self { id, session, recent: VecDeque::new(), from })
    }

    /// Opens the second, and says whether the server took it.
    pub(super) fn redial(&mut self, server: &mut Server) -> bool {
        connect(server, self.from, &mut self.session).map(|id| self.id = id).is_some()
    }

    pub(super) fn send<'a>(&mut self, packet: impl Into<ClientPacket<'a>>) {
        let (packet, mut room) = (packet.into(), [0; SEND_ROOM]);
        if is_tracing() {
            println!("  {} sends {packet:?}", self.id);
        }
        let caps = self.session.connection().version().capabilities();
        let length = packet.write(caps, &mut room).unwrap();
        self.recent.truncate(15);
        self.recent.push_front(room[..length].into());
        self.session.send(packet).unwrap();
    }

    pub(super) fn send_frame(&mut self, frame: &[u8]) {
        if is_tracing() {
            println!("  {} sends {frame:02X?}", self.id);
        }
        // A session refuses a step that it could not keep count of.
        let _ = self.session.send_bytes(frame);
    }

    pub(super) fn upload(&mut self, server: &mut Server, random: &mut Random) -> Checked {
        let unsent = self.session.output();
        if unsent.is_empty() || !server.hub.wants_input(self.id) {
            return Ok(());
        }
        let most = unsent.len().min(MAX_READ);
        let count = if random.one_in(5) { 1 + random.below(most) } else { most };
        server.hub.handle_input(server.now, self.id, &unsent[..count]);
        self.session.consume_output(count);
        server.poll()
    }

    /// Asks only when the hub has said that it is ready, as a runtime does.
    pub(super) fn download(
        &self,
        server: &mut Server,
        random: &mut Random,
        into: &mut Vec<u8>,
    ) -> Flow {
        let Some(is_ready) = server.sockets.get_mut(&self.id) else { return Flow::Ended };
        let mut piece = [0; MIN_WRITE];
        while *is_ready && !random.one_in(12) {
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

fn connect(server: &mut Server, from: Ipv4Addr, session: &mut Session) -> Option<ConnectionId> {
    let peer = Peer::new((from, 50_000).into(), SocketAddr::from(ADDRESS));
    let id = server.hub.handle_open(server.now, peer)?;
    server.sockets.insert(id, false);
    session.handle_connected(server.now);
    Some(id)
}
