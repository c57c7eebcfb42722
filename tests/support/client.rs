//! A scripted player, over any wire.
//!
//! Nothing here sleeps. A server answers in order, so whatever a packet causes has arrived by the
//! time that a ping sent after it comes back.

#![allow(dead_code, reason = "each test binary uses its own part")]

use std::collections::{BTreeMap, VecDeque};

use runewire_core::connection::ClientConnection;
use runewire_core::packet::character::PlayCharacter;
use runewire_core::packet::creation::{
    CreateCharacter, CreateCharacterOld, NewCharacter, Race, SexAndRace, StartingSkill,
};
use runewire_core::packet::item::{DoubleClick, DropItem, PickUpItem};
use runewire_core::packet::login::{
    AccountLogin, GameLogin, Ping, ServerRedirect, ServerSelect, VersionReply,
};
use runewire_core::packet::speech::UnicodeSpeech;
use runewire_core::packet::{ClientPacket, ServerPacket};
use runewire_core::stream::MAX_FRAME;
use runewire_core::wire::{Direction, Graphic, Hue, Point, Secret, Serial};
use runewire_core::{Capabilities, Capability, ClientVersion};

pub(crate) const PASSWORD: &str = "tinderbox7";

pub(crate) const BACKPACK: Graphic = Graphic(0x0E75);
pub(crate) const GOLD: Graphic = Graphic(0x0EED);
pub(crate) const DAGGER: Graphic = Graphic(0x0F52);
pub(crate) const BAG: Graphic = Graphic(0x0E76);
pub(crate) const BOARD: Graphic = Graphic(0x1E5E);
pub(crate) const BOOK: Graphic = Graphic(0x0FF1);
pub(crate) const SHIRT: Graphic = Graphic(0x1517);
pub(crate) const TUB: Graphic = Graphic(0x0FAB);

/// One connection to a server.
pub(crate) trait Wire {
    fn write(&mut self, bytes: &[u8]);
    /// Waits for bytes. None at all mean that the server has closed.
    fn read(&mut self) -> Vec<u8>;
}

pub(crate) trait Host {
    fn dial(&self) -> Box<dyn Wire>;

    /// Creates a character on the account of the same name, and enters the world with it.
    fn join(&self, name: &str) -> Client {
        Visitor::named(name).create(self)
    }

    /// Enters the world with the account's first character.
    fn rejoin(&self, name: &str) -> Client {
        let mut client = Visitor::named(name).lobby(self).0;
        client.enter(PlayCharacter::default());
        client
    }
}

/// Every packet of one type in a [`Heard`].
macro_rules! all {
    ($heard:expr, $packet:ident) => {
        $heard
            .packets()
            .filter_map(|packet| match packet {
                runewire_core::packet::ServerPacket::$packet(packet) => Some(packet),
                _ => None,
            })
            .collect::<Vec<_>>()
    };
}

/// The only packet of one type in a [`Heard`].
macro_rules! one {
    ($heard:expr, $packet:ident) => {
        match all!($heard, $packet)[..] {
            [only] => only,
            ref others => panic!("{} of {}, and not one", others.len(), stringify!($packet)),
        }
    };
}

/// Some packets from the server, in order.
pub(crate) struct Heard {
    frames: Vec<Vec<u8>>,
    caps: Capabilities,
}

impl Heard {
    pub(crate) fn packets(&self) -> impl Iterator<Item = ServerPacket<'_>> {
        self.frames.iter().map(|frame| ServerPacket::try_parse(frame, self.caps).unwrap())
    }

    pub(crate) fn opcodes(&self) -> Vec<u8> {
        self.frames.iter().map(|frame| frame[0]).collect()
    }

    pub(crate) fn messages(&self) -> Vec<String> {
        all!(self, UnicodeMessage).iter().map(|message| message.text.to_string()).collect()
    }
}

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

    /// Sends the account login, and nothing more.
    pub(crate) fn knock(self, host: &(impl Host + ?Sized)) -> Client {
        let mut client = self.connect(host, ClientConnection::login(self.version, 0x0100_007F));
        let (account, password) = (self.name.into(), Secret::new(self.password.into()));
        client.send(AccountLogin { account, password, ..AccountLogin::default() });
        client
    }

    pub(crate) fn redirect(self, host: &(impl Host + ?Sized)) -> ServerRedirect {
        let mut client = self.knock(host);
        client.until(0xA8);
        client.send(ServerSelect { index: 0 });
        one!(client.until(0x8C), ServerRedirect)
    }

    /// Sends the game login, and nothing more.
    pub(crate) fn present(self, host: &(impl Host + ?Sized), key: Secret<u32>) -> Client {
        let mut client = self.connect(host, ClientConnection::game(self.version, key));
        client.send(GameLogin {
            key,
            account: self.name.into(),
            password: Secret::new(self.password.into()),
        });
        client
    }

    pub(crate) fn lobby(self, host: &(impl Host + ?Sized)) -> (Client, Heard) {
        let mut client = self.present(host, self.redirect(host).key);
        let heard = client.until(0xA9);
        (client, heard)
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

    pub(crate) fn create(self, host: &(impl Host + ?Sized)) -> Client {
        let (mut client, character) = (self.lobby(host).0, self.character());
        match self.version.capabilities().has(Capability::FOUR_STARTING_SKILLS) {
            true => client.enter(CreateCharacter { character }),
            false => client.enter(CreateCharacterOld { character }),
        };
        client
    }

    fn connect(self, host: &(impl Host + ?Sized), connection: ClientConnection) -> Client {
        Client {
            wire: host.dial(),
            connection: if self.is_encrypted { connection.encrypted() } else { connection },
            buffer: vec![0; MAX_FRAME],
            unread: VecDeque::new(),
            items: BTreeMap::new(),
        }
    }
}

/// An item as a client has been shown it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shown {
    pub(crate) graphic: Graphic,
    pub(crate) hue: Hue,
    pub(crate) amount: u16,
    /// `None` on the ground.
    pub(crate) parent: Option<Serial>,
}

pub(crate) struct Client {
    pub(crate) wire: Box<dyn Wire>,
    pub(crate) connection: ClientConnection,
    buffer: Vec<u8>,
    unread: VecDeque<Vec<u8>>,
    pub(crate) items: BTreeMap<Serial, Shown>,
}

impl Client {
    pub(crate) fn serial(&self) -> Serial {
        self.connection.player().unwrap()
    }

    pub(crate) fn at(&self) -> Point {
        self.connection.position()
    }

    pub(crate) fn send<'a>(&mut self, packet: impl Into<ClientPacket<'a>>) {
        self.wire.write(self.connection.send(packet, &mut vec![0; MAX_FRAME]).unwrap());
    }

    pub(crate) fn send_frame(&mut self, frame: &[u8]) {
        self.wire.write(self.connection.send_frame(frame, &mut vec![0; frame.len() + 21]).unwrap());
    }

    /// Everything up to and including the next packet with this opcode.
    pub(crate) fn until(&mut self, opcode: u8) -> Heard {
        let heard = self.collect(Some(opcode));
        assert_eq!(
            heard.opcodes().last(),
            Some(&opcode),
            "closed after {:?}",
            heard.packets().collect::<Vec<_>>()
        );
        heard
    }

    pub(crate) fn until_closed(&mut self) -> Heard {
        self.collect(None)
    }

    /// Everything that the server has for this client so far.
    pub(crate) fn sync(&mut self) -> Heard {
        self.send(Ping::default());
        let mut heard = self.until(0x73);
        heard.frames.pop();
        heard
    }

    pub(crate) fn ask<'a>(&mut self, packet: impl Into<ClientPacket<'a>>) -> Heard {
        self.send(packet);
        self.sync()
    }

    /// Sends a creation or a choice of character, and follows it into the world.
    pub(crate) fn enter<'a>(&mut self, choice: impl Into<ClientPacket<'a>>) -> Heard {
        self.send(choice);
        let version = self.connection.version();
        if !version.capabilities().has(Capability::SEED_PACKET) {
            self.until(0xBD);
            self.send(VersionReply { version: version.to_string().as_str().into() });
        }
        let mut heard = self.until(0x55);
        heard.frames.extend(self.sync().frames);
        heard
    }

    pub(crate) fn say(&mut self, text: &str) -> Heard {
        self.ask(UnicodeSpeech { text: text.into(), ..UnicodeSpeech::default() })
    }

    pub(crate) fn step(&mut self, direction: Direction) -> Heard {
        self.ask(self.connection.step(direction).unwrap())
    }

    /// Turns if need be, then runs.
    pub(crate) fn run(&mut self, direction: Direction, steps: usize) -> Heard {
        let turns = usize::from(self.connection.facing() != direction);
        let frames =
            (0..turns + steps).flat_map(|_| self.step(direction.running()).frames).collect();
        Heard { frames, caps: self.connection.version().capabilities() }
    }

    pub(crate) fn double_click(&mut self, serial: Serial) -> Heard {
        self.ask(DoubleClick { serial })
    }

    pub(crate) fn backpack(&self) -> Serial {
        self.find_in(self.serial(), BACKPACK)
    }

    /// Opens the backpack, and finds the newest item in it with this graphic.
    pub(crate) fn find(&mut self, graphic: Graphic) -> Serial {
        self.double_click(self.backpack());
        self.find_in(self.backpack(), graphic)
    }

    pub(crate) fn find_in(&self, parent: impl Into<Option<Serial>>, graphic: Graphic) -> Serial {
        let parent = parent.into();
        *self
            .items
            .iter()
            .rfind(|(_, item)| (item.parent, item.graphic) == (parent, graphic))
            .unwrap()
            .0
    }

    pub(crate) fn lift(&mut self, item: Serial, amount: u16) -> Heard {
        self.ask(PickUpItem { item, amount })
    }

    /// Lifts all of an item and drops it onto another.
    pub(crate) fn drag_onto(&mut self, item: Serial, into: Serial) -> Heard {
        self.lift(item, u16::MAX);
        self.ask(DropItem { item, into, at: Point::new(u16::MAX, u16::MAX, 0), slot: 0 })
    }

    pub(crate) fn drag_to_ground(&mut self, item: Serial, at: Point) -> Heard {
        self.lift(item, u16::MAX);
        self.ask(DropItem { item, at, ..DropItem::default() })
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
        Heard { frames, caps: self.connection.version().capabilities() }
    }

    fn next_frame(&mut self) -> Option<Vec<u8>> {
        while self.unread.is_empty() {
            let bytes = Some(self.wire.read()).filter(|bytes| !bytes.is_empty())?;
            let mut input = &bytes[..];
            while let Some(incoming) =
                self.connection.receive(&mut input, &mut self.buffer).unwrap()
            {
                observe(&mut self.items, incoming.packet.unwrap());
                self.unread.push_back(incoming.bytes.to_vec());
            }
        }
        self.unread.pop_front()
    }
}

fn observe(items: &mut BTreeMap<Serial, Shown>, packet: ServerPacket<'_>) {
    let mut show = |serial, graphic, hue, amount, parent| {
        items.insert(serial, Shown { graphic, hue, amount, parent });
    };
    match packet {
        ServerPacket::WorldItem(it) => show(it.serial, it.graphic, it.hue, it.amount, None),
        ServerPacket::WorldItemOld(it) => show(it.serial, it.graphic, it.hue, it.amount, None),
        ServerPacket::WornItem(it) => show(it.serial, it.graphic, it.hue, 1, Some(it.mobile)),
        ServerPacket::ContainerItem(it) => {
            show(it.serial, it.graphic, it.hue, it.amount, Some(it.container))
        }
        ServerPacket::ContainerContents(all) => {
            all.items.iter().for_each(|item| observe(items, item.into()))
        }
        ServerPacket::MobileIncoming(incoming) => {
            for it in incoming.equipment {
                show(it.serial, it.graphic, it.hue, 1, Some(incoming.mobile.serial));
            }
        }
        ServerPacket::RemoveEntity(gone) => items.retain(|serial, _| *serial != gone.serial),
        _ => {}
    }
}
