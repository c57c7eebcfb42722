//! The server's end.

use super::chat::ChatWindow;
use super::deadlines::Timeouts;
use super::items::Hand;
use super::movement::Movement;
use super::party::Party;
use super::prompts::Prompts;
use super::replies::Expected;
use super::trade::Trades;
use super::vendors::Shop;
use super::{Config, Event, Fatal, Phase, Received, Refusal};
use crate::packet::login::{LoginRefusal, LoginRejected};
use crate::packet::movement::MoveRequest;
use crate::packet::{ClientPacket, ErrorKind, Opcode, ServerPacket};
use crate::stream::cipher::Md5Cipher;
use crate::stream::{ClientStream, Encryption, Framer, Piece, StreamError};
use crate::wire::{Direction, Serial};
use crate::{Capabilities, ClientVersion, Instant};

/// The server's end of one connection. It advances on what it receives and on what it sends.
///
/// 1. Keep the bytes that arrive in a buffer, and call [`receive`](Self::receive) on it until there
///    is no frame. Call it again when more arrive, when a pause ends, and after a send.
/// 2. Put every packet through [`send`](Self::send), in the order that it goes out.
/// 3. Call [`check_deadline`](Self::check_deadline) now and then.
/// 4. On a [`Fatal`], send the [`farewell`](Self::farewell) and close.
#[derive(Clone, Debug)]
pub struct Connection {
    pub(super) timeouts: Timeouts,
    legal_speed: bool,
    pub(super) phase: Phase,
    /// The assumed one, until `is_version_known`.
    pub(super) version: ClientVersion,
    is_version_known: bool,
    pub(super) stream: ClientStream,
    pub(super) is_compressed: bool,
    pub(super) cipher: Option<Md5Cipher>,
    /// When the wait that the deadline measures began.
    pub(super) waiting_since: Instant,
    pub(super) player: Serial,
    pub(super) movement: Movement,
    pub(super) hand: Hand,
    pub(super) chat: ChatWindow,
    pub(super) expected: Expected,
    pub(super) trades: Trades,
    pub(super) shop: Shop,
    pub(super) party: Party,
    pub(super) prompts: Prompts,
}

impl Connection {
    /// How many gumps await a reply. Sending one more forgets the oldest.
    pub const OPEN_GUMPS: usize = 16;

    /// The same for dye windows, which ClassicUO stacks, one for each serial.
    pub const OPEN_DYE_WINDOWS: usize = 4;

    /// A connection that was accepted at `now`.
    pub fn new(now: Instant, config: Config) -> Self {
        let framer =
            Framer::new(config.assumed_version.capabilities()).with_private(config.private_opcodes);
        Self {
            timeouts: Timeouts::of(&config),
            legal_speed: config.legal_speed,
            phase: Phase::Opening,
            version: config.assumed_version,
            is_version_known: false,
            stream: ClientStream::new(framer),
            is_compressed: false,
            cipher: None,
            waiting_since: now,
            player: Serial::NONE,
            movement: Movement::default(),
            hand: Hand::default(),
            chat: ChatWindow::default(),
            expected: Expected::default(),
            trades: Trades::new(&config),
            shop: Shop::default(),
            party: Party::default(),
            prompts: Prompts::default(),
        }
    }

    /// Where it stands.
    pub const fn phase(&self) -> Phase {
        self.phase
    }

    /// The client's version, once it is known.
    pub const fn version(&self) -> Option<ClientVersion> {
        if self.is_version_known { Some(self.version) } else { None }
    }

    /// Sets the version. A game connection states none, so carry it over with the redirect key.
    pub const fn set_version(&mut self, version: ClientVersion) {
        (self.version, self.is_version_known) = (version, true);
        self.stream.set_capabilities(version.capabilities());
    }

    /// What the client's version can do, or the assumed one's while that is unknown.
    pub const fn capabilities(&self) -> Capabilities {
        self.stream.capabilities()
    }

    /// The client's cipher, once its first packet has shown it.
    pub const fn encryption(&self) -> Option<Encryption> {
        self.stream.encryption()
    }

    /// The item on the player's cursor.
    pub const fn held(&self) -> Option<Serial> {
        self.hand.held
    }

    /// Sets whether the player rides, which doubles its legal speed.
    pub const fn set_mounted(&mut self, is_mounted: bool) {
        self.movement.is_mounted = is_mounted;
    }

    /// Reads the first frame of `input`, decrypting it in place. A partial one is left as it is.
    ///
    /// The event borrows the input and not the connection, so a handler can send while it holds one.
    pub fn receive<'b>(
        &mut self,
        now: Instant,
        input: &'b mut [u8],
    ) -> Result<Received<'b>, Fatal> {
        if self.phase.is_paused() {
            return Ok(Received::Paused { until: None });
        }
        if let Some((opcode, next)) = self.stream.peek(input) {
            // Checked before the frame is whole, so that nobody is waited for in vain.
            self.admit(opcode)?;
            if opcode == MoveRequest::OPCODE
                && self.legal_speed
                && let Some(direction) = next.map(Direction)
                && let until @ Some(_) = self.movement.early_until(now, direction)
            {
                return Ok(Received::Paused { until });
            }
        }
        let (length, seed) = match self.stream.read(input).map_err(|error| self.diagnose(error))? {
            None => return Ok(Received::Incomplete),
            Some(Piece::Seed { seed, length }) => (length, Some(seed)),
            Some(Piece::Frame(frame)) => (frame.len(), None),
        };
        let bytes = &input[..length];
        let event = match seed {
            Some(seed) => {
                if let Some(version) = seed.version() {
                    self.set_version(version);
                }
                Event::Seed(seed)
            }
            None => self.receive_frame(now, bytes)?,
        };
        Ok(Received::Frame { bytes, event })
    }

    /// What to send before closing. A client that is logging in does not notice a bare close.
    pub fn farewell(&self) -> Option<ServerPacket<'static>> {
        let is_logging_in = match self.phase {
            // After a bare seed there is no telling whether the reply must be compressed.
            Phase::Opening => self.stream.seed().is_some_and(|seed| seed.version().is_some()),
            Phase::World | Phase::Finished | Phase::Redirected => false,
            _ => true,
        };
        is_logging_in
            .then_some(LoginRejected { reason: LoginRefusal::COMMUNICATION_PROBLEM }.into())
    }

    pub(super) fn start_game_stream(&mut self) {
        self.is_compressed = true;
        let seed = self.stream.seed().filter(|_| self.encryption() == Some(Encryption::Game));
        self.cipher = seed.map(|seed| Md5Cipher::new(seed.value()));
    }

    fn admit(&self, opcode: Opcode) -> Result<(), Fatal> {
        if self.stream.is_private(opcode) {
            return Ok(());
        }
        self.phase.admit(opcode).map_err(|fatal| self.diagnose(fatal))
    }

    /// A login under unknown keys may begin like a packet in clear, and go wrong only later.
    #[cold]
    pub(super) fn diagnose(&self, symptom: impl Into<Fatal>) -> Fatal {
        match self.phase {
            Phase::Opening if self.stream.looks_encrypted() => StreamError::Unreadable.into(),
            _ => symptom.into(),
        }
    }

    fn receive_frame<'b>(&mut self, now: Instant, frame: &'b [u8]) -> Result<Event<'b>, Fatal> {
        let opcode = Opcode(frame[0]);
        self.admit(opcode)?;
        // Chatter does not extend the time to log in.
        if !matches!(self.phase, Phase::Opening | Phase::AwaitingVersion | Phase::Redirected) {
            self.waiting_since = now;
        }
        if self.stream.is_private(opcode) {
            return Ok(Event::Untyped);
        }
        if self.phase.ignores(opcode.0) {
            return Ok(Event::Refused(Refusal::Early(opcode)));
        }
        Ok(match ClientPacket::try_parse(frame, self.capabilities()) {
            Ok(packet) => match self.interpret(now, &packet, frame) {
                Ok(intent) => Event::Packet { packet, intent },
                Err(refusal) => Event::Refused(refusal),
            },
            Err(error) if error.kind() == ErrorKind::UnknownOpcode => Event::Untyped,
            Err(error) => Event::Refused(error.into()),
        })
    }
}
