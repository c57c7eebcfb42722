//! What to show of an input, and what to assume about it.

use runewire_core::ClientVersion;
use runewire_core::packet::{Opcode, Side};

use crate::secrets::Secrets;

/// What to show of an input, and what to assume where it does not say. The default shows every
/// packet, with its secrets hidden.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Who sent the packets. Where the input names the senders, only this side's are shown.
    pub from: Option<Side>,
    /// The version of clients that do not state theirs.
    pub client_version: Option<ClientVersion>,
    /// Only these opcodes are shown, unless there are none.
    pub opcodes: Vec<Opcode>,
    /// What becomes of passwords and keys.
    pub secrets: Secrets,
    /// Whether each record says where its fields lie.
    pub annotate: bool,
}

impl Options {
    /// Whether the filters let through something from this side, with this opcode or with none.
    pub(crate) fn shows(&self, from: Option<Side>, opcode: Option<&u8>) -> bool {
        self.from.zip(from).is_none_or(|(wanted, from)| wanted == from)
            && (self.opcodes.is_empty() || self.opcodes.iter().any(|one| Some(&one.0) == opcode))
    }
}
