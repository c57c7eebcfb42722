//! Following one connection from the side: its bytes go in, and packets in clear come out.

use std::net::SocketAddrV4;

use runewire_core::packet::freeshard::Query;
use runewire_core::packet::login::{LoginRejected, ServerList, ServerRedirect};
use runewire_core::packet::{ClientPacket, Opcode, Side};
use runewire_core::stream::cipher::Md5Cipher;
use runewire_core::stream::{
    ClientStream, Encryption, Framer, MAX_FRAME, Piece, ServerStream, StreamError,
};
use runewire_core::wire::Secret;
use runewire_core::{Capabilities, ClientVersion};

use super::event::{Coding, Event};
use super::logins::{Logins, Redirect};
use super::relogin::{self, Next, belongs_to_login};
use crate::frame::Frame;
use crate::secrets::{Guard, Stage};

/// The reply buffer starts small, since a capture may hold thousands of connections.
const FIRST_BUFFER: usize = 1024;

/// What the connection is for, which decides how the server's bytes are read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Unknown,
    Login,
    Game,
    StatusPoll,
}

/// Both directions of one connection.
pub(crate) struct Connection {
    role: Role,
    version: Option<ClientVersion>,
    destination: Option<SocketAddrV4>,
    /// Each stream is dropped once it cannot be followed.
    client: Option<ClientStream>,
    server: Option<ServerStream>,
    requests: Vec<u8>,
    replies: Vec<u8>,
    has_replied: bool,
    guards: [Guard; 2],
    /// From the choice of a shard until a game login: the redirect's key, or 0 until that is seen.
    awaited_key: Option<u32>,
}

impl Connection {
    pub(crate) fn new() -> Self {
        Self {
            role: Role::Unknown,
            version: None,
            destination: None,
            client: Some(ClientStream::new(Framer::default())),
            server: Some(ServerStream::login(Framer::default())),
            requests: Vec::new(),
            replies: vec![0; FIRST_BUFFER],
            has_replied: false,
            guards: Default::default(),
            awaited_key: None,
        }
    }

    /// What the next bytes from one side complete.
    pub(crate) fn feed(&mut self, from: Side, bytes: &[u8], logins: &mut Logins) -> Vec<Event> {
        let mut events = Vec::new();
        let followed = match from {
            Side::Client => self.read_requests(bytes, logins, &mut events),
            Side::Server => self.read_replies(bytes, logins, &mut events),
        };
        if let Err(why) = followed {
            events.extend(self.abandon(from, why.to_string()));
        }
        events
    }

    /// Stops following one side, unless that has happened already.
    pub(crate) fn abandon(&mut self, from: Side, why: String) -> Option<Event> {
        let was_followed = match from {
            Side::Client => self.client.take().is_some(),
            Side::Server => self.server.take().is_some(),
        };
        was_followed.then_some(Event::Lost(why))
    }

    /// Ends one side, which is a loss if it was in the middle of a packet.
    pub(crate) fn finish(&mut self, from: Side) -> Option<Event> {
        let unfinished = match from {
            Side::Client => self.requests.len(),
            Side::Server => self.server.as_ref()?.buffered(),
        };
        let why = format!("cut short {unfinished} bytes into a packet");
        self.abandon(from, why).filter(|_| unfinished > 0)
    }

    /// Whether enough has come from the client to tell where the connection should go.
    pub(crate) fn has_opened(&self) -> bool {
        self.role != Role::Unknown || self.destination.is_some() || self.client.is_none()
    }

    /// Where the redirect that led to this connection pointed.
    pub(crate) fn destination(&self) -> Option<SocketAddrV4> {
        self.destination
    }

    /// The start of the reply that is under way, while a redirect may yet come in clear. It is
    /// empty until the connection is known to be a login.
    pub(crate) fn unfinished_login_reply(&self) -> Option<&[u8]> {
        let buffered = self.server.as_ref()?.buffered();
        match self.role {
            Role::Login => self.replies.get(..buffered),
            Role::Unknown => Some(&[]),
            Role::Game | Role::StatusPoll => None,
        }
    }

    fn event_of(&mut self, from: Side, bytes: Vec<u8>) -> Event {
        let cipher =
            self.client.as_ref().and_then(|it| Some((it.encryption()?, it.seed()?.value())));
        let coding = Coding { caps: self.caps(), cipher, is_compressed: self.role == Role::Game };
        let stage = if self.role == Role::Game { Stage::Game } else { Stage::Login };
        let frame = Frame { from, bytes: &bytes, caps: coding.caps };
        let is_in_place = (from, stage) != (Side::Client, Stage::Login)
            || belongs_to_login(&bytes, self.awaited_key);
        let trust = self.guards[from as usize].judge(stage, frame, is_in_place);
        Event::Frame { bytes, coding, trust }
    }

    fn read_requests(
        &mut self,
        bytes: &[u8],
        logins: &mut Logins,
        events: &mut Vec<Event>,
    ) -> Result<(), StreamError> {
        if self.client.is_some() {
            self.requests.extend_from_slice(bytes);
        }
        let mut used = 0;
        while let Some(client) = &mut self.client {
            if let Some(key) = self.awaited_key {
                match relogin::what_comes(client, key, &self.requests[used..]) {
                    Next::TooEarlyToSay => break,
                    Next::Ordinary => {}
                    Next::GameLogin => {
                        client.expect_game_login(Secret::new(key));
                        self.awaited_key = None;
                    }
                }
            }
            match client.read(&mut self.requests[used..])? {
                Some(Piece::Seed { seed, length }) => {
                    let bytes = self.requests[used..][..length].to_vec();
                    used += length;
                    let is_key = self.take_up(seed.value(), logins);
                    self.learn(seed.version());
                    events.push(Event::Seed { bytes, seed, is_key });
                }
                Some(Piece::Frame(frame)) => {
                    let bytes = frame.to_vec();
                    used += bytes.len();
                    self.observe_request(&bytes, logins);
                    events.push(self.event_of(Side::Client, bytes));
                }
                None => break,
            }
        }
        self.requests.drain(..used);
        Ok(())
    }

    fn observe_request(&mut self, frame: &[u8], logins: &mut Logins) {
        match ClientPacket::try_parse(frame, self.caps()) {
            Ok(ClientPacket::AccountLogin(_)) if self.role == Role::Unknown => {
                self.begin_login(logins);
            }
            Ok(ClientPacket::ServerSelect(_)) if self.role == Role::Login => {
                self.awaited_key.get_or_insert(0);
            }
            Ok(ClientPacket::GameLogin(login)) if self.role != Role::Game => {
                if self.destination.is_none() {
                    self.take_up(login.key.expose(), logins);
                }
                self.learn(self.version.or(Some(logins.version_of_stranger())));
                self.begin_game();
            }
            Ok(ClientPacket::ShardQuery(asked))
                if self.role == Role::Unknown && asked.query == Query::Status =>
            {
                self.role = Role::StatusPoll;
            }
            Ok(ClientPacket::VersionReply(reply)) => {
                self.learn(reply.version.to_string().parse().ok());
            }
            _ => {}
        }
    }

    /// Inherits from the redirect that gave out `key`, if there was one.
    fn take_up(&mut self, key: u32, logins: &mut Logins) -> bool {
        let Some(redirect) = logins.take(key) else { return false };
        self.destination = Some(redirect.address);
        self.learn(Some(redirect.version));
        true
    }

    fn begin_login(&mut self, logins: &Logins) {
        self.role = Role::Login;
        self.learn(self.version.or(Some(logins.version_of_bare_login())));
    }

    fn begin_game(&mut self) {
        (self.role, self.awaited_key, self.has_replied) = (Role::Game, None, false);
        let encrypted = self.client.as_ref().filter(|c| c.encryption() == Some(Encryption::Game));
        let cipher = encrypted.and_then(ClientStream::seed).map(|s| Md5Cipher::new(s.value()));
        let game = ServerStream::game(Framer::new(self.caps()), cipher);
        self.server = self.server.take().and(Some(game));
    }

    fn learn(&mut self, version: Option<ClientVersion>) {
        self.version = version.or(self.version);
        let caps = self.caps();
        self.client.iter_mut().for_each(|client| client.set_capabilities(caps));
        self.server.iter_mut().for_each(|server| server.set_capabilities(caps));
    }

    fn caps(&self) -> Capabilities {
        self.version.unwrap_or_default().capabilities()
    }

    fn read_replies(
        &mut self,
        mut bytes: &[u8],
        logins: &mut Logins,
        events: &mut Vec<Event>,
    ) -> Result<(), StreamError> {
        let is_first = !bytes.is_empty() && !std::mem::replace(&mut self.has_replied, true);
        match (self.role, bytes.first().copied().map(Opcode)) {
            // Some servers refuse a game login before they turn compression on.
            (Role::Game, Some(LoginRejected::OPCODE)) if is_first && bytes.len() == 2 => {
                self.server = Some(ServerStream::login(Framer::new(self.caps())));
                self.role = Role::Login;
            }
            (Role::StatusPoll, Some(_)) => {
                events.push(Event::Status(bytes.to_vec()));
                return Ok(());
            }
            // A login server replies in clear even to a client whose cipher cannot be read.
            (Role::Unknown, Some(first)) if self.client.is_none() => match first {
                ServerList::OPCODE | LoginRejected::OPCODE if self.destination.is_none() => {
                    self.begin_login(logins);
                }
                _ => return Err(StreamError::Unreadable),
            },
            _ => {}
        }
        while let Some(server) = &mut self.server {
            let can_grow = self.replies.len() < MAX_FRAME;
            let frame = match server.read(&mut bytes, &mut self.replies) {
                Ok(Some(frame)) => frame.to_vec(),
                Ok(None) => break,
                Err(StreamError::TooLong(_)) if can_grow => {
                    self.replies.resize(2 * self.replies.len(), 0);
                    continue;
                }
                Err(why) => return Err(why),
            };
            if let Ok(ServerRedirect { address, port, key }) =
                ServerRedirect::try_parse(&frame, self.caps())
            {
                let (version, address) =
                    (self.version.unwrap_or_default(), SocketAddrV4::new(address, port));
                logins.remember(Redirect { key: key.expose(), version, address });
                self.awaited_key = (self.role == Role::Login).then_some(key.expose());
            }
            events.push(self.event_of(Side::Server, frame));
        }
        Ok(())
    }
}
