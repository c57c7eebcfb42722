//! Every packet, as a struct that both parses and writes, in a module for each flow.
//!
//! Packets borrow from the bytes they were parsed from. Parsing checks the whole packet, so nothing
//! fails later, and a parsed packet can be written for a client of any version.
//!
//! ```
//! use runewire_core::{Capabilities, packet::{ClientPacket, Packet, movement::MoveAck}};
//!
//! let caps = Capabilities::MODERN;
//! let ClientPacket::MoveRequest(step) = ClientPacket::try_parse(&[2, 0x81, 7, 0, 0, 0, 0], caps)?
//! else { panic!("0x02 is a step") };
//!
//! let mut out = [0; 64];
//! let length = MoveAck { sequence: step.sequence, ..MoveAck::default() }.write(caps, &mut out)?;
//! assert_eq!(out[..length], [0x22, 7, 0]);
//! # Ok::<(), runewire_core::packet::Error>(())
//! ```

#[macro_use]
mod declare;
#[macro_use]
mod declare_commands;
#[macro_use]
mod table;

mod descriptor;
mod frame;
mod lengths;
#[doc(hidden)]
pub mod reflect;
#[cfg(feature = "samples")]
#[doc(hidden)]
pub mod sample;
mod secrets;
mod sides;
mod slots;

pub mod action;
pub mod board;
pub mod book;
pub mod character;
pub mod chat;
pub mod combat;
pub mod container;
pub mod creation;
pub mod effect;
pub mod encoded;
pub mod extended;
pub mod freeshard;
pub mod gateway;
pub mod gump;
pub mod help;
pub mod item;
pub mod legacy;
pub mod live_map;
pub mod login;
pub mod mahjong;
pub mod map;
pub mod menu;
pub mod mobile;
pub mod movement;
pub mod multi;
pub mod party;
pub mod prompt;
pub mod skill;
pub mod speech;
pub mod status;
pub mod system;
pub mod target;
pub mod timed;
pub mod tooltip;
pub mod trade;
pub mod vendor;
pub mod world;

pub use crate::wire::{Error, ErrorKind, Opcode};
pub use descriptor::{Descriptor, Length, Side};
pub use lengths::{descriptor_of, descriptors, length_of, second_forms};
pub use secrets::{Exposed, blank_secrets};
pub use sides::{ClientPacket, ServerPacket};

use crate::Capabilities;
use sealed::Sealed;

/// Something that can be sent: any packet struct, [`ClientPacket`] or [`ServerPacket`].
pub trait Packet: Sealed {
    /// Exactly how many bytes [`write`](Self::write) needs, or why it would fail.
    fn length(&self, caps: Capabilities) -> Result<usize, Error>;

    /// Writes the whole packet at the front of `out` and returns its length.
    /// After an error, `out` holds nothing of use.
    fn write(&self, caps: Capabilities, out: &mut [u8]) -> Result<usize, Error>;
}

/// A packet struct that a client sends, so that a listener can be chosen by type.
pub trait ClientVariant: Sealed {
    /// The first byte of the packet.
    const OPCODE: Opcode;

    /// The same struct, borrowing for `'a`.
    type Borrowed<'a>;

    /// The struct inside `packet`, if it is of this type.
    fn select<'p, 'a>(packet: &'p ClientPacket<'a>) -> Option<&'p Self::Borrowed<'a>>;
}

/// A packet struct that a server sends, so that it can be picked out by type.
pub trait ServerVariant: Sealed {
    /// The first byte of the packet.
    const OPCODE: Opcode;

    /// The same struct, borrowing for `'a`.
    type Borrowed<'a>: Copy;

    /// The struct inside `packet`, if it is of this type.
    fn select<'p, 'a>(packet: &'p ServerPacket<'a>) -> Option<&'p Self::Borrowed<'a>>;
}

mod sealed {
    pub trait Sealed {}
}

/// What every module of declarations needs.
mod prelude {
    pub(super) use super::{Descriptor, Side, frame, frame::Declared};
    #[cfg(feature = "samples")]
    pub(super) use crate::wire::codec::sample::{Sample, Source};
    pub(super) use crate::wire::{codec::*, *};
    pub(super) use crate::{Capabilities, Capability};
    pub(super) use core::net::Ipv4Addr;
}
