//! Why a packet could not be read or written.

use super::Opcode;

/// A packet could not be read or written: which one, where in it, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("packet {opcode}, field `{field}` at offset {offset}: {kind}")]
pub struct Error {
    // A thin pointer keeps the error at two words.
    field: &'static &'static str,
    offset: u32,
    opcode: Opcode,
    kind: ErrorKind,
}

/// What was wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The bytes end before the field does.
    #[error("the packet ends too soon")]
    Truncated,
    /// The packet is not as long as its layout or its length field says.
    #[error("the packet is not the length it should be")]
    WrongLength,
    /// The opcode is not that of this packet, or of any typed packet from this side.
    #[error("no such packet from this side")]
    UnknownOpcode,
    /// The value has no meaning here, or no form that this client could read back.
    #[error("the value is not allowed here")]
    Invalid,
    /// Text, a list or the whole packet is longer than the wire can carry.
    #[error("too long for the wire")]
    TooLong,
    /// The packet does not fit the buffer that it was to be written into.
    #[error("the buffer is too small")]
    BufferTooSmall,
}

impl Error {
    #[inline]
    pub(crate) const fn new(kind: ErrorKind, offset: usize) -> Self {
        Self { field: &"", offset: offset as u32, opcode: Opcode(0), kind }
    }

    /// Names the field, unless one nested inside it has been named already.
    #[inline]
    pub(crate) const fn in_field(mut self, field: &'static &'static str) -> Self {
        core::hint::cold_path();
        if self.field.is_empty() {
            self.field = field;
        }
        self
    }

    #[inline]
    pub(crate) const fn in_packet(self, opcode: Opcode) -> Self {
        Self { opcode, ..self.in_field(&"padding") }
    }

    /// What was wrong.
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The packet's opcode; 0 if it had none.
    pub const fn opcode(&self) -> Opcode {
        self.opcode
    }

    /// The name of the field, or `opcode`, `length` or `padding`.
    pub const fn field(&self) -> &'static str {
        self.field
    }

    /// How far into the packet the fault is, in bytes.
    pub const fn offset(&self) -> usize {
        self.offset as usize
    }
}
