//! From a packet to wire bytes, in two halves, so that a broadcast does the costly one once.

use super::Connection;
use super::notice::Notice;
use super::trade::TradeNotice;
use crate::packet::{Packet, ServerPacket};
use crate::stream::{MAX_FRAME, huffman};
use crate::wire::Error;
use crate::{Capabilities, Instant};

/// A buffer this long can take any packet in [`Connection::send`].
pub const SEND_BUFFER: usize = MAX_FRAME + huffman::max_compressed_len(MAX_FRAME);

/// Why a packet was not sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SendError {
    /// It cannot be written.
    #[error(transparent)]
    Packet(#[from] Error),
    /// The buffer is too short for its wire form.
    #[error("the buffer is too short for this packet")]
    NoRoom,
}

/// All that decides a packet's bytes before encryption. Connections with equal layouts can share
/// one [`Encoded`], since compression ends on a byte boundary after every packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub(super) capabilities: Capabilities,
    pub(super) is_compressed: bool,
}

/// A packet that is written and compressed, ready for
/// [`Connection::forward`].
#[derive(Clone, Copy)]
pub struct Encoded<'o> {
    plain: &'o [u8],
    wire: &'o [u8],
    pub(super) notice: Notice,
}

impl core::fmt::Debug for Encoded<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        // Not the bytes, which may hold a key.
        f.debug_struct("Encoded").field("length", &self.wire.len()).finish_non_exhaustive()
    }
}

impl<'o> Encoded<'o> {
    /// The packet before compression.
    pub const fn plain(&self) -> &'o [u8] {
        self.plain
    }

    /// The packet as it goes out, before encryption.
    pub const fn wire(&self) -> &'o [u8] {
        self.wire
    }

    /// Whether a connection learns anything from sending it, as it does from a target cursor. If
    /// not, [`Connection::encrypt`] does all that [`Connection::forward`] would.
    pub const fn changes_connection(&self) -> bool {
        !matches!(self.notice, Notice::None)
    }

    /// Whether it tells a trader that the offer has changed: new money, or both ticks cleared.
    pub const fn changes_trade(&self) -> bool {
        matches!(self.notice, Notice::Trade(TradeNotice::Changed(_)))
    }
}

impl Layout {
    /// The client's capabilities.
    pub const fn capabilities(self) -> Capabilities {
        self.capabilities
    }

    /// Writes a packet into `out`, and compresses it there if need be.
    #[inline]
    pub fn encode<'o>(
        self,
        packet: &ServerPacket<'_>,
        out: &'o mut [u8],
    ) -> Result<Encoded<'o>, SendError> {
        let length = packet.write(self.capabilities, out)?;
        self.compress(length, Notice::of(packet), out)
    }

    /// The same, for bytes that are already a packet. The connection learns nothing from them.
    pub fn encode_frame<'o>(
        self,
        frame: &[u8],
        out: &'o mut [u8],
    ) -> Result<Encoded<'o>, SendError> {
        out.get_mut(..frame.len()).ok_or(SendError::NoRoom)?.copy_from_slice(frame);
        self.compress(frame.len(), Notice::None, out)
    }

    #[inline]
    fn compress(
        self,
        length: usize,
        notice: Notice,
        out: &mut [u8],
    ) -> Result<Encoded<'_>, SendError> {
        let (plain, rest) = out.split_at_mut(length);
        if !self.is_compressed {
            return Ok(Encoded { plain, wire: plain, notice });
        }
        let length = huffman::compress(plain, rest).map_err(|_| SendError::NoRoom)?;
        Ok(Encoded { plain, wire: &rest[..length], notice })
    }
}

impl Connection {
    /// Writes a packet into `out`, and gives the bytes for the socket. A failure changes no state.
    pub fn send<'a, 'o>(
        &mut self,
        now: Instant,
        packet: impl Into<ServerPacket<'a>>,
        out: &'o mut [u8],
    ) -> Result<&'o [u8], SendError> {
        let encoded = self.layout().encode(&packet.into(), out)?;
        let start = if self.is_compressed { encoded.plain().len() } else { 0 };
        let (wire, notice) = (start..start + encoded.wire().len(), encoded.notice);
        self.sent(now, notice, &mut out[wire.clone()]);
        Ok(&out[wire])
    }

    /// The first half of [`send`](Self::send): what to encode a packet with.
    #[inline]
    pub const fn layout(&self) -> Layout {
        Layout { capabilities: self.capabilities(), is_compressed: self.is_compressed }
    }

    /// The second half of [`send`](Self::send): takes note of a packet that was encoded with this
    /// connection's layout, and encrypts `copy`, the connection's own copy of its wire bytes.
    #[inline]
    pub fn forward(&mut self, now: Instant, packet: &Encoded<'_>, copy: &mut [u8]) {
        self.sent(now, packet.notice, copy);
    }

    /// The same for the wire bytes of any number of packets, none of which
    /// [changes the connection](Encoded::changes_connection).
    #[inline]
    pub fn encrypt(&mut self, copies: &mut [u8]) {
        if let Some(cipher) = &mut self.cipher {
            cipher.apply(copies);
        }
    }

    #[inline]
    fn sent(&mut self, now: Instant, notice: Notice, wire: &mut [u8]) {
        self.encrypt(wire);
        if !matches!(notice, Notice::None) {
            self.take_notice(now, notice);
        }
    }
}
