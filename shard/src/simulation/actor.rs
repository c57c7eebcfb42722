//! Someone who logs in, plays and leaves, again and again.

use std::hash::{Hash, Hasher};
use std::net::Ipv4Addr;
use std::time::Duration;

use runewire_client::{FaultKind, Lobby, Login, Progress, Stage};
use runewire_core::packet::creation::{NewCharacter, Race, SexAndRace};
use runewire_core::packet::login::Disconnect;
use runewire_core::service::Closed;
use runewire_core::{ClientVersion, Instant};

use super::fault::{Checked, ensure};
use super::link::{Flow, Link};
use super::machine::{PASSWORD, STAFF};
use super::play::{NAMES, Play};
use super::server::Server;
use super::{Random, Tally, is_tracing, mischief};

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
}

/// One login, over both its connections.
pub(super) struct Visit {
    link: Link,
    play: Play,
    /// What it may call a new character.
    names: &'static [&'static str],
    /// Something has happened for which the server may rightly end it.
    pub(super) has_cause: bool,
    is_deaf: bool,
    heard_at: Instant,
    stalled_at: Instant,
}

impl Actor {
    pub(super) fn new(account: &'static str, is_hostile: bool) -> Self {
        Self { account, is_hostile, visit: None, asleep_until: Instant::START }
    }

    pub(super) fn take_turn(
        &mut self,
        server: &mut Server,
        random: &mut Random,
        tally: &mut Tally,
    ) -> Checked {
        let now = server.now;
        let Some(visit) = &mut self.visit else { return self.dial(server, random) };
        let is_in_world = visit.is_in_world();
        if random.one_in(if is_in_world { 250 } else { 40 }) {
            return self.leave(server, random, Closed::Broken);
        }
        if now - visit.stalled_at > PATIENCE && random.one_in(100) {
            (visit.stalled_at, self.asleep_until) = (now, now + random.millis(2000));
            // Now and then long enough to be taken for dead.
            if random.one_in(12) {
                (visit.has_cause, self.asleep_until) = (true, now + random.millis(20_000));
            }
            return Ok(());
        }
        if random.one_in(if self.is_hostile { 300 } else { 3000 }) {
            (visit.is_deaf, visit.has_cause) = (true, true);
        }
        if self.is_hostile && random.one_in(if is_in_world { 3 } else { 12 }) {
            (visit.has_cause, visit.play.awaited) = (true, None);
            mischief::make(&mut visit.link, server.world(), random);
        } else if is_in_world && random.one_in(1000) {
            visit.has_cause = true;
            visit.link.send(Disconnect {});
        } else if is_in_world && now - visit.heard_at > Duration::from_secs(2) {
            visit.play.catch_up(&mut visit.link);
        } else if is_in_world {
            visit.play.act(&mut visit.link, random);
        }
        visit.link.upload(server, random)?;
        if visit.is_deaf && server.sockets.contains_key(&visit.link.id) {
            return Ok(());
        }
        self.read(server, random, tally)
    }

    fn dial(&mut self, server: &mut Server, random: &mut Random) -> Checked {
        // Only the hostile are subject to the limits that go by address.
        let from = if self.is_hostile { Ipv4Addr::new(10, 0, 0, 66) } else { Ipv4Addr::LOCALHOST };
        let login = Login::new(self.account, PASSWORD).version(random.among(&VERSIONS));
        let Some(link) = Link::dial(server, from, login.encrypted(random.one_in(8))) else {
            ensure!(Service, self.is_hostile, "{} was not let in", self.account);
            return Ok(());
        };
        self.visit = Some(Visit {
            link,
            play: Play::default(),
            // Nobody else may have a name like a staff member's.
            names: if self.account == STAFF { &NAMES[..1] } else { &NAMES[1..] },
            has_cause: self.is_hostile,
            is_deaf: false,
            heard_at: server.now,
            stalled_at: server.now - PATIENCE,
        });
        server.poll()
    }

    fn leave(&mut self, server: &mut Server, random: &mut Random, why: Closed) -> Checked {
        self.asleep_until = server.now + random.millis(1500);
        self.visit.take().map_or(Ok(()), |visit| server.close(visit.link.id, why))
    }

    fn read(&mut self, server: &mut Server, random: &mut Random, tally: &mut Tally) -> Checked {
        let (Some(visit), who, mut bytes) = (&mut self.visit, self.account, Vec::new()) else {
            return Ok(());
        };
        let (id, flow) = (visit.link.id, visit.link.download(server, random, &mut bytes));
        tally.bytes.write(&bytes);
        server.now.hash(&mut tally.bytes);
        let mut pieces = bytes.chunks(1 + random.below(bytes.len() + 1));
        if let Err(fault) = pieces.try_for_each(|piece| visit.take_in(server.now, piece, random)) {
            let is_refusal = matches!(fault, FaultKind::Refused(_) | FaultKind::Popup(_));
            // Its own mischief may have changed the version that it is written for.
            let is_fair = self.is_hostile || (is_refusal && visit.has_cause);
            ensure!(Service, is_fair, "{who} ({id}) met {fault:?}");
            return self.leave(server, random, Closed::ByPeer);
        }
        if !self.is_hostile {
            server.note_seen(visit.link.session.world());
        }
        if !visit.follow_login(server, random)? || (flow == Flow::Ended && visit.link.id == id) {
            let refusals = server.hub.metrics().refusals();
            ensure!(Service, visit.has_cause, "{who} ({id}) was dropped; {refusals:?}");
            return self.leave(server, random, Closed::ByService);
        }
        let is_current = flow == Flow::Drained && visit.play.awaited.is_none();
        if is_current && visit.is_in_world() && !self.is_hostile {
            tally.views += 1;
            return visit.play.viewer(&visit.link, who == STAFF).check(server.world());
        }
        let is_served = visit.has_cause || server.now - visit.heard_at < PATIENCE;
        ensure!(Service, is_served, "{who} ({id}) is left waiting");
        Ok(())
    }
}

impl Visit {
    pub(super) fn is_in_world(&self) -> bool {
        self.link.session.stage() == Stage::Playing
    }

    fn take_in(
        &mut self,
        now: Instant,
        bytes: &[u8],
        random: &mut Random,
    ) -> Result<(), FaultKind> {
        let (Self { link, play, heard_at, .. }, mut unreadable) = (self, None);
        let outcome = link.session.handle_input_with(now, bytes, |incoming| {
            if is_tracing() {
                println!("  {} hears {:?}", link.id, incoming.packet);
            }
            *heard_at = now;
            match &incoming.packet {
                Ok(packet) => play.hear(packet, random),
                Err(error) => unreadable = Some(FaultKind::Garbled(error.to_string())),
            }
        });
        play.react(link);
        unreadable.map_or(outcome.map_err(|fault| fault.kind), Err)
    }

    /// It is false if the server would not take the second connection.
    fn follow_login(&mut self, server: &mut Server, random: &mut Random) -> Checked<bool> {
        while let Some(progress) = self.link.session.poll_progress() {
            match progress {
                Progress::Dial(_) => {
                    server.close(self.link.id, Closed::ByPeer)?;
                    if !self.link.redial(server) {
                        return Ok(false);
                    }
                    server.poll()?;
                }
                Progress::Characters(lobby) => self.choose(server.now, &lobby, random),
                _ => {}
            }
        }
        Ok(true)
    }

    fn choose(&mut self, now: Instant, lobby: &Lobby, random: &mut Random) {
        let (session, count) = (&mut self.link.session, lobby.characters().count());
        // Few characters keep the world small, and so the checks quick.
        match random.pick(lobby.characters()) {
            Some(name) if random.one_in(if count > 1 { 2 } else { 12 }) => _ = session.delete(name),
            // A fault, for a name that mischief made, comes again at the next input.
            Some(name) if !random.one_in(8) => _ = session.play(now, name),
            _ => {
                let caps = session.connection().version().capabilities();
                let race = random.among(&[Race::HUMAN, Race::ELF]);
                let character = NewCharacter {
                    name: random.among(self.names).into(),
                    sex_and_race: SexAndRace::new(random.one_in(2), race, caps),
                    strength: 60,
                    dexterity: 10,
                    intelligence: 10,
                    city: random.among(&[0, 0, 0, 0, 0, 1, 1, 2]),
                    ..Default::default()
                };
                session.create(now, character).unwrap();
            }
        }
    }
}
