//! Someone who logs in, plays and leaves, again and again.

use std::hash::{Hash, Hasher};
use std::net::Ipv4Addr;
use std::time::Duration;

use runewire_core::connection::ClientConnection;
use runewire_core::packet::ServerPacket;
use runewire_core::packet::character::{DeleteCharacter, PlayCharacter};
use runewire_core::packet::creation::{
    CreateCharacter, CreateCharacterOld, NewCharacter, Race, SexAndRace,
};
use runewire_core::packet::login::{
    AccountLogin, Disconnect, GameLogin, ServerSelect, VersionReply,
};
use runewire_core::service::Closed;
use runewire_core::stream::MAX_FRAME;
use runewire_core::wire::{Secret, Text};
use runewire_core::{Capability, ClientVersion, Instant};

use super::fault::{Checked, ensure};
use super::link::{Flow, Link};
use super::machine::PASSWORD;
use super::play::{NAMES, Play};
use super::run::{Tally, is_tracing};
use super::server::Server;
use super::{Dice, mischief, view};

const VERSIONS: [ClientVersion; 9] = [
    ClientVersion::new(5, 0, 0, 1),
    ClientVersion::new(5, 0, 9, 1),
    ClientVersion::new(6, 0, 1, 7),
    ClientVersion::new(6, 0, 14, 2),
    ClientVersion::new(7, 0, 9, 0),
    ClientVersion::new(7, 0, 15, 1),
    ClientVersion::new(7, 0, 33, 1),
    ClientVersion::MODERN,
    ClientVersion::new(67, 0, 102, 0),
];
/// How long an honest client that reads may go without a packet.
const PATIENCE: Duration = Duration::from_secs(12);

pub(super) struct Actor {
    pub(super) account: &'static str,
    is_hostile: bool,
    pub(super) visit: Option<Visit>,
    /// It does nothing until then, whether it is away or its network has stalled.
    pub(super) asleep_until: Instant,
    frames: Vec<u8>,
}

/// One login, over both its connections.
pub(super) struct Visit {
    link: Link,
    play: Play,
    is_encrypted: bool,
    pub(super) is_in_world: bool,
    /// Something has happened for which the server may rightly end it.
    pub(super) has_cause: bool,
    is_deaf: bool,
    key: Option<Secret<u32>>,
    heard_at: Instant,
    stalled_at: Instant,
}

impl Actor {
    pub(super) fn new(account: &'static str, is_hostile: bool) -> Self {
        Self {
            account,
            is_hostile,
            visit: None,
            asleep_until: Instant::START,
            frames: vec![0; MAX_FRAME],
        }
    }

    pub(super) fn take_turn(
        &mut self,
        server: &mut Server,
        dice: &mut Dice,
        tally: &mut Tally,
    ) -> Checked {
        let now = server.now;
        let Some(visit) = &mut self.visit else {
            let login = ClientConnection::login(dice.among(&VERSIONS), 0x7F00_0001);
            return self.dial(server, login, dice.one_in(3), None);
        };
        if dice.one_in(if visit.is_in_world { 250 } else { 40 }) {
            return self.leave(server, dice, Closed::Broken);
        }
        if now - visit.stalled_at > PATIENCE && dice.one_in(100) {
            (visit.stalled_at, self.asleep_until) = (now, now + dice.millis(2000));
            // Now and then long enough to be taken for dead.
            if dice.one_in(12) {
                (visit.has_cause, self.asleep_until) = (true, now + dice.millis(20_000));
            }
            return Ok(());
        }
        if dice.one_in(if self.is_hostile { 300 } else { 3000 }) {
            (visit.is_deaf, visit.has_cause) = (true, true);
        }
        if self.is_hostile && dice.one_in(if visit.is_in_world { 3 } else { 12 }) {
            (visit.has_cause, visit.play.awaited) = (true, None);
            mischief::make(&mut visit.link, server.world(), dice);
        } else if visit.is_in_world && dice.one_in(1000) {
            visit.has_cause = true;
            visit.link.send(Disconnect {});
        } else if visit.is_in_world && now - visit.heard_at > Duration::from_secs(2) {
            visit.play.catch_up(&mut visit.link);
        } else if visit.is_in_world {
            visit.play.act(&mut visit.link, dice);
        }
        visit.link.upload(server, dice)?;
        if visit.is_deaf && server.sockets.contains_key(&visit.link.id) {
            return Ok(());
        }
        self.read(server, dice, tally)
    }

    fn dial(
        &mut self,
        server: &mut Server,
        connection: ClientConnection,
        is_encrypted: bool,
        key: Option<Secret<u32>>,
    ) -> Checked {
        // Only the hostile are subject to the limits that go by address.
        let from = if self.is_hostile { Ipv4Addr::new(10, 0, 0, 66) } else { Ipv4Addr::LOCALHOST };
        let connection = if is_encrypted { connection.encrypted() } else { connection };
        let has_cause = self.visit.take().is_some_and(|visit| visit.has_cause) || self.is_hostile;
        let Some(mut link) = Link::dial(server, from, connection) else {
            ensure!(Service, has_cause, "{} was not let in", self.account);
            return Ok(());
        };
        let (account, password) = (self.account.into(), Secret::new(PASSWORD.into()));
        match key {
            Some(key) => link.send(GameLogin { key, account, password }),
            None => link.send(AccountLogin { account, password, ..Default::default() }),
        }
        self.visit = Some(Visit {
            link,
            play: Play::default(),
            is_encrypted,
            is_in_world: false,
            has_cause,
            is_deaf: false,
            key: None,
            heard_at: server.now,
            stalled_at: server.now - PATIENCE,
        });
        server.poll()
    }

    fn leave(&mut self, server: &mut Server, dice: &mut Dice, why: Closed) -> Checked {
        self.asleep_until = server.now + dice.millis(1500);
        self.visit.take().map_or(Ok(()), |visit| server.close(visit.link.id, why))
    }

    fn read(&mut self, server: &mut Server, dice: &mut Dice, tally: &mut Tally) -> Checked {
        let (Some(visit), who, mut bytes) = (&mut self.visit, self.account, Vec::new()) else {
            return Ok(());
        };
        let flow = visit.link.download(server, dice, &mut bytes);
        tally.bytes.write(&bytes);
        server.now.hash(&mut tally.bytes);
        for mut piece in bytes.chunks(1 + dice.below(bytes.len() + 1)) {
            while let Some(frame) =
                visit.link.connection.receive(&mut piece, &mut self.frames).transpose()
            {
                let packet = frame.map(|frame| frame.packet);
                let Ok(Ok(packet)) = packet else {
                    // Its own mischief may have changed the version that it is written for.
                    ensure!(Service, self.is_hostile, "{who} cannot read {packet:?}");
                    return self.leave(server, dice, Closed::ByPeer);
                };
                visit.heard_at = server.now;
                visit.hear(&packet, dice);
            }
        }
        if !self.is_hostile {
            let seen = visit.play.screen.highest;
            server.highest_seen = [0, 1].map(|kind| server.highest_seen[kind].max(seen[kind]));
        }
        let id = visit.link.id;
        match (flow, visit.key) {
            (Flow::Ended, Some(key)) => {
                server.close(id, Closed::ByService)?;
                let game = ClientConnection::game(visit.link.connection.version(), key);
                let is_encrypted = visit.is_encrypted;
                self.dial(server, game, is_encrypted, Some(key))
            }
            (Flow::Ended, None) => {
                let refusals = server.hub.metrics().refusals();
                ensure!(Service, visit.has_cause, "{who} ({id}) was dropped; {refusals:?}");
                self.leave(server, dice, Closed::ByService)
            }
            (Flow::Drained, _)
                if visit.is_in_world && !self.is_hostile && visit.play.awaited.is_none() =>
            {
                tally.views += 1;
                view::check(&visit.play.screen, server.hub.game())
            }
            _ => {
                let is_served = visit.has_cause || server.now - visit.heard_at < PATIENCE;
                ensure!(Service, is_served, "{who} ({id}) is left waiting");
                Ok(())
            }
        }
    }
}

impl Visit {
    fn hear(&mut self, packet: &ServerPacket<'_>, dice: &mut Dice) {
        if is_tracing() {
            println!("  {} hears {packet:?}", self.link.id);
        }
        match *packet {
            ServerPacket::ServerList(_) => self.link.send(ServerSelect { index: 0 }),
            ServerPacket::ServerRedirect(redirect) => self.key = Some(redirect.key),
            ServerPacket::CharacterList(list) => {
                self.choose(list.characters.iter().map(|slot| slot.name), dice)
            }
            ServerPacket::CharacterListUpdate(list) => self.choose(list.characters.iter(), dice),
            ServerPacket::VersionRequest(_) => {
                let version = self.link.connection.version().to_string();
                self.link.send(VersionReply { version: version.as_str().into() });
            }
            ServerPacket::LoginComplete(_) => {
                self.is_in_world = true;
                // Repeating the login's packets would end most hostile visits at once.
                self.link.recent.clear();
            }
            _ => self.play.hear(packet, &mut self.link, dice),
        }
    }

    fn choose<'a>(&mut self, names: impl Iterator<Item = Text<'a>>, dice: &mut Dice) {
        let taken = (0..).zip(names).filter(|(_, name)| !name.is_empty());
        let slots = Vec::from_iter(taken.map(|(slot, _)| slot));
        // Few characters keep the world small, and so the checks quick.
        match dice.pick(slots.iter().copied()) {
            Some(slot) if dice.one_in(if slots.len() > 1 { 2 } else { 12 }) => {
                self.link.send(DeleteCharacter { slot, ..Default::default() });
            }
            Some(slot) if !dice.one_in(8) => {
                self.link.send(PlayCharacter { slot, ..Default::default() })
            }
            _ => self.create(dice),
        }
    }

    fn create(&mut self, dice: &mut Dice) {
        let caps = self.link.connection.version().capabilities();
        let character = NewCharacter {
            name: dice.among(&NAMES).into(),
            sex_and_race: SexAndRace::new(
                dice.one_in(2),
                dice.among(&[Race::HUMAN, Race::ELF]),
                caps,
            ),
            strength: 60,
            dexterity: 10,
            intelligence: 10,
            city: dice.among(&[0, 0, 0, 0, 0, 1, 1, 2]),
            ..Default::default()
        };
        match caps.has(Capability::FOUR_STARTING_SKILLS) {
            true => self.link.send(CreateCharacter { character }),
            false => self.link.send(CreateCharacterOld { character }),
        }
    }
}
