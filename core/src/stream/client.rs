use super::encryption::{detect, is_login, is_welcome_any_time, looks_encrypted, next_trial};
use super::relogin::{self, Sequel};
use super::{Encryption, Framer, Seed, StreamError, Upstream};
use crate::Capabilities;
use crate::packet::Side;
use crate::wire::{Opcode, Secret};

/// Reads what a client sends over one connection: the seed, then frames, decrypted if need be.
///
/// It decrypts whole frames only, so a caller may move a partial one between calls. A status poll
/// or a web gateway's 0xA4 that comes before the seed is a frame like any other.
#[derive(Clone, Debug)]
pub struct ClientStream {
    framer: Framer,
    seed: Option<Seed>,
    encryption: Option<Encryption>,
    looks_encrypted: bool,
    /// Trying the ciphers is costly, so a login that trickles in is not tried at every byte.
    next_trial: u8,
    cipher: Upstream,
    /// The key of a redirect, until it is clear how the client goes on.
    redirect_key: Option<Secret<u32>>,
}

/// The first thing in the input of [`ClientStream::read`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    /// The connection's opening.
    Seed {
        /// What it says.
        seed: Seed,
        /// How many bytes it took.
        length: usize,
    },
    /// One whole packet, in clear.
    Frame(&'a [u8]),
}

impl ClientStream {
    /// A stream at its start. `framer` serves until a seed or the caller names the version.
    pub fn new(framer: Framer) -> Self {
        let cipher = Upstream::new(Encryption::None, 0);
        Self {
            framer,
            seed: None,
            encryption: None,
            looks_encrypted: false,
            next_trial: 0,
            cipher,
            redirect_key: None,
        }
    }

    /// The seed, once it has been read.
    pub const fn seed(&self) -> Option<Seed> {
        self.seed
    }

    /// The cipher, once the first packet has shown it.
    pub const fn encryption(&self) -> Option<Encryption> {
        self.encryption
    }

    /// The capabilities that packets are framed for.
    pub const fn capabilities(&self) -> Capabilities {
        self.framer.capabilities()
    }

    /// Frames from here on for a client with these capabilities.
    pub const fn set_capabilities(&mut self, capabilities: Capabilities) {
        self.framer = self.framer.with_capabilities(capabilities);
    }

    /// Starts afresh after a redirect with this key, for a client that keeps its connection.
    ///
    /// What follows may open as a new connection does, or be a game login with no seed before it:
    /// in clear, under the game cipher, or under both ciphers at once.
    pub const fn expect_game_login(&mut self, key: Secret<u32>) {
        (self.seed, self.encryption, self.redirect_key) = (None, None, Some(key));
        self.looks_encrypted = false;
    }

    /// The first piece of `input`, or `None` until all of it is there. Drop that piece's bytes
    /// before calling again.
    #[inline]
    pub fn read<'a>(&mut self, input: &'a mut [u8]) -> Result<Option<Piece<'a>>, StreamError> {
        let Some(seed) = self.seed else { return self.read_unseeded(input) };
        if self.encryption.is_none() && !self.open(seed, input)? {
            return Ok(None);
        }
        self.read_frame(input)
    }

    #[inline]
    fn read_frame<'a>(&mut self, input: &'a mut [u8]) -> Result<Option<Piece<'a>>, StreamError> {
        let (header, known) = self.cipher.peek::<{ Framer::HEADER }>(input);
        let length = self.framer.length(Side::Client, &header[..known])?;
        Ok(length.and_then(|length| input.get_mut(..length)).map(|frame| {
            self.cipher.apply(frame);
            Piece::Frame(frame)
        }))
    }

    /// The opcode of the packet that `input` begins, and any byte after it, leaving both unread.
    #[inline]
    pub(crate) fn peek(&self, input: &[u8]) -> Option<(Opcode, Option<u8>)> {
        let ([opcode, next], known) = self.cipher.peek(input);
        (self.encryption.is_some() && known > 0)
            .then_some((Opcode(opcode), (known > 1).then_some(next)))
    }

    #[inline]
    pub(crate) fn is_private(&self, opcode: Opcode) -> bool {
        self.framer.is_private(opcode)
    }

    /// Whether the first packet began as an encrypted login does, readable or not.
    pub(crate) const fn looks_encrypted(&self) -> bool {
        self.looks_encrypted
    }

    fn read_unseeded<'a>(&mut self, input: &'a mut [u8]) -> Result<Option<Piece<'a>>, StreamError> {
        if let Some(key) = self.redirect_key {
            let (encryption, seed) = match relogin::detect(key.expose(), &mut self.cipher, input) {
                Sequel::TooEarlyToSay => return Ok(None),
                Sequel::Seeded => (None, None),
                Sequel::Bare(encryption, seed) => (Some(encryption), Some(seed)),
            };
            (self.encryption, self.seed, self.redirect_key) = (encryption, seed, None);
            self.cipher =
                Upstream::new(encryption.unwrap_or(Encryption::None), seed.map_or(0, Seed::value));
            return self.read(input);
        }
        match Seed::is_preceded(input) {
            None => Ok(None),
            Some(true) => self.read_frame(input),
            Some(false) => self.read_seed(input),
        }
    }

    fn read_seed<'a>(&mut self, input: &[u8]) -> Result<Option<Piece<'a>>, StreamError> {
        let Some((seed, length)) = Seed::read(input)? else { return Ok(None) };
        self.seed = Some(seed);
        if let Some(version) = seed.version() {
            self.set_capabilities(version.capabilities());
        }
        Ok(Some(Piece::Seed { seed, length }))
    }

    /// Settles the cipher, if enough of the first packet is there.
    fn open(&mut self, seed: Seed, input: &[u8]) -> Result<bool, StreamError> {
        if input.len() < self.next_trial.into() {
            return Ok(false);
        }
        self.next_trial = 0;
        self.looks_encrypted = looks_encrypted(seed, input);
        let (Some(encryption), Some(&first)) = (detect(seed, input), input.first()) else {
            self.next_trial = next_trial(input.len());
            return Ok(false);
        };
        let can_open =
            is_login(first) || is_welcome_any_time(first) || self.framer.is_private(Opcode(first));
        if encryption == Encryption::None && !can_open {
            return Err(StreamError::Unreadable);
        }
        self.encryption = Some(encryption);
        self.cipher = Upstream::new(encryption, seed.value());
        Ok(true)
    }
}
