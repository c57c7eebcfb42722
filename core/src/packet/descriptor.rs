//! What the table knows about a packet.

use crate::{
    Capabilities,
    wire::{Opcode, codec::Size},
};
use core::fmt;

/// The end of a connection that sends a packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The game client.
    Client,
    /// The login or game server.
    Server,
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Client => "client",
            Self::Server => "server",
        })
    }
}

/// How the end of a packet is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    /// It is always this many bytes, opcode included.
    Fixed(u16),
    /// The two bytes after the opcode give the length of the whole packet.
    Variable,
}

impl Length {
    #[inline]
    pub(super) const fn of(size: Size, caps: Capabilities) -> Self {
        match size.of(caps) {
            Some(bytes) => Self::Fixed(bytes as u16),
            None => Self::Variable,
        }
    }
}

/// The entry in the table for one typed packet.
#[derive(Debug, PartialEq, Eq)]
pub struct Descriptor {
    side: Side,
    opcode: Opcode,
    name: &'static str,
    description: &'static str,
    pub(super) size: Size,
}

impl Descriptor {
    pub(super) const fn fixed(
        side: Side,
        opcode: Opcode,
        name: &'static str,
        description: &'static str,
        body: Size,
    ) -> Self {
        assert!(!matches!(body, Size::Varies), "a fixed packet has a field of varying size");
        Self { side, opcode, name, description, size: Size::exactly(1).then(body) }
    }

    pub(super) const fn variable(
        side: Side,
        opcode: Opcode,
        name: &'static str,
        description: &'static str,
        _body: Size,
    ) -> Self {
        Self { side, opcode, name, description, size: Size::Varies }
    }

    /// Who sends it.
    #[inline]
    pub const fn side(&self) -> Side {
        self.side
    }

    /// Its first byte.
    #[inline]
    pub const fn opcode(&self) -> Opcode {
        self.opcode
    }

    /// The name of its struct, which no other packet shares.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// One sentence on what it does.
    pub const fn description(&self) -> &'static str {
        self.description
    }

    /// Its length for a client with `caps`.
    #[inline]
    pub const fn length(&self, caps: Capabilities) -> Length {
        Length::of(self.size, caps)
    }
}
