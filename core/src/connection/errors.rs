use super::Phase;
use crate::packet::target::TargetReply;
use crate::stream::StreamError;
use crate::wire::{Error, Opcode, Serial};

/// Why a connection must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fatal {
    /// Its bytes cannot be followed.
    #[error(transparent)]
    Stream(#[from] StreamError),
    /// It sent a world packet before entering the world, or a login packet out of turn.
    #[error("packet {opcode} has no place in the {phase:?} phase")]
    #[non_exhaustive]
    OutOfPhase {
        /// The packet.
        opcode: Opcode,
        /// Where the connection was.
        phase: Phase,
    },
    /// It did not log in, or state its version, in time.
    #[error("the client did not log in in time")]
    LoginTimeout,
    /// It was silent for too long.
    #[error("the client was silent for too long")]
    Idle,
}

impl Fatal {
    /// A few fixed words, to count by.
    pub const fn reason(&self) -> &'static str {
        match self {
            Self::Stream(StreamError::Unreadable) => "looks encrypted and cannot be read",
            Self::Stream(_) => "broken stream",
            Self::OutOfPhase { .. } => "packet out of phase",
            Self::LoginTimeout => "login timeout",
            Self::Idle => "idle",
        }
    }
}

/// Why a packet is not passed on. Three of these leave the client waiting for an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The packet does not parse.
    #[error(transparent)]
    Malformed(#[from] Error),
    /// A step is out of sequence, as those in flight are after a reset. Answer with
    /// [`MoveReject`](crate::packet::movement::MoveReject).
    #[error("step {sequence} is out of sequence")]
    #[non_exhaustive]
    StaleStep {
        /// The step's number.
        sequence: u8,
    },
    /// A lift came with an item already held. Answer with a refused lift, which empties the hand.
    #[error("a lift of {item} came with an item already held")]
    #[non_exhaustive]
    HandFull {
        /// The second item.
        item: Serial,
    },
    /// A drop or an equip names an item that is not held. Answer with a refused lift.
    #[error("{item} is not the item held")]
    #[non_exhaustive]
    NotHeld {
        /// The item that the client named.
        item: Serial,
    },
    /// A reply matches nothing that was sent, or has been given already.
    #[error("reply {0} was not asked for")]
    Unasked(Opcode),
    /// Speech or chat is over its limits.
    #[error("the text of {0} is too long")]
    TooLong(Opcode),
    /// A chat action came while the chat window was closed.
    #[error("the chat window is not open")]
    ChatClosed,
    /// A harmless world packet came before the world.
    #[error("packet {0} came before the world")]
    Early(Opcode),
}

impl Refusal {
    /// A few fixed words, to count by.
    pub const fn reason(&self) -> &'static str {
        match self {
            Self::Malformed(_) => "malformed packet",
            Self::StaleStep { .. } => "step out of sequence",
            Self::HandFull { .. } => "already holding an item",
            Self::NotHeld { .. } => "item not held",
            Self::Unasked(_) => "unasked reply",
            Self::TooLong(_) => "text too long",
            Self::ChatClosed => "chat not open",
            Self::Early(_) => "packet before the world",
        }
    }

    /// Whether honest clients cause this too, when their packets cross the server's.
    pub const fn is_routine(&self) -> bool {
        matches!(
            self,
            Self::Early(_)
                | Self::StaleStep { .. }
                | Self::NotHeld { .. }
                | Self::Unasked(TargetReply::OPCODE)
        )
    }
}
