//! A stand-in for the runtime, and a game that lets anybody in.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::task::Waker;
use std::time::Duration;

use runewire_core::connection::ClientConnection;
use runewire_core::intent::{JoinGame, Play};
use runewire_core::packet::ClientPacket;
use runewire_core::packet::character::{CharacterList, PlayCharacter};
use runewire_core::packet::login::{GameLogin, Ping, Pong};
use runewire_core::packet::world::LoginConfirm;
use runewire_core::service::{Closed, ConnectionId, MAX_READ, Output, Peer, Service, Transmit};
use runewire_core::wire::Secret;
use runewire_core::{ClientVersion, Instant};
use runewire_hub::{Game, Listeners, Order};

pub(crate) const KEY: Secret<u32> = Secret::new(0x0102_0304);
pub(crate) const MILLISECOND: Duration = Duration::from_millis(1);

pub(crate) const SECOND: Duration = Duration::from_secs(1);

/// A game with no state.
pub(crate) struct Plain;

impl Game for Plain {}

/// Listeners that let anybody into the world, and answer pings.
pub(crate) fn open_doors<G: Game>() -> Listeners<G> {
    let mut listeners = Listeners::default();
    listeners.on_intent::<JoinGame>(Order::Normal, |cx, _| {
        cx.network.send(cx.id, CharacterList::default());
    });
    listeners.on_intent::<Play>(Order::Normal, |cx, _| {
        cx.network.send(cx.id, LoginConfirm::default());
    });
    listeners.on_packet::<Ping>(Order::Normal, |cx, ping| {
        cx.network.send(cx.id, Pong { sequence: ping.sequence });
    });
    listeners
}

pub(crate) fn game_login() -> GameLogin<'static> {
    GameLogin { key: KEY, account: "ada".into(), password: Secret::new("x".into()) }
}

/// What one socket has been sent.
#[derive(Default)]
pub(crate) struct Socket {
    pub(crate) unread: Vec<u8>,
    pub(crate) writes: usize,
    pub(crate) is_closed: bool,
}

pub(crate) struct Rig<S> {
    pub(crate) service: S,
    pub(crate) now: Instant,
    pub(crate) sockets: HashMap<ConnectionId, Socket>,
}

pub(crate) struct Player {
    pub(crate) id: ConnectionId,
    pub(crate) connection: ClientConnection,
}

impl<S: Service> Rig<S> {
    pub(crate) fn new(service: S) -> Self {
        Self { service, now: Instant::START, sockets: HashMap::new() }
    }

    pub(crate) fn open(&mut self, from: [u8; 4]) -> Option<ConnectionId> {
        let peer = Peer::new((from, 50_000).into(), SocketAddr::from(([192, 0, 2, 1], 2593)));
        let id = self.service.handle_open(self.now, peer)?;
        self.sockets.insert(id, Socket::default());
        Some(id)
    }

    /// A player in the world, who has read all that was sent so far.
    pub(crate) fn join(&mut self) -> Player {
        self.join_with(ClientConnection::game(ClientVersion::MODERN, KEY))
    }

    pub(crate) fn join_with(&mut self, connection: ClientConnection) -> Player {
        let mut player = Player { id: self.open([127, 0, 0, 1]).unwrap(), connection };
        self.send(&mut player, game_login());
        self.send(&mut player, PlayCharacter::default());
        assert_eq!(self.opcodes(&mut player), [0xA9, 0x1B]);
        self.socket(player.id).writes = 0;
        player
    }

    pub(crate) fn socket(&mut self, id: ConnectionId) -> &mut Socket {
        self.sockets.get_mut(&id).unwrap()
    }

    pub(crate) fn send<'a>(&mut self, player: &mut Player, packet: impl Into<ClientPacket<'a>>) {
        self.write(player.id, player.connection.send(packet, &mut [0; MAX_READ]).unwrap());
    }

    pub(crate) fn write(&mut self, id: ConnectionId, bytes: &[u8]) {
        while !self.service.wants_input(id) && !self.socket(id).is_closed {
            self.pass(MILLISECOND);
        }
        self.service.handle_input(self.now, id, bytes);
        self.settle();
    }

    /// The opcodes of the packets that have reached a player since the last call.
    pub(crate) fn opcodes(&mut self, player: &mut Player) -> Vec<u8> {
        self.frames(player).iter().map(|frame| frame[0]).collect()
    }

    pub(crate) fn frames(&mut self, player: &mut Player) -> Vec<Vec<u8>> {
        let unread = std::mem::take(&mut self.socket(player.id).unread);
        let (mut input, mut buffer, mut frames) = (&unread[..], [0; MAX_READ], Vec::new());
        while let Some(incoming) = player.connection.receive(&mut input, &mut buffer).unwrap() {
            frames.push(incoming.bytes.to_vec());
        }
        frames
    }

    pub(crate) fn pass(&mut self, time: Duration) {
        let end = self.now + time;
        while let Some(due) = self.settle().filter(|due| *due < end) {
            self.now = due;
        }
        self.now = end;
        self.settle();
    }

    /// Does all that is due now, and says when more will be.
    pub(crate) fn settle(&mut self) -> Option<Instant> {
        loop {
            match self.service.poll(self.now, Waker::noop()) {
                Output::Ready(id) => self.transmit(id),
                Output::Abort(id) => self.close(id),
                Output::Wait(until) => return until,
                Output::Finished => return None,
            }
        }
    }

    fn transmit(&mut self, id: ConnectionId) {
        let mut out = [0; MAX_READ];
        while !self.socket(id).is_closed {
            match self.service.poll_transmit(id, &mut out) {
                Transmit::Bytes(count) => {
                    self.socket(id).unread.extend(&out[..count]);
                    self.socket(id).writes += 1;
                }
                Transmit::Idle => return,
                Transmit::Close => self.close(id),
            }
        }
    }

    pub(crate) fn close(&mut self, id: ConnectionId) {
        if !std::mem::replace(&mut self.socket(id).is_closed, true) {
            self.service.handle_closed(self.now, id, Closed::ByService);
        }
    }
}
