//! The client's end.

use super::SendError;
use super::walker::Walker;
use crate::packet::login::LoginSeed;
use crate::packet::movement::{MoveRequest, ResyncRequest};
use crate::packet::{ClientPacket, Length, Opcode, Packet, ServerPacket};
use crate::stream::cipher::Md5Cipher;
use crate::stream::{Encryption, Framer, ServerStream, StreamError, Upstream};
use crate::wire::{Direction, Error, Point, Secret, Serial};
use crate::{Capability, ClientVersion};

/// A client's end of one connection: it seeds, encrypts, decompresses and numbers its steps.
///
/// A login takes two. On [`login`](Self::login), send an account login, then choose from the shard
/// list. When the redirect comes, dial its address and use [`game`](Self::game): send a game login,
/// then play or create a character.
///
/// ```
/// use runewire_core::connection::ClientConnection;
/// use runewire_core::packet::login::AccountLogin;
/// use runewire_core::{ClientVersion, wire::Secret};
///
/// let mut client = ClientConnection::login(ClientVersion::MODERN, 0x7F00_0001);
/// let login = AccountLogin { account: "ada".into(), password: Secret::new("x".into()), ..Default::default() };
/// let mut out = [0; 128];
/// // The first send carries the seed.
/// assert_eq!(client.send(login, &mut out)?.len(), 21 + 62);
/// # Ok::<(), runewire_core::connection::SendError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ClientConnection {
    version: ClientVersion,
    seed: Secret<u32>,
    is_game: bool,
    is_seeded: bool,
    framer: Framer,
    encryption: Encryption,
    cipher: Upstream,
    replies: ServerStream,
    player: Option<Serial>,
    walker: Walker,
}

/// One frame from the server.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Incoming<'b> {
    /// The frame, decrypted and decompressed.
    pub bytes: &'b [u8],
    /// What it says. One that does not parse is no reason to stop.
    pub packet: Result<ServerPacket<'b>, Error>,
}

impl ClientConnection {
    /// The first connection. Real clients send their own address as the seed. Before 6.0.5 it goes
    /// bare, and must then pass [`Seed::is_usable_key`](crate::stream::Seed::is_usable_key).
    pub fn login(version: ClientVersion, seed: u32) -> Self {
        Self::new(version, Secret::new(seed), false)
    }

    /// The second connection, with the key from the redirect.
    pub fn game(version: ClientVersion, key: Secret<u32>) -> Self {
        Self::new(version, key, true)
    }

    /// Encrypts as a stock client from 2.0.4 on does. Call it before the first send.
    pub fn encrypted(mut self) -> Self {
        self.encryption =
            if self.is_game { Encryption::Game } else { Encryption::Login(self.version) };
        self.restarted()
    }

    /// Adds lengths for a shard's own opcodes. Call it before the first send.
    pub fn with_private_opcodes(mut self, lengths: &'static [(Opcode, Length)]) -> Self {
        self.framer = self.framer.with_private(lengths);
        self.restarted()
    }

    fn new(version: ClientVersion, seed: Secret<u32>, is_game: bool) -> Self {
        let framer = Framer::new(version.capabilities());
        let connection = Self {
            version,
            seed,
            is_game,
            is_seeded: false,
            framer,
            encryption: Encryption::None,
            cipher: Upstream::new(Encryption::None, 0),
            replies: ServerStream::login(framer),
            player: None,
            walker: Walker::default(),
        };
        connection.restarted()
    }

    fn restarted(self) -> Self {
        let seed = self.seed.expose();
        let replies = match self.is_game {
            true => ServerStream::game(
                self.framer,
                (self.encryption == Encryption::Game).then(|| Md5Cipher::new(seed)),
            ),
            false => ServerStream::login(self.framer),
        };
        Self { cipher: Upstream::new(self.encryption, seed), replies, ..self }
    }

    /// The version that it poses as.
    pub const fn version(&self) -> ClientVersion {
        self.version
    }

    /// The player's serial, once the server has confirmed the login.
    pub const fn player(&self) -> Option<Serial> {
        self.player
    }

    /// The player's tile after its acknowledged steps. Steps do not tell a client its height, so
    /// that is the last one which the server stated.
    pub const fn position(&self) -> Point {
        self.walker.at
    }

    /// Which way the player faces after its acknowledged steps.
    pub const fn facing(&self) -> Direction {
        self.walker.facing
    }

    /// How many steps the server has yet to answer.
    pub fn unanswered_steps(&self) -> usize {
        self.walker.unanswered()
    }

    /// The request to send for a step or a turn, or `None` while five are unanswered.
    pub fn step(&self, direction: Direction) -> Option<MoveRequest> {
        self.walker.request(direction)
    }

    /// The request to send once the server has acknowledged a step that it cannot place, as when
    /// one crosses a teleport. The answer puts [`position`](Self::position) right.
    pub fn resync(&self) -> Option<ResyncRequest> {
        self.walker.is_lost.then(ResyncRequest::default)
    }

    /// Writes a packet into `out`, and gives the bytes for the socket. A failure changes no state.
    pub fn send<'a, 'o>(
        &mut self,
        packet: impl Into<ClientPacket<'a>>,
        out: &'o mut [u8],
    ) -> Result<&'o [u8], SendError> {
        let packet = packet.into();
        let start = self.write_seed(out)?;
        let end = start + packet.write(self.framer.capabilities(), &mut out[start..])?;
        match packet {
            ClientPacket::MoveRequest(request) => self.walker.sent(request),
            ClientPacket::ResyncRequest(_) => self.walker.is_lost = false,
            _ => {}
        }
        Ok(self.seal(&mut out[..end], start))
    }

    /// The same, for bytes that are already a packet.
    pub fn send_frame<'o>(
        &mut self,
        frame: &[u8],
        out: &'o mut [u8],
    ) -> Result<&'o [u8], SendError> {
        let start = self.write_seed(out)?;
        let out = out.get_mut(..start + frame.len()).ok_or(SendError::NoRoom)?;
        out[start..].copy_from_slice(frame);
        Ok(self.seal(out, start))
    }

    /// The next frame, advancing `input` past what was used. `None` means that all of `input` has
    /// been taken and more is needed.
    ///
    /// Lend the same `buffer` to each call: see [`ServerStream`].
    #[inline]
    pub fn receive<'b>(
        &mut self,
        input: &mut &[u8],
        buffer: &'b mut [u8],
    ) -> Result<Option<Incoming<'b>>, StreamError> {
        let Some(bytes) = self.replies.read(input, buffer)? else { return Ok(None) };
        let packet = ServerPacket::try_parse(bytes, self.framer.capabilities());
        match &packet {
            Ok(ServerPacket::LoginConfirm(login)) => {
                self.player = Some(login.serial);
                self.walker.placed(login.at, login.direction);
            }
            Ok(ServerPacket::PlayerUpdate(update)) if Some(update.serial) == self.player => {
                self.walker.placed(update.at, update.direction);
            }
            Ok(ServerPacket::MoveReject(reject)) => self.walker.placed(reject.at, reject.direction),
            Ok(ServerPacket::MoveAck(ack)) => self.walker.acknowledged(ack.sequence),
            _ => {}
        }
        Ok(Some(Incoming { bytes, packet }))
    }

    fn write_seed(&self, out: &mut [u8]) -> Result<usize, SendError> {
        let (seed, caps) = (self.seed.expose(), self.framer.capabilities());
        if self.is_seeded {
            Ok(0)
        } else if !self.is_game && caps.has(Capability::SEED_PACKET) {
            Ok(LoginSeed { seed, version: self.version }.write(caps, out)?)
        } else {
            *out.first_chunk_mut().ok_or(SendError::NoRoom)? = seed.to_be_bytes();
            Ok(size_of_val(&seed))
        }
    }

    fn seal<'o>(&mut self, bytes: &'o mut [u8], seed_length: usize) -> &'o [u8] {
        self.is_seeded = true;
        self.cipher.apply(&mut bytes[seed_length..]);
        bytes
    }
}
