//! Both login connections, as a state machine.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use runewire_core::connection::{ClientConnection, Incoming};
use runewire_core::packet::character::{
    CharacterList, DeleteCharacter, DeleteRefusal, PlayCharacter, Popup,
};
use runewire_core::packet::creation::{CreateCharacter, CreateCharacterOld};
use runewire_core::packet::login::{
    AccountLogin, GameLogin, ServerList, ServerRedirect, ServerSelect,
};
use runewire_core::packet::world::LoginConfirm;
use runewire_core::packet::{ClientPacket, Opcode, Packet, ServerPacket};
use runewire_core::wire::{Secret, Text};
use runewire_core::{Capability, Instant};

use super::lobby::{EVERY_MAP, Lobby, name_after};
use super::opening::Opening;
use super::{Choice, Login, check_name, is_same_name};
use crate::fault::{Fault, FaultKind, Stage};
use crate::outbox::Outbox;

/// Real clients send their own address.
const SEED: u32 = 0x7F00_0001;
/// Servers pad a character list by a few bytes. A city in the wrong layout leaves more.
const MOST_PADDING: usize = 16;
/// What a server can repeat is left out once this much waits to be polled.
const MOST_WAITING: usize = 16;
const QUEUE_UNIT: Duration = Duration::from_secs(10);
/// A login cannot go on without these.
const AWAITED: [Opcode; 4] =
    [ServerList::OPCODE, ServerRedirect::OPCODE, CharacterList::OPCODE, LoginConfirm::OPCODE];

/// A step of the login. Only [`Dial`](Self::Dial) always needs an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// Close any connection, connect to this address, and call
    /// [`handle_connected`](crate::Session::handle_connected).
    Dial(SocketAddr),
    /// That connection is open.
    Connected(SocketAddr),
    /// The server has put the login in a queue, for about this long. That is no stall.
    Queued(Duration),
    /// The list of shards. There is at least one.
    Shards(Vec<Shard>),
    /// The server names this address for the game. Nothing has been dialled yet.
    Redirected(SocketAddr),
    /// The list of characters, which comes again after a deletion.
    Characters(Lobby),
    /// A character was not deleted.
    NotDeleted(DeleteRefusal),
    /// The player is in the world.
    Entered,
}

/// An entry in the list of shards.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shard {
    /// The server's number for it.
    pub index: u16,
    /// Its name.
    pub name: String,
}

#[derive(Debug)]
pub(crate) struct Sequence {
    pub(crate) login: Login,
    pub(crate) stage: Stage,
    pub(crate) progress: VecDeque<Progress>,
    pub(crate) lobby: Lobby,
    /// When the server's time for this stage began.
    pub(crate) since: Instant,
    dialled: SocketAddr,
    peer: SocketAddr,
    key: Secret<u32>,
    opening: Opening,
}

impl Sequence {
    pub(crate) fn new(now: Instant, server: SocketAddr, login: Login) -> (Self, Outbox) {
        let outbox = Outbox::new(ClientConnection::login(login.version, SEED), login.is_encrypted);
        let sequence = Self {
            login,
            stage: Stage::LoginConnection,
            progress: [Progress::Dial(server)].into(),
            lobby: Lobby::default(),
            since: now,
            dialled: server,
            peer: server,
            key: Secret::default(),
            opening: Opening::default(),
        };
        (sequence, outbox)
    }

    pub(crate) fn is_dialling(&self) -> bool {
        matches!(self.stage, Stage::LoginConnection | Stage::GameConnection)
    }

    pub(crate) fn handle_connected(&mut self, now: Instant, out: &mut Outbox) {
        let (account, key) = (self.login.account.as_str().into(), self.key);
        let password = Secret::new(self.login.password.as_ref().expose().as_str().into());
        let next = if self.stage == Stage::LoginConnection {
            out.send(AccountLogin { account, password, ..Default::default() });
            Stage::ShardList
        } else {
            out.send(GameLogin { key, account, password });
            Stage::CharacterList
        };
        self.opening = Opening::default();
        self.reach(now, Progress::Connected(self.peer), next);
    }

    pub(crate) fn handle_bytes(&mut self, input: &[u8]) -> Result<(), FaultKind> {
        self.opening.extend(input);
        if self.stage == Stage::ShardList { self.opening.check_login_server() } else { Ok(()) }
    }

    pub(crate) fn handle_packet(
        &mut self,
        now: Instant,
        incoming: &Incoming<'_>,
        out: &mut Outbox,
    ) -> Result<(), FaultKind> {
        use {ServerPacket as Got, Stage::*};

        let packet = match &incoming.packet {
            Ok(packet) => packet,
            Err(error) if AWAITED.contains(&Opcode(incoming.bytes[0])) => {
                return Err(FaultKind::Garbled(error.to_string()));
            }
            Err(_) => return Ok(()),
        };
        match (self.stage, packet) {
            (_, Got::LoginRejected(it)) => return Err(FaultKind::Refused(it.reason)),
            (_, Got::PopupMessage(it)) if it.reason != Popup::IDLE => {
                return Err(FaultKind::Popup(it.reason));
            }
            (_, Got::LoginDelay(it)) => {
                let wait = QUEUE_UNIT * it.delay.into();
                self.since = now + wait;
                self.report_again(Progress::Queued(wait));
            }
            (ShardList, Got::ServerList(list)) => self.handle_shards(now, list, out)?,
            (Redirect, Got::ServerRedirect(it)) => self.handle_redirect(now, it, out)?,
            (CharacterList, Got::CharacterList(list)) => {
                let used = list.length(out.capabilities());
                if used.is_ok_and(|used| used + MOST_PADDING < incoming.bytes.len()) {
                    return Err(FaultKind::Garbled("the character list has a later layout".into()));
                }
                self.handle_characters(now, list, out)?;
            }
            (CharacterChoice, Got::CharacterListUpdate(list)) => {
                self.lobby.slots = list.characters.iter().map(|name| name.to_string()).collect();
                self.report_again(Progress::Characters(self.lobby.clone()));
            }
            (CharacterChoice, Got::DeleteRejected(it)) => {
                self.report_again(Progress::NotDeleted(it.reason));
            }
            (World, Got::LoginComplete(_)) if out.connection.player().is_some() => {
                self.reach(now, Progress::Entered, Playing);
            }
            _ => {}
        }
        Ok(())
    }

    /// A choice counts however it was sent.
    pub(crate) fn handle_sent(&mut self, now: Instant, packet: &ClientPacket<'_>) {
        use ClientPacket::*;

        self.stage = match (self.stage, packet) {
            (Stage::ShardChoice, ServerSelect(_)) => Stage::Redirect,
            (
                Stage::CharacterChoice,
                PlayCharacter(_)
                | CreateCharacter(_)
                | CreateCharacterOld(_)
                | CreateCharacterEnhanced(_),
            ) => Stage::World,
            _ => return,
        };
        self.since = now;
    }

    /// The packet that plays this character, or creates it if there is none.
    pub(crate) fn entry<'a>(&self, name: &'a str) -> Result<ClientPacket<'a>, FaultKind> {
        check_name(name).map_err(FaultKind::BadLogin)?;
        if let Some((slot, _)) = self.lobby.slot_of(name) {
            let (name, client_flags) = (name.into(), EVERY_MAP);
            return Ok(PlayCharacter { name, slot, client_flags, ..Default::default() }.into());
        }
        let caps = self.login.version.capabilities();
        let character = self.lobby.design(name, self.login.city, caps)?;
        Ok(match caps.has(Capability::FOUR_STARTING_SKILLS) {
            true => CreateCharacter { character }.into(),
            false => CreateCharacterOld { character }.into(),
        })
    }

    /// A name as the list has it, since some servers compare that and not the slot.
    pub(crate) fn spelling(&self, name: &str) -> String {
        self.lobby.slot_of(name).map_or(name, |(_, listed)| listed).into()
    }

    pub(crate) fn deletion(&self, name: &str) -> Option<DeleteCharacter<'_>> {
        let (slot, _) = self.lobby.slot_of(name).filter(|(_, name)| !name.is_empty())?;
        let password = Secret::new(Text::new(self.login.password.as_ref().expose()));
        Some(DeleteCharacter { password, slot, client_ip: 0 })
    }

    /// What `kind` means at this point of the login.
    pub(crate) fn fault(&self, kind: FaultKind) -> Fault {
        let Self { stage, dialled, peer, .. } = *self;
        let kind = match kind {
            FaultKind::Closed | FaultKind::Garbled(_) | FaultKind::Stalled(_)
                if stage == Stage::CharacterList =>
            {
                self.opening.explain_game_server().unwrap_or(kind)
            }
            _ => kind,
        };
        Fault { kind, stage, dialled, peer, has_answered: !self.opening.is_empty() }
    }

    fn handle_shards(
        &mut self,
        now: Instant,
        list: &ServerList<'_>,
        out: &mut Outbox,
    ) -> Result<(), FaultKind> {
        let shards = list.servers.iter();
        let shards = shards.map(|it| Shard { index: it.index, name: it.name.to_string() });
        let shards = Vec::from_iter(shards);
        let first = shards.first().ok_or(FaultKind::NoShards)?;
        self.reach(now, Progress::Shards(shards.clone()), Stage::ShardChoice);
        let shard = match &self.login.shard {
            Choice::First => first,
            Choice::Named(name) => (shards.iter().find(|shard| is_same_name(&shard.name, name)))
                .ok_or_else(|| FaultKind::NoSuchShard(name.clone()))?,
            Choice::ByHand => return Ok(()),
        };
        out.send(ServerSelect { index: shard.index });
        self.stage = Stage::Redirect;
        Ok(())
    }

    fn handle_redirect(
        &mut self,
        now: Instant,
        redirect: &ServerRedirect,
        out: &mut Outbox,
    ) -> Result<(), FaultKind> {
        if !redirect.address.is_unspecified() {
            self.peer = (redirect.address, redirect.port).into();
        }
        self.reach(now, Progress::Redirected(self.peer), Stage::GameConnection);
        let chosen = self.login.redirects.choose(self.dialled, self.peer);
        (self.peer, self.key) = (chosen.ok_or(FaultKind::Misdirected)?, redirect.key);
        let connection = ClientConnection::game(self.login.version, self.key);
        *out = Outbox::new(connection, self.login.is_encrypted);
        self.progress.push_back(Progress::Dial(self.peer));
        Ok(())
    }

    fn handle_characters(
        &mut self,
        now: Instant,
        list: &CharacterList<'_>,
        out: &mut Outbox,
    ) -> Result<(), FaultKind> {
        self.lobby = Lobby::new(list);
        self.reach(now, Progress::Characters(self.lobby.clone()), Stage::CharacterChoice);
        let name = match (&self.login.character, self.lobby.characters().next()) {
            (Choice::First, Some(first)) => first.into(),
            (Choice::First, None) => name_after(&self.login.account),
            (Choice::Named(name), _) => self.spelling(name),
            (Choice::ByHand, _) => return Ok(()),
        };
        out.send(self.entry(&name)?);
        self.stage = Stage::World;
        Ok(())
    }

    fn reach(&mut self, now: Instant, progress: Progress, next: Stage) {
        self.progress.push_back(progress);
        (self.stage, self.since) = (next, now);
    }

    fn report_again(&mut self, progress: Progress) {
        if self.progress.len() < MOST_WAITING {
            self.progress.push_back(progress);
        }
    }
}
