//! What `runewire-inspect` needs to encode, annotate and lay out any packet. Not a stable interface.
//!
//! It holds no knowledge of its own: a trace comes from the code that parses, and a packet is built
//! by code that its declaration generates.

use super::{ClientPacket, Descriptor, Error, ServerPacket, Side};
use crate::{Capabilities, ClientVersion};

pub use crate::wire::codec::{Command, Value};
pub use crate::wire::trace::Mark;

/// Parses one whole packet, telling `observe` where its fields lie. Gives the number of bytes that
/// belong to the packet's layout; any beyond those were left unread.
pub fn trace(
    from: Side,
    bytes: &[u8],
    caps: Capabilities,
    observe: &impl Fn(Mark),
) -> Result<usize, Error> {
    match from {
        Side::Client => ClientPacket::trace(bytes, caps, observe),
        Side::Server => ServerPacket::trace(bytes, caps, observe),
    }
}

/// A packet from either side.
#[derive(Clone, Copy, Debug)]
pub enum Built<'a> {
    /// One from a client.
    Client(ClientPacket<'a>),
    /// One from a server.
    Server(ServerPacket<'a>),
}

/// The packet of this type whose fields `value` describes.
pub fn build<'a, V: Value<'a>>(packet: &Descriptor, value: &V) -> Result<Built<'a>, V::Error> {
    match packet.side() {
        Side::Client => ClientPacket::build(packet.name(), value).map(Built::Client),
        Side::Server => ServerPacket::build(packet.name(), value).map(Built::Server),
    }
}

/// Each version at which clients gain something, oldest first. Some come more than once.
pub fn landmarks() -> impl DoubleEndedIterator<Item = ClientVersion> {
    ClientVersion::landmarks()
}
