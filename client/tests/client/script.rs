//! A server whose every packet the test writes.

use std::time::Duration;

use runewire_client::packet::character::{CharacterList, CharacterListFlags, Slot};
use runewire_client::packet::login::{ServerEntry, ServerList, ServerRedirect};
use runewire_client::packet::world::{LoginComplete, LoginConfirm};
use runewire_client::packet::{ClientPacket, Packet, ServerPacket, Side};
use runewire_client::{Fault, Instant, Login, Model, Point, Progress, Serial, Session, Stage};
use runewire_core::Capabilities;
use runewire_core::stream::{Framer, huffman};
use runewire_core::wire::Secret;

use crate::realm::{PASSWORD, SERVER};

pub(crate) const ME: Serial = Serial(1);
pub(crate) const HOME: Point = Point::new(1000, 1000, 0);
const CAPS: Capabilities = Capabilities::MODERN;

pub(crate) struct Script {
    pub(crate) session: Session,
    pub(crate) now: Instant,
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

    pub(crate) fn playing(model: Model) -> Self {
        let mut script = Self::redirected(ada().model(model), [0; 4]).0;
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
