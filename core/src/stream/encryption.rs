//! Telling from a connection's first packet which cipher the client uses.

use super::Seed;
use super::cipher::{LoginCipher, LoginKeys, TwofishCipher};
use crate::ClientVersion;

/// How a client encrypts one connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encryption {
    /// Not at all.
    None,
    /// A login connection, with the keys of this version. The server's replies are in clear.
    Login(ClientVersion),
    /// A game connection: Twofish from the client, and MD5 from the server.
    Game,
}

/// The cipher on what a client sends, whichever it is.
#[derive(Clone, Debug)]
pub struct Upstream(Cipher);

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is no allocator to box it with")]
enum Cipher {
    None,
    Login(LoginCipher),
    Game(TwofishCipher),
}

impl Upstream {
    /// The cipher for the bytes that follow `seed`.
    pub fn new(encryption: Encryption, seed: u32) -> Self {
        Self(match encryption {
            Encryption::None => Cipher::None,
            Encryption::Login(version) => {
                let keys =
                    LoginKeys::for_version(version.major(), version.minor(), version.revision());
                Cipher::Login(LoginCipher::new(seed, keys))
            }
            Encryption::Game => Cipher::Game(TwofishCipher::new(seed)),
        })
    }

    /// Encrypts or decrypts the next bytes of the stream.
    #[inline]
    pub fn apply(&mut self, bytes: &mut [u8]) {
        match &mut self.0 {
            Cipher::None => {}
            Cipher::Login(cipher) => cipher.apply(bytes),
            Cipher::Game(cipher) => cipher.apply(bytes),
        }
    }

    pub(super) const fn login_keys(&self) -> Option<LoginKeys> {
        if let Cipher::Login(cipher) = &self.0 { Some(cipher.keys) } else { None }
    }

    /// Up to `N` of the next bytes, decrypted without moving on, and how many there are.
    #[inline]
    pub(super) fn peek<const N: usize>(&self, bytes: &[u8]) -> ([u8; N], usize) {
        let mut plain = match &self.0 {
            Cipher::None => [0; N],
            Cipher::Login(cipher) => cipher.peek(),
            Cipher::Game(cipher) => cipher.peek(),
        };
        plain.iter_mut().zip(bytes).for_each(|(key, byte)| *key ^= byte);
        (plain, bytes.len().min(N))
    }
}

/// A login packet, which ends or nearly ends with a name and a password.
#[derive(Clone, Copy)]
struct Opening {
    opcode: u8,
    length: usize,
    name_at: usize,
}

const ACCOUNT_LOGIN: Opening = Opening { opcode: 0x80, length: 62, name_at: 1 };
const GAME_LOGIN: Opening = Opening { opcode: 0x91, length: 65, name_at: 5 };
pub(super) const GAME_LOGIN_LENGTH: usize = GAME_LOGIN.length;
const FIELD: usize = 30;
const STATUS_POLL: [u8; 3] = [0xF1, 0, 4];

/// How well a cipher explains the first bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    No,
    TooEarlyToSay,
    /// It yields two texts, padded with this many zeros.
    Yes(usize),
}

impl Opening {
    fn fit(self, encryption: Encryption, seed: Seed, bytes: &[u8]) -> Fit {
        let (plain, length) =
            Upstream::new(encryption, seed.value()).peek::<{ GAME_LOGIN.length }>(bytes);
        if plain[0] != self.opcode {
            return Fit::No;
        }
        if length < self.length {
            return Fit::TooEarlyToSay;
        }
        let fields = &plain[self.name_at..][..2 * FIELD];
        match fields.chunks(FIELD).all(is_text) {
            true => Fit::Yes(fields.iter().filter(|byte| **byte == 0).count()),
            false => Fit::No,
        }
    }
}

/// Noise passes this about once in 8,000 times, and a login has two such fields.
fn is_text(field: &[u8]) -> bool {
    let is_printable = field.iter().take_while(|byte| **byte != 0).all(|byte| *byte >= b' ');
    is_printable
        && (field.last() == Some(&0) || field.iter().all(|byte| (b' '..=b'~').contains(byte)))
}

/// A bare seed names no version, so the keys of every client that sends one are tried.
fn versions_to_try(seed: Seed) -> impl Iterator<Item = ClientVersion> {
    let unstated = (2..=6)
        .flat_map(|major| (0..=14).map(move |revision| ClientVersion::new(major, 0, revision, 0)));
    seed.version().into_iter().chain(unstated.filter(move |_| seed.version().is_none()))
}

/// Which cipher makes a login of the bytes after the seed, or `None` until enough are there.
/// Bytes that no cipher explains are taken to be in clear.
pub(super) fn detect(seed: Seed, bytes: &[u8]) -> Option<Encryption> {
    if bytes.is_empty() {
        return None;
    }
    let in_clear =
        [ACCOUNT_LOGIN, GAME_LOGIN].map(|opening| opening.fit(Encryption::None, seed, bytes));
    if bytes.starts_with(&STATUS_POLL) || in_clear.iter().any(|fit| matches!(fit, Fit::Yes(_))) {
        return Some(Encryption::None);
    }
    let candidates = versions_to_try(seed)
        .map(|version| (ACCOUNT_LOGIN, Encryption::Login(version)))
        .chain([(GAME_LOGIN, Encryption::Game)])
        .map(|(opening, encryption)| (opening.fit(encryption, seed, bytes), encryption))
        .chain(in_clear.map(|fit| (fit, Encryption::None)));
    match candidates.max_by_key(|(fit, _)| *fit)? {
        (Fit::Yes(_), encryption) => Some(encryption),
        (Fit::TooEarlyToSay, _) => None,
        (Fit::No, _) => Some(Encryption::None),
    }
}

/// How many bytes it takes before [`detect`], undecided at `length`, can answer differently.
pub(super) fn next_trial(length: usize) -> u8 {
    let turning_points = [1, STATUS_POLL.len(), ACCOUNT_LOGIN.length, GAME_LOGIN.length];
    turning_points.into_iter().find(|point| *point > length).unwrap_or(0) as u8
}

/// Whether the bytes after the seed could be a login under any keys at all. The first byte of the
/// keystream depends on the seed alone, so the opcode shows even when the rest cannot be read.
pub(super) fn looks_encrypted(seed: Seed, bytes: &[u8]) -> bool {
    let any_keys = Upstream::new(Encryption::Login(ClientVersion::MODERN), seed.value());
    bytes.len() >= ACCOUNT_LOGIN.length
        && !bytes.starts_with(&STATUS_POLL)
        && any_keys.peek(bytes).0 == [ACCOUNT_LOGIN.opcode]
}

/// Whether a client sends this opcode at any time after its seed, even before logging in.
pub(crate) const fn is_welcome_any_time(opcode: u8) -> bool {
    matches!(opcode, 0x01 | 0x73 | 0xA4 | 0xBB | 0xBD | 0xBE | 0xD9 | 0xE1 | 0xF1 | 0xF4)
}

pub(super) const fn is_login(opcode: u8) -> bool {
    opcode == ACCOUNT_LOGIN.opcode || opcode == GAME_LOGIN.opcode
}
