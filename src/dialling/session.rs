//! Both login connections, as a state machine with no I/O.

use std::collections::VecDeque;
use std::net::SocketAddr;

use runewire_core::connection::{ClientConnection, Incoming};
use runewire_core::packet::character::{CharacterList, Popup};
use runewire_core::packet::login::{
    AccountLogin, GameLogin, LoginRefusal, LoginRejected, ServerList, ServerRedirect, ServerSelect,
    VersionReply,
};
use runewire_core::packet::world::LoginConfirm;
use runewire_core::packet::{Opcode, Packet, ServerPacket};
use runewire_core::stream::{MAX_FRAME, StreamError};
use runewire_core::wire::Secret;

use super::{Fault, Identity, Lobby, Outbox, Symptom, printable};

/// Real clients send their own address.
const SEED: u32 = 0x7F00_0001;
/// The frame buffer starts this small, so that thousands of bots stay in the processor's cache.
const FIRST_BUFFER: usize = 1024;
/// How much of a connection's start is kept, to tell what answered.
const OPENING: usize = 40;
/// Servers pad a character list by a few bytes. A city in the wrong layout leaves more.
const MOST_PADDING: usize = 16;

/// What a session is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    LoginConnection,
    ShardList,
    Redirect,
    GameConnection,
    CharacterList,
    World,
    Playing,
}

/// A stage completed.
#[derive(Debug)]
pub(crate) enum Milestone {
    Connected,
    /// Answer with [`Session::choose_shard`]. There is at least one.
    Shards(Vec<Shard>),
    /// Dial this address, in place of the login connection.
    Redirected(SocketAddr),
    /// Answer with [`Session::enter`].
    Characters(Lobby),
    Entered,
}

#[derive(Debug)]
pub(crate) struct Shard {
    index: u16,
    pub(crate) name: String,
}

/// One client's way into the world.
///
/// Tell it when a socket has [`connected`](Self::connected), give it what arrives, send what is in
/// its outbox, and act on each milestone.
#[derive(Debug)]
pub(crate) struct Session {
    pub(crate) outbox: Outbox,
    login: Login,
    frames: Vec<u8>,
    opening: Vec<u8>,
}

#[derive(Debug)]
struct Login {
    identity: Identity,
    stage: Stage,
    dialled: SocketAddr,
    peer: SocketAddr,
    key: Secret<u32>,
    milestones: VecDeque<Milestone>,
}

impl Session {
    pub(crate) fn new(server: SocketAddr, identity: Identity) -> Self {
        let pose = identity.pose;
        Self {
            outbox: Outbox::new(ClientConnection::login(pose.client_version, SEED), pose.encrypt),
            login: Login {
                identity,
                stage: Stage::LoginConnection,
                dialled: server,
                peer: server,
                key: Secret::default(),
                milestones: VecDeque::new(),
            },
            frames: vec![0; FIRST_BUFFER],
            opening: Vec::new(),
        }
    }

    pub(crate) fn stage(&self) -> Stage {
        self.login.stage
    }

    /// The address that it is connected to, or is to dial next.
    pub(super) fn peer(&self) -> SocketAddr {
        self.login.peer
    }

    pub(crate) fn poll_milestone(&mut self) -> Option<Milestone> {
        self.login.milestones.pop_front()
    }

    pub(super) fn connected(&mut self) {
        let Login { identity, stage, key, .. } = &self.login;
        let (account, key) = (identity.account.as_str().into(), *key);
        let password = Secret::new(identity.password.as_ref().expose().as_str().into());
        let next = if *stage == Stage::LoginConnection {
            self.outbox.send(AccountLogin { account, password, ..Default::default() });
            Stage::ShardList
        } else {
            let connection = ClientConnection::game(identity.pose.client_version, key);
            self.outbox = Outbox::new(connection, identity.pose.encrypt);
            self.outbox.send(GameLogin { key, account, password });
            Stage::CharacterList
        };
        self.opening.clear();
        self.login.reach(Milestone::Connected, next);
    }

    pub(crate) fn choose_shard(&mut self, shard: &Shard) {
        self.outbox.send(ServerSelect { index: shard.index });
    }

    /// Plays the character of this name, creating it in the `city`th city if there is none.
    pub(crate) fn enter(&mut self, lobby: &Lobby, name: &str, city: usize) -> Result<(), Fault> {
        lobby.enter(name, city, &mut self.outbox).map_err(|symptom| self.fault(symptom))
    }

    /// Takes bytes from the server, and shows each packet in them to `on_packet`.
    #[inline]
    pub(super) fn receive(
        &mut self,
        mut input: &[u8],
        mut on_packet: impl FnMut(&ServerPacket<'_>, &mut Outbox),
    ) -> Result<(), Symptom> {
        self.opening.extend(input.iter().take(OPENING - self.opening.len()));
        if self.stage() == Stage::ShardList && !could_be_login_server(&self.opening) {
            return Err(Symptom::Foreign(describe(&self.opening)));
        }
        while self.stage() != Stage::GameConnection {
            let room = self.frames.len();
            match &self.outbox.connection.receive(&mut input, &mut self.frames) {
                Ok(None) => break,
                Ok(Some(incoming)) => {
                    if self.login.stage != Stage::Playing {
                        self.login.follow(incoming)?;
                    }
                    let Ok(packet) = &incoming.packet else { continue };
                    if let ServerPacket::VersionRequest(_) = packet {
                        let version = self.outbox.connection.version().to_string();
                        self.outbox.send(VersionReply { version: version.as_str().into() });
                    }
                    on_packet(packet, &mut self.outbox);
                }
                Err(StreamError::TooLong(_)) if room < MAX_FRAME => self.frames.resize(2 * room, 0),
                Err(error) => return Err(Symptom::Garbled(error.to_string())),
            }
        }
        if let Some(request) = self.outbox.connection.resync() {
            self.outbox.send(request);
        }
        Ok(())
    }

    /// What `symptom` means at this point of the login.
    pub(crate) fn fault(&self, symptom: Symptom) -> Fault {
        let Login { stage, dialled, peer, .. } = self.login;
        let is_vague =
            matches!(symptom, Symptom::Closed | Symptom::Garbled(_) | Symptom::Stalled(_));
        let symptom = match self.opening[..] {
            _ if stage != Stage::CharacterList || !is_vague => symptom,
            // Some servers refuse a game login before they turn compression on.
            [opcode, reason] if Opcode(opcode) == LoginRejected::OPCODE => {
                Symptom::Refused(LoginRefusal(reason))
            }
            _ if self.opening.len() >= 12 && is_text(&self.opening) => {
                Symptom::Foreign(describe(&self.opening))
            }
            _ => symptom,
        };
        Fault { stage, symptom, dialled, peer, has_answered: !self.opening.is_empty() }
    }
}

impl Login {
    fn reach(&mut self, milestone: Milestone, next: Stage) {
        self.milestones.push_back(milestone);
        self.stage = next;
    }

    fn follow(&mut self, incoming: &Incoming<'_>) -> Result<(), Symptom> {
        const AWAITED: [Opcode; 4] = [
            ServerList::OPCODE,
            ServerRedirect::OPCODE,
            CharacterList::OPCODE,
            LoginConfirm::OPCODE,
        ];

        let packet = match &incoming.packet {
            Ok(packet) => packet,
            Err(error) if AWAITED.contains(&Opcode(incoming.bytes[0])) => {
                return Err(Symptom::Garbled(error.to_string()));
            }
            Err(_) => return Ok(()),
        };
        match (self.stage, packet) {
            (_, ServerPacket::LoginRejected(it)) => return Err(Symptom::Refused(it.reason)),
            (_, ServerPacket::PopupMessage(it)) if it.reason != Popup::IDLE => {
                return Err(Symptom::Popup(it.reason));
            }
            (Stage::ShardList, ServerPacket::ServerList(list)) => {
                if list.servers.is_empty() {
                    return Err(Symptom::NoShards);
                }
                let shards = list
                    .servers
                    .iter()
                    .map(|it| Shard { index: it.index, name: printable(it.name) });
                self.reach(Milestone::Shards(shards.collect()), Stage::Redirect);
            }
            (Stage::Redirect, ServerPacket::ServerRedirect(redirect)) => {
                if !redirect.address.is_unspecified() {
                    self.peer = (redirect.address, redirect.port).into();
                }
                self.key = redirect.key;
                self.reach(Milestone::Redirected(self.peer), Stage::GameConnection);
            }
            (Stage::CharacterList, ServerPacket::CharacterList(list)) => {
                let caps = self.identity.pose.client_version.capabilities();
                if list.length(caps).is_ok_and(|used| used + MOST_PADDING < incoming.bytes.len()) {
                    return Err(Symptom::Garbled("the character list has a later layout".into()));
                }
                self.reach(Milestone::Characters(Lobby::new(list)), Stage::World);
            }
            (Stage::World, ServerPacket::LoginComplete(_)) => {
                self.reach(Milestone::Entered, Stage::Playing);
            }
            _ => {}
        }
        Ok(())
    }
}

/// Whether a login server might open with these bytes. The banner of SSH begins like a popup.
fn could_be_login_server(opening: &[u8]) -> bool {
    let first_replies = [0x1C, 0x53, 0x73, 0x82, 0xA8, 0xAE, 0xB9, 0xBD, 0xBF, 0xF0, 0xFD];
    let is_banner = opening.len() >= 4 && is_text(opening);
    !is_banner && opening.first().is_none_or(|opcode| first_replies.contains(opcode))
}

fn is_text(bytes: &[u8]) -> bool {
    bytes.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
}

fn describe(opening: &[u8]) -> String {
    match is_text(opening) {
        true => format!("{:?}", String::from_utf8_lossy(opening).lines().next().unwrap_or("")),
        false => format!("the bytes {}", hex::encode(&opening[..opening.len().min(12)])),
    }
}
