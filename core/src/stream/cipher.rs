//! The ciphers of clients from 2.0.4 on.
//!
//! | connection | client to server | server to client |
//! |---|---|---|
//! | login | [`LoginCipher`] | none |
//! | game | [`TwofishCipher`] | [`Md5Cipher`], after compression |
//!
//! Each is a keystream to XOR with, so the same call encrypts and decrypts. They give
//! compatibility, not secrecy: their keys follow from a seed that is sent in the clear.
//!
//! ```
//! use runewire_core::stream::cipher::TwofishCipher;
//!
//! let (mut client, mut server) = (TwofishCipher::new(0x1234), TwofishCipher::new(0x1234));
//! let mut packet = [0x73, 0x00];
//! client.apply(&mut packet);
//!
//! let [key] = server.peek();
//! assert_eq!(packet[0] ^ key, 0x73);
//! server.apply(&mut packet);
//! assert_eq!(packet, [0x73, 0x00]);
//! ```

use core::{array, fmt};

use md5::{Digest, Md5};
use twofish::Twofish;
use twofish::cipher::{Array, BlockCipherEncrypt, KeyInit};

/// The pair of keys that a client version has built in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LoginKeys(u32, u32);

impl LoginKeys {
    /// The keys of client `major.minor.revision`. A version's fourth part plays no role.
    pub const fn for_version(major: u32, minor: u32, revision: u32) -> Self {
        let (a, b, c) = (major, minor, revision);
        let (bb, cc, c7) = (b.wrapping_mul(b), c.wrapping_mul(c), c.wrapping_mul(7));
        let first = (a << 23 | b << 14 | c << 4) ^ cc << 9 ^ b.wrapping_mul(11) << 24 ^ c7 << 19;
        let second = (a << 22 | c << 13 | b << 3)
            ^ cc.wrapping_mul(3) << 10
            ^ b.wrapping_mul(13) << 23
            ^ c7 << 18;
        Self(first ^ bb ^ 0x2C13_A5FD, second ^ bb ^ 0xA31D_527F)
    }

    /// What a stock client seeds its game cipher with, given the key of a redirect.
    pub(super) const fn game_seed(self, key: u32) -> u32 {
        (self.0 ^ self.1).swap_bytes() ^ key
    }
}

/// The cipher on what a client sends over the login connection.
#[derive(Clone)]
pub struct LoginCipher {
    low: u32,
    high: u32,
    pub(super) keys: LoginKeys,
}

impl LoginCipher {
    /// The cipher for the bytes that follow `seed`.
    pub const fn new(seed: u32, keys: LoginKeys) -> Self {
        Self {
            low: (!seed ^ 0x1357) << 16 | (seed ^ 0xAAAA) & 0xFFFF,
            high: (seed ^ 0x4321_0000) >> 16 | (!seed ^ 0xABCD_FFFF) & 0xFFFF_0000,
            keys,
        }
    }

    /// Encrypts or decrypts the next bytes of the stream.
    pub fn apply(&mut self, bytes: &mut [u8]) {
        let LoginKeys(first, second) = self.keys;
        for byte in bytes {
            let Self { low, high, .. } = *self;
            *byte ^= low as u8;
            self.low = (low >> 1 | high << 31) ^ second;
            self.high =
                (((high >> 1 | low << 31) ^ first.wrapping_sub(1)) >> 1 | low << 31) ^ first;
        }
    }

    /// What the next `N` bytes will be XORed with.
    pub fn peek<const N: usize>(&self) -> [u8; N] {
        let mut keystream = [0; N];
        self.clone().apply(&mut keystream);
        keystream
    }
}

/// The cipher on what a client sends over the game connection.
#[derive(Clone)]
pub struct TwofishCipher {
    /// A ring of keystream. The protocol encrypts it again after every 256 bytes. Its blocks are
    /// independent, so renewing each half once it is spent gives the same stream, and keeps at
    /// least half a table ready to peek at.
    table: [u8; 256],
    seed: u32,
    position: u8,
}

const HALF: usize = 128;

impl TwofishCipher {
    /// The cipher for the bytes that follow `seed`.
    pub fn new(seed: u32) -> Self {
        let mut table = array::from_fn(|index| index as u8);
        encrypt_blocks(seed, &mut table);
        Self { table, seed, position: 0 }
    }

    /// Encrypts or decrypts the next bytes of the stream.
    pub fn apply(&mut self, mut bytes: &mut [u8]) {
        while !bytes.is_empty() {
            let position = usize::from(self.position);
            let half = &mut self.table[position / HALF * HALF..][..HALF];
            let unspent = &half[position % HALF..];
            let (now, later) = bytes.split_at_mut(unspent.len().min(bytes.len()));
            xor(now, unspent);
            if now.len() == unspent.len() {
                encrypt_blocks(self.seed, half);
            }
            self.position = self.position.wrapping_add(now.len() as u8);
            bytes = later;
        }
    }

    /// What the next `N` bytes will be XORed with. An `N` above 128 does not compile.
    #[inline]
    pub fn peek<const N: usize>(&self) -> [u8; N] {
        const { assert!(N <= HALF) };
        ring(&self.table, self.position)
    }
}

/// Keys afresh each time: that happens once in 128 bytes, and spares every connection a schedule.
fn encrypt_blocks(seed: u32, bytes: &mut [u8]) {
    let key = [seed.to_be_bytes(); 4];
    let twofish = Twofish::new_from_slice(key.as_flattened()).expect("128 bits is a valid key");
    twofish.encrypt_blocks(Array::slice_as_chunks_mut(bytes).0);
}

/// The cipher on what a server sends over the game connection.
#[derive(Clone)]
pub struct Md5Cipher {
    digest: [u8; 16],
    position: u8,
}

impl Md5Cipher {
    /// The cipher for a connection that the client opened with `seed`.
    pub fn new(seed: u32) -> Self {
        Self { digest: Md5::digest(TwofishCipher::new(seed).table).into(), position: 0 }
    }

    /// Encrypts or decrypts the next bytes of the stream.
    #[inline]
    pub fn apply(&mut self, bytes: &mut [u8]) {
        let key = u128::from_le_bytes(self.digest).rotate_right(8 * u32::from(self.position));
        self.position = self.position.wrapping_add(bytes.len() as u8);
        let (blocks, rest) = bytes.as_chunks_mut();
        for block in blocks {
            *block = (u128::from_le_bytes(*block) ^ key).to_le_bytes();
        }
        xor(rest, &key.to_le_bytes());
    }

    /// What the next `N` bytes will be XORed with.
    #[inline]
    pub fn peek<const N: usize>(&self) -> [u8; N] {
        ring(&self.digest, self.position)
    }
}

#[inline]
fn ring<const N: usize>(keystream: &[u8], start: u8) -> [u8; N] {
    array::from_fn(|offset| keystream[(usize::from(start) + offset) % keystream.len()])
}

#[inline]
fn xor(bytes: &mut [u8], keystream: &[u8]) {
    for (byte, key) in bytes.iter_mut().zip(keystream) {
        *byte ^= key;
    }
}

macro_rules! debug_without_keys {
    ($($name:ident),*) => {$(
        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}

debug_without_keys!(LoginKeys, LoginCipher, TwofishCipher, Md5Cipher);
