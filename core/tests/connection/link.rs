//! A client and a server, and the wire between them.

use std::time::Duration;

use runewire_core::connection::{
    ClientConnection, Config, Connection, Event, Fatal, Received, Refusal,
};
use runewire_core::intent::Intent;
use runewire_core::packet::character::{CharacterList, PlayCharacter};
use runewire_core::packet::login::{AccountLogin, GameLogin};
use runewire_core::packet::world::LoginConfirm;
use runewire_core::packet::{ClientPacket, ServerPacket};
use runewire_core::wire::{Direction, Point, Secret, Serial};
use runewire_core::{ClientVersion, Instant};
use runewire_samples::to_bytes;

pub(crate) const MODERN: ClientVersion = ClientVersion::MODERN;
pub(crate) const ADDRESS: u32 = 0x7F00_0001;
pub(crate) const KEY: Secret<u32> = Secret::new(0x1234_5678);
pub(crate) const PLAYER: Serial = Serial(7);
pub(crate) const HOME: Point = Point::new(1000, 1000, 0);
pub(crate) const ROOM: usize = 4096;

/// The intent that a packet must give.
macro_rules! asks {
    ($link:expr, $packet:expr => $intent:ident) => {
        match $link.ask($packet) {
            Ok(runewire_core::intent::Intent::$intent(intent)) => intent,
            other => panic!("expected {}, not {other:?}", stringify!($intent)),
        }
    };
}

pub(crate) fn account_login() -> AccountLogin<'static> {
    let GameLogin { account, password, .. } = game_login(KEY);
    AccountLogin { account, password, ..AccountLogin::default() }
}

pub(crate) fn game_login(key: Secret<u32>) -> GameLogin<'static> {
    GameLogin { key, account: "ada".into(), password: Secret::new("lovelace".into()) }
}

pub(crate) fn confirmation() -> LoginConfirm {
    LoginConfirm { serial: PLAYER, at: HOME, direction: Direction::EAST, ..LoginConfirm::default() }
}

pub(crate) fn encrypted_if(is_encrypted: bool, client: ClientConnection) -> ClientConnection {
    if is_encrypted { client.encrypted() } else { client }
}

#[derive(Clone)]
pub(crate) struct Link {
    pub(crate) client: ClientConnection,
    pub(crate) server: Connection,
    pub(crate) now: Instant,
    /// What the client has sent and the server has yet to read.
    pub(crate) wire: Vec<u8>,
    /// What the last event borrows from.
    inbox: Vec<u8>,
    client_buffer: Vec<u8>,
}

impl Link {
    pub(crate) fn new(client: ClientConnection) -> Self {
        Self::with(client, Config::default())
    }

    pub(crate) fn with(client: ClientConnection, config: Config) -> Self {
        let (now, client_buffer) = (Instant::START, vec![0; ROOM]);
        let server = Connection::new(now, config);
        Self { client, server, now, wire: vec![], inbox: vec![], client_buffer }
    }

    /// An encrypted game connection that has yet to send a byte.
    pub(crate) fn game(config: Config) -> Self {
        Self::with(ClientConnection::game(MODERN, KEY).encrypted(), config)
    }

    /// A player at [`HOME`], facing east.
    pub(crate) fn in_world() -> Self {
        Self::game(Config::default()).at_character_list().entered()
    }

    pub(crate) fn at_character_list(mut self) -> Self {
        assert!(matches!(self.ask(game_login(KEY)), Ok(Intent::JoinGame(_))));
        self.server.set_version(self.client.version());
        self.tell(CharacterList::default());
        self
    }

    pub(crate) fn entered(mut self) -> Self {
        assert!(matches!(self.ask(PlayCharacter::default()), Ok(Intent::Play(_))));
        self.tell(confirmation());
        self
    }

    pub(crate) fn wait(&mut self, millis: u64) {
        self.now += Duration::from_millis(millis);
    }

    /// The client sends a packet, which stays on the wire.
    pub(crate) fn post<'a>(&mut self, packet: impl Into<ClientPacket<'a>>) {
        self.wire.extend(self.client.send(packet, &mut [0; ROOM]).unwrap());
    }

    pub(crate) fn post_frame(&mut self, frame: &[u8]) {
        self.wire.extend(self.client.send_frame(frame, &mut [0; ROOM]).unwrap());
    }

    /// The server reads from the first `shown` bytes on the wire.
    pub(crate) fn receive_from(&mut self, shown: usize) -> Result<Received<'_>, Fatal> {
        self.inbox = self.wire[..shown].to_vec();
        let received = self.server.receive(self.now, &mut self.inbox)?;
        if let Received::Frame { bytes, .. } = received {
            self.wire.drain(..bytes.len());
        }
        Ok(received)
    }

    /// The server reads the next thing after the seed.
    pub(crate) fn receive(&mut self) -> Result<Received<'_>, Fatal> {
        let is_seed = |next| matches!(next, Ok(Received::Frame { event: Event::Seed(_), .. }));
        if is_seed(self.server.clone().receive(self.now, &mut self.wire.clone())) {
            self.receive_from(self.wire.len())?;
        }
        self.receive_from(self.wire.len())
    }

    #[track_caller]
    pub(crate) fn event(&mut self) -> Event<'_> {
        match self.receive() {
            Ok(Received::Frame { event, .. }) => event,
            other => panic!("expected a frame, not {other:?}"),
        }
    }

    #[track_caller]
    pub(crate) fn verdict(&mut self) -> Result<Intent<'_>, Refusal> {
        match self.event() {
            Event::Packet { intent: Some(intent), .. } => Ok(intent),
            Event::Refused(refusal) => Err(refusal),
            other => panic!("expected an intent or a refusal, not {other:?}"),
        }
    }

    /// The client sends a packet, and the server reads it.
    #[track_caller]
    pub(crate) fn ask<'a>(
        &mut self,
        packet: impl Into<ClientPacket<'a>>,
    ) -> Result<Intent<'_>, Refusal> {
        self.post(packet);
        self.verdict()
    }

    /// Whether the packet reaches listeners for packets, but asks nothing of the game.
    #[track_caller]
    pub(crate) fn ignores<'a>(&mut self, packet: impl Into<ClientPacket<'a>>) -> bool {
        self.post(packet);
        matches!(self.event(), Event::Packet { intent: None, .. })
    }

    /// The server sends a packet, which must reach the client as it was written.
    #[track_caller]
    pub(crate) fn tell<'a>(&mut self, packet: impl Into<ServerPacket<'a>>) {
        let (packet, mut out) = (packet.into(), [0; ROOM]);
        let mut wire = self.server.send(self.now, packet, &mut out).unwrap();
        let incoming = self.client.receive(&mut wire, &mut self.client_buffer).unwrap().unwrap();
        assert_eq!(incoming.bytes, to_bytes(&packet, self.server.capabilities()).unwrap());
        assert_eq!(incoming.packet.map(|read| read.opcode()), Ok(packet.opcode()));
        assert_eq!(self.client.receive(&mut wire, &mut self.client_buffer), Ok(None));
    }

    /// All that the server makes of the wire when it arrives in pieces of these sizes.
    pub(crate) fn transcript(&mut self, pieces: impl IntoIterator<Item = usize>) -> Vec<String> {
        let (mut pieces, mut shown, mut lines) = (pieces.into_iter(), 0, Vec::new());
        loop {
            let total = self.wire.len();
            match self.receive_from(shown) {
                Ok(Received::Frame { bytes, event }) => {
                    lines.push(format!("{bytes:02X?} {event:?}"));
                    shown -= bytes.len();
                }
                Ok(Received::Paused { until: Some(due) }) => self.now = due,
                Ok(Received::Incomplete) if shown < total => {
                    shown = total.min(shown + pieces.next().unwrap_or(total));
                }
                end => {
                    lines.push(format!("{end:?}"));
                    return lines;
                }
            }
        }
    }
}
