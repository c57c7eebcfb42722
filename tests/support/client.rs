//! What our tests need beyond the test kit: a login packet by packet, and some known values.

#![allow(dead_code, reason = "each test binary uses its own part")]

use std::collections::VecDeque;

use runewire::testing::internals::{Host, Wire};
use runewire::testing::{Heard, Login, PASSWORD, TestPlayer};
use runewire_core::connection::ClientConnection;
use runewire_core::packet::creation::{
    CreateCharacter, CreateCharacterOld, NewCharacter, Race, SexAndRace, StartingSkill,
};
use runewire_core::packet::login::{
    AccountLogin, GameLogin, LoginRefusal, LoginRejected, ServerList, ServerRedirect, ServerSelect,
};
use runewire_core::packet::{ClientPacket, ServerVariant};
use runewire_core::stream::MAX_FRAME;
use runewire_core::wire::{Graphic, Secret};
use runewire_core::{Capability, ClientVersion};

pub(crate) const GOLD: Graphic = Graphic(0x0EED);
pub(crate) const DAGGER: Graphic = Graphic(0x0F52);
pub(crate) const BAG: Graphic = Graphic(0x0E76);
pub(crate) const BOARD: Graphic = Graphic(0x1E5E);
pub(crate) const BOOK: Graphic = Graphic(0x0FF1);
pub(crate) const SHIRT: Graphic = Graphic(0x1517);
pub(crate) const TUB: Graphic = Graphic(0x0FAB);

/// No opcodes, or no bytes. The type of a bare `[]` cannot be inferred beside serde_json.
pub(crate) const NOTHING: [u8; 0] = [];

/// Who logs in, and with what.
#[derive(Clone, Copy)]
pub(crate) struct Visitor<'a> {
    pub(crate) name: &'a str,
    pub(crate) password: &'a str,
    pub(crate) version: ClientVersion,
    pub(crate) is_encrypted: bool,
}

impl<'a> Visitor<'a> {
    pub(crate) fn named(name: &'a str) -> Self {
        Self { name, password: PASSWORD, version: ClientVersion::MODERN, is_encrypted: false }
    }

    pub(crate) fn on(self, version: &str) -> Self {
        Self { version: version.parse().unwrap(), ..self }
    }

    /// Logs in as far as the character list.
    #[track_caller]
    pub(crate) fn lobby(self, host: &dyn Host) -> TestPlayer {
        let login = Login::new(self.name, self.password).version(self.version);
        host.log_in(login.encrypted(self.is_encrypted).stop_at_characters()).unwrap()
    }

    pub(crate) fn character(self) -> NewCharacter<'a> {
        NewCharacter {
            name: self.name.into(),
            sex_and_race: SexAndRace::new(false, Race::HUMAN, self.version.capabilities()),
            strength: 50,
            dexterity: 30,
            intelligence: 10,
            skills: [(1, 50), (40, 50), (0, 0), (0, 0)]
                .map(|(id, value)| StartingSkill { id, value }),
            ..NewCharacter::default()
        }
    }

    /// Enters the world with a new [`character`](Self::character), whatever the account has.
    #[track_caller]
    pub(crate) fn create(self, host: &dyn Host) -> TestPlayer {
        let (mut player, character) = (self.lobby(host), self.character());
        match self.version.capabilities().has(Capability::FOUR_STARTING_SKILLS) {
            true => player.enter(CreateCharacter { character }),
            false => player.enter(CreateCharacterOld { character }),
        };
        player
    }

    /// Sends the account login, and nothing more.
    pub(crate) fn knock(self, host: &dyn Host) -> RawClient {
        let mut client = self.connect(host, ClientConnection::login(self.version, 0x0100_007F));
        let (account, password) = (self.name.into(), Secret::new(self.password.into()));
        client.send(AccountLogin { account, password, ..AccountLogin::default() });
        client
    }

    #[track_caller]
    pub(crate) fn redirect(self, host: &dyn Host) -> ServerRedirect {
        self.knock(host).redirect()
    }

    /// Sends the game login, and nothing more.
    pub(crate) fn present(self, host: &dyn Host, key: Secret<u32>) -> RawClient {
        let mut client = self.connect(host, ClientConnection::game(self.version, key));
        let (account, password) = (self.name.into(), Secret::new(self.password.into()));
        client.send(GameLogin { key, account, password });
        client
    }

    fn connect(self, host: &dyn Host, connection: ClientConnection) -> RawClient {
        RawClient {
            wire: host.dial(),
            connection: if self.is_encrypted { connection.encrypted() } else { connection },
            buffer: vec![0; MAX_FRAME],
            unread: VecDeque::new(),
        }
    }
}

/// One connection, which sends only what it is told to: also what a session would refuse to.
pub(crate) struct RawClient {
    pub(crate) wire: Box<dyn Wire>,
    pub(crate) connection: ClientConnection,
    buffer: Vec<u8>,
    unread: VecDeque<Vec<u8>>,
}

impl RawClient {
    pub(crate) fn send<'a>(&mut self, packet: impl Into<ClientPacket<'a>>) {
        self.wire.write(self.connection.send(packet, &mut vec![0; MAX_FRAME]).unwrap());
    }

    /// Everything up to and including the next packet of this type.
    #[track_caller]
    pub(crate) fn until<P: ServerVariant>(&mut self) -> Heard {
        let heard = self.collect(Some(P::OPCODE.0));
        assert!(heard.has::<P>(), "closed after {heard:?}");
        heard
    }

    pub(crate) fn until_closed(&mut self) -> Heard {
        self.collect(None)
    }

    /// Why the server refused the login before it closed.
    #[track_caller]
    pub(crate) fn refusal(&mut self) -> LoginRefusal {
        self.until_closed().one::<LoginRejected>().reason
    }

    /// Chooses the first shard.
    #[track_caller]
    pub(crate) fn redirect(&mut self) -> ServerRedirect {
        self.until::<ServerList>();
        self.send(ServerSelect { index: 0 });
        self.until::<ServerRedirect>().one::<ServerRedirect>()
    }

    fn collect(&mut self, last: Option<u8>) -> Heard {
        let mut frames = Vec::new();
        while let Some(frame) = self.next_frame() {
            let is_last = Some(frame[0]) == last;
            frames.push(frame);
            if is_last {
                break;
            }
        }
        Heard::new(frames, self.connection.version().capabilities())
    }

    fn next_frame(&mut self) -> Option<Vec<u8>> {
        while self.unread.is_empty() {
            let bytes = Some(self.wire.read()).filter(|bytes| !bytes.is_empty())?;
            let mut input = &bytes[..];
            while let Some(incoming) =
                self.connection.receive(&mut input, &mut self.buffer).unwrap()
            {
                incoming.packet.unwrap();
                self.unread.push_back(incoming.bytes.to_vec());
            }
        }
        self.unread.pop_front()
    }
}
