//! From a packet to wire bytes, in two halves, so that a broadcast does the costly one once.

use super::replies::{OpenMenu, Question};
use crate::Capabilities;
use crate::packet::chat::ChatCode;
use crate::packet::extended::ServerCommand;
use crate::packet::target::CursorPurpose;
use crate::packet::{Packet, ServerPacket};
use crate::stream::{MAX_FRAME, huffman};
use crate::wire::{Direction, Error};

/// A buffer this long can take any packet in [`Connection::send`](super::Connection::send).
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
/// [`Connection::forward`](super::Connection::forward).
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

/// What a connection must know about a packet that it sends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notice {
    None,
    ShardList,
    CharacterList,
    VersionRequest,
    Popup,
    LoginOver,
    Entered(Direction),
    Placed(Direction),
    HandEmptied,
    ChatWindow { is_open: bool },
    Asked(Question),
}

impl Notice {
    #[inline]
    fn of(packet: &ServerPacket<'_>) -> Self {
        match packet {
            ServerPacket::ServerList(_) => Self::ShardList,
            ServerPacket::CharacterList(_) | ServerPacket::CharacterListUpdate(_) => {
                Self::CharacterList
            }
            ServerPacket::VersionRequest(_) => Self::VersionRequest,
            ServerPacket::PopupMessage(_) => Self::Popup,
            ServerPacket::ServerRedirect(_) | ServerPacket::LoginRejected(_) => Self::LoginOver,
            ServerPacket::LoginConfirm(login) => Self::Entered(login.direction),
            ServerPacket::PlayerUpdate(update) => Self::Placed(update.direction),
            ServerPacket::MoveReject(reject) => Self::Placed(reject.direction),
            ServerPacket::LiftRejected(_) | ServerPacket::DropRejected(_) => Self::HandEmptied,
            ServerPacket::ChatMessage(message) => match message.code {
                ChatCode::OPEN => Self::ChatWindow { is_open: true },
                ChatCode::CLOSE => Self::ChatWindow { is_open: false },
                _ => Self::None,
            },
            _ => question(packet).map_or(Self::None, Self::Asked),
        }
    }
}

fn question(packet: &ServerPacket<'_>) -> Option<Question> {
    Some(match packet {
        ServerPacket::TargetRequest(request) => {
            Question::Cursor((request.purpose != CursorPurpose::CANCEL).then_some(request.cursor))
        }
        ServerPacket::MultiTargetRequest(request) => Question::Cursor(Some(request.cursor)),
        ServerPacket::Gump(gump) => Question::Gump(gump.serial, gump.gump),
        ServerPacket::CompressedGump(gump) => Question::Gump(gump.serial, gump.gump),
        ServerPacket::DyeWindow(window) => Question::Dye(window.serial),
        // It has been written, so its count fits a byte.
        ServerPacket::Menu(menu) => Question::Menu(OpenMenu {
            serial: menu.serial,
            id: menu.menu,
            entries: menu.entries.len() as u8,
        }),
        ServerPacket::ServerExtended(extended) => match extended.command {
            ServerCommand::ContextMenu { menu } => Question::ContextMenu(menu.serial),
            // Closing with a button makes the client answer as if it were pressed.
            ServerCommand::CloseGump { gump, button: 0 } => Question::GumpClosed(gump),
            _ => return None,
        },
        _ => return None,
    })
}
