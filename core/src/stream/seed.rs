use super::StreamError;
use crate::packet::login::LoginSeed;
use crate::{Capabilities, ClientVersion};

/// What opens every connection: a 0xEF packet, or four bare bytes. It is never encrypted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seed {
    value: u32,
    version: Option<ClientVersion>,
}

impl Seed {
    const PACKET_LENGTH: usize = 21;

    /// Four bare bytes, as sent by old clients and on every game connection.
    pub const fn bare(value: u32) -> Self {
        Self { value, version: None }
    }

    /// What the ciphers start from. On a game connection this is the redirect key: keep it secret.
    pub const fn value(self) -> u32 {
        self.value
    }

    /// The client's version, which a bare seed does not carry.
    pub const fn version(self) -> Option<ClientVersion> {
        self.version
    }

    /// Whether a redirect key can come back as a bare seed without being mistaken for something
    /// else: a packet that may come first, a refused seed, a WebSocket request or a PROXY header.
    pub const fn is_usable_key(key: u32) -> bool {
        !matches!(
            &key.to_be_bytes(),
            [0xEF, ..]
                | [0xF1, 0, 4, _]
                | [0x91, 0x91, 0x91, 0x91]
                | b"\xA4CUO"
                | [0, 0, 0, 0]
                | [0xFF, 0xFF, 0xFF, 0xFF]
                | b"GET "
                | b"\r\n\r\n"
                | b"PROX"
        )
    }

    /// Whether `bytes` begin a packet that may come before any seed, or `None` if it is too soon to
    /// say. There are two: a status poll, and the 0xA4 in which a web gateway names its player.
    pub(super) fn is_preceded(bytes: &[u8]) -> Option<bool> {
        const GATEWAY: &[u8] = b"\xA4CUOWEB";
        match bytes {
            [0xF1, 0, 4, 0xFE | 0xFF, ..] => Some(true),
            _ if bytes.starts_with(GATEWAY) => Some(true),
            _ if GATEWAY.starts_with(bytes) => None,
            _ => Some(false),
        }
    }

    /// The seed at the start of `bytes` and its length, once all of it is there.
    pub(super) fn read(bytes: &[u8]) -> Result<Option<(Self, usize)>, StreamError> {
        let seed = match bytes {
            [0xEF, ..] => bytes.get(..Self::PACKET_LENGTH).and_then(|packet| {
                let LoginSeed { seed, version } =
                    LoginSeed::try_parse(packet, Capabilities::NONE).ok()?;
                Some((Self { value: seed, version: Some(version) }, packet.len()))
            }),
            [0xFF, 0xFF, 0xFF, 0xFF, ..] => return Err(StreamError::BadSeed),
            _ => {
                bytes.first_chunk().map(|bare| (Self::bare(u32::from_be_bytes(*bare)), bare.len()))
            }
        };
        match seed {
            Some((Self { value: 0, .. }, _)) => Err(StreamError::BadSeed),
            seed => Ok(seed),
        }
    }
}

impl core::fmt::Debug for Seed {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Seed").field("version", &self.version).finish_non_exhaustive()
    }
}
