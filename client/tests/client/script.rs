//! A server whose every packet the test writes.

use std::time::Duration;

use runewire_client::packet::character::{CharacterList, CharacterListFlags, Slot};
use runewire_client::packet::container::ContainerItem;
use runewire_client::packet::item::{WorldItem, WornItem};
use runewire_client::packet::login::{Ping, Pong, ServerEntry, ServerList, ServerRedirect};
use runewire_client::packet::mobile::MobileMoving;
use runewire_client::packet::speech::LocalizedMessage;
use runewire_client::packet::world::{LoginComplete, LoginConfirm};
use runewire_client::packet::{ClientPacket, Packet, ServerPacket, Side};
use runewire_client::{
    Action, Cliloc, Event, Failure, Fault, GameFiles, Instant, Layer, Login, Model, Point,
    Progress, Serial, Session, Stage, World,
};
use runewire_core::Capabilities;
use runewire_core::stream::{Framer, huffman};
use runewire_core::wire::Secret;

use crate::network::{PASSWORD, SERVER};

pub(crate) const ME: Serial = Serial(1);
pub(crate) const BACKPACK: Serial = item(0);
pub(crate) const HOME: Point = Point::new(1000, 1000, 0);
const CAPS: Capabilities = Capabilities::MODERN;

pub(crate) struct Script {
    pub(crate) session: Session,
    pub(crate) now: Instant,
}

pub(crate) const fn item(number: u32) -> Serial {
    Serial(Serial::FIRST_ITEM.0 + number)
}

pub(crate) fn ada() -> Login {
    Login::new("ada", PASSWORD)
}

pub(crate) fn frame<'a>(packet: impl Into<ServerPacket<'a>>) -> Vec<u8> {
    let packet = packet.into();
    let mut bytes = vec![0; packet.length(CAPS).unwrap()];
    packet.write(CAPS, &mut bytes).unwrap();
    bytes
}

pub(crate) fn compressed(plain: &[u8]) -> Vec<u8> {
    let mut bytes = vec![0; huffman::max_compressed_len(plain.len())];
    let length = huffman::compress(plain, &mut bytes).unwrap();
    bytes.truncate(length);
    bytes
}

pub(crate) fn parsed(frames: &[Vec<u8>]) -> Vec<ClientPacket<'_>> {
    frames.iter().map(|frame| ClientPacket::try_parse(frame, CAPS).unwrap()).collect()
}

impl Script {
    pub(crate) fn connected(login: Login) -> Self {
        let mut session = Session::new(Instant::START, SERVER, login).unwrap();
        session.handle_connected(Instant::START);
        Self { session, now: Instant::START }
    }

    pub(crate) fn redirected(login: Login, address: [u8; 4]) -> (Self, Result<(), Fault>) {
        let mut script = Self::connected(login);
        script.show(ServerList { servers: (&[ServerEntry::default()]).into(), flags: 0 });
        script.progress();
        let redirect = ServerRedirect { address: address.into(), port: 7, key: Secret::new(5) };
        let outcome = script.feed(&frame(redirect));
        (script, outcome)
    }

    /// A player with a backpack, whose session asks for nothing by itself.
    pub(crate) fn passive(files: GameFiles) -> Self {
        let mut script = Self::playing(ada().model(Model::Passive).files(files));
        script.wear(BACKPACK, ME, Layer::BACKPACK);
        script
    }

    pub(crate) fn playing(login: Login) -> Self {
        let mut script = Self::redirected(login, [0; 4]).0;
        script.session.handle_connected(script.now);
        script.session.consume_output(usize::MAX);
        let (slots, flags) = ([Slot::from("Ada")], CharacterListFlags::TOOLTIPS);
        script.show(CharacterList { characters: slots[..].into(), flags, ..Default::default() });
        script.show(LoginConfirm { serial: ME, at: HOME, ..LoginConfirm::default() });
        script.show(LoginComplete {});
        assert_eq!(script.progress().last(), Some(&Progress::Entered));
        script.sent();
        script
    }

    pub(crate) fn show<'a>(&mut self, packet: impl Into<ServerPacket<'a>>) {
        self.feed(&frame(packet)).unwrap();
    }

    pub(crate) fn feed(&mut self, plain: &[u8]) -> Result<(), Fault> {
        match self.session.stage() > Stage::GameConnection {
            true => self.session.handle_input(self.now, &compressed(plain)),
            false => self.session.handle_input(self.now, plain),
        }
    }

    pub(crate) fn pass(&mut self, time: Duration) -> Result<(), Fault> {
        self.now += time;
        self.session.handle_time(self.now)
    }

    /// Carries out an action while `server` answers each packet but pings.
    pub(crate) fn perform(
        &mut self,
        action: Action,
        mut server: impl FnMut(&mut Self, ClientPacket<'_>),
    ) -> Result<(), Failure> {
        self.session.start(self.now, action);
        for _ in 0..100_000 {
            for packet in parsed(&self.sent()) {
                match packet {
                    ClientPacket::Ping(Ping { sequence }) => self.show(Pong { sequence }),
                    packet => server(self, packet),
                }
            }
            if let Some(outcome) = self.session.poll_outcome() {
                return outcome;
            }
            self.pass(Duration::from_millis(10)).unwrap();
        }
        panic!("the action never ended");
    }

    pub(crate) fn world(&self) -> &World {
        self.session.world()
    }

    pub(crate) fn events(&mut self) -> Vec<Event> {
        std::iter::from_fn(|| self.session.poll_event()).collect()
    }

    pub(crate) fn notify(&mut self, cliloc: u32) {
        self.show(LocalizedMessage { cliloc: Cliloc(cliloc), ..LocalizedMessage::default() });
    }

    pub(crate) fn meet(&mut self, serial: Serial, at: Point) {
        self.show(MobileMoving { serial, at, ..MobileMoving::default() });
    }

    pub(crate) fn lay(&mut self, serial: Serial, at: Point) {
        self.show(WorldItem { serial, at, ..WorldItem::default() });
    }

    pub(crate) fn wear(&mut self, serial: Serial, mobile: Serial, layer: Layer) {
        self.show(WornItem { serial, mobile, layer, ..WornItem::default() });
    }

    pub(crate) fn put(&mut self, serial: Serial, amount: u16, container: Serial) {
        self.show(ContainerItem { serial, amount, container, ..ContainerItem::default() });
    }

    pub(crate) fn progress(&mut self) -> Vec<Progress> {
        std::iter::from_fn(|| self.session.poll_progress()).collect()
    }

    /// The packets that the client has sent since this was last asked.
    pub(crate) fn sent(&mut self) -> Vec<Vec<u8>> {
        let mut rest = self.session.output();
        let frames =
            std::iter::from_fn(|| Framer::new(CAPS).split(Side::Client, &mut rest).unwrap());
        let frames = frames.map(<[u8]>::to_vec).collect();
        self.session.consume_output(usize::MAX);
        frames
    }
}
