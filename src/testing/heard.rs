//! What a player was sent.

use std::any::type_name;
use std::fmt;

use runewire_core::Capabilities;
use runewire_core::packet::{ServerPacket, ServerVariant};

/// Packets from the shard, in the order that they came.
#[derive(Clone)]
pub struct Heard {
    frames: Vec<Vec<u8>>,
    caps: Capabilities,
}

impl fmt::Debug for Heard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.packets()).finish()
    }
}

impl Heard {
    #[doc(hidden)]
    pub fn new(frames: Vec<Vec<u8>>, caps: Capabilities) -> Self {
        Self { frames, caps }
    }

    /// The text of all speech and system messages. Those that a client translates have none.
    pub fn messages(&self) -> Vec<String> {
        let texts = self.packets().filter_map(|packet| match packet {
            ServerPacket::UnicodeMessage(message) => Some(message.text),
            ServerPacket::AsciiMessage(message) => Some(message.text),
            _ => None,
        });
        texts.map(|text| text.to_string()).collect()
    }

    /// The only packet of this type. It panics if there is none, or several.
    #[track_caller]
    pub fn one<P: ServerVariant>(&self) -> P::Borrowed<'_> {
        match self.all::<P>()[..] {
            [only] => only,
            ref all => panic!("{} of {}, and not one, in {self:?}", all.len(), type_name::<P>()),
        }
    }

    /// Every packet of this type.
    pub fn all<P: ServerVariant>(&self) -> Vec<P::Borrowed<'_>> {
        self.packets().filter_map(|packet| P::select(&packet).copied()).collect()
    }

    /// Whether there is a packet of this type.
    pub fn has<P: ServerVariant>(&self) -> bool {
        self.packets().any(|packet| P::select(&packet).is_some())
    }

    /// Whether nothing at all came.
    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// Every packet.
    pub fn packets(&self) -> impl Iterator<Item = ServerPacket<'_>> {
        let parsed = self.frames.iter().map(|frame| ServerPacket::try_parse(frame, self.caps));
        parsed.map(|packet| packet.expect("the shard's packets parse"))
    }

    /// The first byte of every packet.
    pub fn opcodes(&self) -> Vec<u8> {
        self.frames.iter().map(|frame| frame[0]).collect()
    }

    pub(super) fn followed_by(mut self, later: Self) -> Self {
        self.frames.extend(later.frames);
        self
    }

    pub(super) fn without_last(mut self) -> Self {
        self.frames.pop();
        self
    }
}
