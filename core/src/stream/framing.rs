use super::StreamError;
use crate::Capabilities;
use crate::packet::{Length, Side, length_of};
use crate::wire::Opcode;

/// Finds where packets end, which depends on the opcode and the client's version.
#[derive(Clone, Copy, Debug)]
pub struct Framer {
    capabilities: Capabilities,
    private: &'static [(Opcode, Length)],
}

impl Default for Framer {
    fn default() -> Self {
        Self::new(Capabilities::MODERN)
    }
}

impl Framer {
    /// The opcode and length field of a variable packet.
    pub(super) const HEADER: usize = 3;

    /// A framer for the traffic of a client with these capabilities.
    pub const fn new(capabilities: Capabilities) -> Self {
        Self { capabilities, private: &[] }
    }

    /// Adds lengths for an embedder's own opcodes. They outrank the built-in ones.
    pub const fn with_private(self, private: &'static [(Opcode, Length)]) -> Self {
        Self { private, ..self }
    }

    /// The same framer, for another client.
    pub const fn with_capabilities(self, capabilities: Capabilities) -> Self {
        Self { capabilities, ..self }
    }

    /// The capabilities that it frames for.
    pub const fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    /// The length of the packet that `bytes` begins, or `None` until enough of it is there to tell.
    #[inline]
    pub fn length(&self, from: Side, bytes: &[u8]) -> Result<Option<usize>, StreamError> {
        let Some(opcode) = bytes.first().copied().map(Opcode) else { return Ok(None) };
        let private = self.private.iter().find(|(known, _)| *known == opcode);
        let length = private
            .map(|(_, length)| *length)
            .or_else(|| length_of(from, opcode, self.capabilities));
        match (length, bytes) {
            (None | Some(Length::Fixed(0)), _) => Err(StreamError::UnknownOpcode(opcode)),
            (Some(Length::Fixed(length)), _) => Ok(Some(length.into())),
            (Some(Length::Variable), &[_, high, low, ..]) => {
                match u16::from_be_bytes([high, low]).into() {
                    // The new movement's request for the time has no length, but a clock that
                    // begins with zeros.
                    0 if from == Side::Client && opcode == Opcode(0xF1) => Ok(Some(9)),
                    ..Self::HEADER => Err(StreamError::BadLength(opcode)),
                    length => Ok(Some(length)),
                }
            }
            (Some(Length::Variable), _) => Ok(None),
        }
    }

    /// Takes the first packet off `bytes`, if all of it is there.
    #[inline]
    pub fn split<'a>(
        &self,
        from: Side,
        bytes: &mut &'a [u8],
    ) -> Result<Option<&'a [u8]>, StreamError> {
        Ok(self.length(from, bytes)?.and_then(|length| bytes.split_off(..length)))
    }

    pub(super) fn is_private(&self, opcode: Opcode) -> bool {
        self.private.iter().any(|(known, _)| *known == opcode)
    }
}
