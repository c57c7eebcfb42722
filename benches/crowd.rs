//! What the hub and the shard spend on a crowd in one view, without sockets.
//!
//! It uses only the first release's API, so that the same file measures any checkout.

use std::net::SocketAddr;
use std::task::Waker;
use std::time::Duration;
use std::{env, hint, time};

use runewire_core::connection::ClientConnection;
use runewire_core::packet::creation::{CreateCharacter, NewCharacter, Race, SexAndRace};
use runewire_core::packet::login::{AccountLogin, GameLogin, ServerSelect};
use runewire_core::packet::movement::MoveRequest;
use runewire_core::packet::{ClientPacket, ServerPacket, Side};
use runewire_core::service::{ConnectionId, Output, Peer, Service, Transmit};
use runewire_core::wire::{Direction, Point, Secret};
use runewire_core::{ClientVersion, Instant};
use runewire_hub::Hub;
use runewire_shard::{Config, Shard};

const STEP_INTERVAL: Duration = Duration::from_millis(200);
/// The crowd stands on a square of this side, which leaves room for its steps within one view.
const SIDE: u16 = 16;
const ROUNDS: usize = 15;

fn main() {
    let players = env::var("RUNEWIRE_BENCH_PLAYERS").map_or(2000, |count| count.parse().unwrap());
    for (name, is_encrypted) in [("plain", false), ("encrypted", true)] {
        let mut server = Server::new();
        let mut crowd: Vec<_> = (0..players).map(|n| server.join(n, is_encrypted)).collect();
        server.spread_out(&crowd);
        let mut costs: Vec<_> = (0..ROUNDS).map(|round| server.round(&mut crowd, round)).collect();
        costs.sort_by(f64::total_cmp);
        let (least, median) = (costs[0], costs[ROUNDS / 2]);
        println!("{players} {name}: {median:.2} ns for each delivered packet (least {least:.2})");
    }
}

struct Server {
    hub: Hub<Shard>,
    now: Instant,
    /// What has been sent to the connection that is logging in.
    login: Option<(ConnectionId, Vec<u8>)>,
    buffer: Vec<u8>,
}

struct Player {
    id: ConnectionId,
    connection: ClientConnection,
    sequence: u8,
}

impl Player {
    fn encode<'a>(&mut self, packet: impl Into<ClientPacket<'a>>) -> Vec<u8> {
        self.connection.send(packet, &mut [0; 512]).unwrap().to_vec()
    }

    /// It turns east, takes two steps, turns west and comes back.
    fn step(&mut self, round: usize) -> Vec<u8> {
        let direction = if round % 6 < 3 { Direction::EAST } else { Direction::WEST }.running();
        let sequence = self.sequence;
        self.sequence = sequence.checked_add(1).unwrap_or(1);
        self.encode(MoveRequest { direction, sequence, ..MoveRequest::default() })
    }
}

impl Server {
    fn new() -> Self {
        let hub = Shard::builder(Config::default()).in_memory(1, &[]).unwrap();
        Self { hub, now: Instant::START, login: None, buffer: vec![0; 1 << 16] }
    }

    fn join(&mut self, number: usize, is_encrypted: bool) -> Player {
        let (version, name) = (ClientVersion::MODERN, format!("player{number}"));
        let (account, password) = (name.as_str().into(), Secret::new("password".into()));
        let mut player = self.connect(ClientConnection::login(version, 1), is_encrypted);
        self.ask(&mut player, AccountLogin { account, password, ..AccountLogin::default() });
        let key = self.ask(&mut player, ServerSelect { index: 0 }).unwrap();
        self.hub.handle_closed(self.now, player.id, runewire_core::service::Closed::ByPeer);

        let mut player = self.connect(ClientConnection::game(version, key), is_encrypted);
        self.ask(&mut player, GameLogin { key, account, password });
        let character = NewCharacter {
            name: "Walker".into(),
            sex_and_race: SexAndRace::new(false, Race::HUMAN, version.capabilities()),
            strength: 30,
            dexterity: 30,
            intelligence: 30,
            ..NewCharacter::default()
        };
        self.ask(&mut player, CreateCharacter { character });
        player
    }

    fn connect(&mut self, plain: ClientConnection, is_encrypted: bool) -> Player {
        let address = SocketAddr::from(([127, 0, 0, 1], 2593));
        let id = self.hub.handle_open(self.now, Peer::new(address, address)).unwrap();
        Player { id, connection: if is_encrypted { plain.encrypted() } else { plain }, sequence: 0 }
    }

    /// Gives the key, if the answer is a redirect.
    fn ask<'a>(
        &mut self,
        player: &mut Player,
        packet: impl Into<ClientPacket<'a>>,
    ) -> Option<Secret<u32>> {
        self.login = Some((player.id, Vec::new()));
        self.hub.handle_input(self.now, player.id, &player.encode(packet));
        self.pass(Duration::from_millis(2));
        let (answer, mut key) = (self.login.take().unwrap().1, None);
        let mut input = &answer[..];
        while let Some(incoming) = player.connection.receive(&mut input, &mut self.buffer).unwrap()
        {
            if let Ok(ServerPacket::ServerRedirect(redirect)) = incoming.packet {
                key = Some(redirect.key);
            }
        }
        key
    }

    fn spread_out(&mut self, crowd: &[Player]) {
        for (number, player) in (0u16..).zip(crowd) {
            let (shard, network) = self.hub.parts();
            shard.act(network, |cx| {
                let mut player = cx.player(player.connection.player().unwrap()).unwrap();
                let at = Point::new(1000 + number % SIDE, 1000 + number / SIDE % SIDE, 0);
                assert!(player.teleport(player.position().facet, at));
            });
            self.pass(Duration::from_millis(1));
        }
        self.pass(Duration::from_secs(2));
    }

    /// Everyone takes a step, one after another. It gives nanoseconds for each packet delivered.
    fn round(&mut self, crowd: &mut [Player], round: usize) -> f64 {
        let steps: Vec<_> =
            crowd.iter_mut().map(|player| (player.id, player.step(round))).collect();
        let (before, start) = (self.delivered(), time::Instant::now());
        for (id, step) in &steps {
            self.hub.handle_input(self.now, *id, step);
            self.pass(STEP_INTERVAL / steps.len() as u32);
        }
        let (elapsed, delivered) = (start.elapsed(), self.delivered() - before);
        assert!(delivered >= (crowd.len() * crowd.len()) as u64, "only {delivered} were delivered");
        elapsed.as_nanos() as f64 / delivered as f64
    }

    fn delivered(&self) -> u64 {
        let metrics = self.hub.metrics();
        metrics.traffic().filter(|sent| sent.from == Side::Server).map(|sent| sent.packets).sum()
    }

    fn pass(&mut self, time: Duration) {
        let end = self.now + time;
        loop {
            match self.hub.poll(self.now, Waker::noop()) {
                Output::Ready(id) => self.transmit(id),
                Output::Wait(Some(due)) if due < end => self.now = self.now.max(due),
                Output::Wait(_) => break,
                other => panic!("{other:?}"),
            }
        }
        self.now = end;
    }

    fn transmit(&mut self, id: ConnectionId) {
        while let Transmit::Bytes(count) = self.hub.poll_transmit(id, &mut self.buffer) {
            let bytes = hint::black_box(&self.buffer[..count]);
            if let Some((_, answer)) = self.login.as_mut().filter(|(asker, _)| *asker == id) {
                answer.extend(bytes);
            }
        }
    }
}
