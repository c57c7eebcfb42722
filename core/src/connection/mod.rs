//! The state machines for the two ends of a connection.
//!
//! [`Connection`] is the server's end. It enforces what the protocol fixes, and leaves the rest to
//! the game as [`Intent`]s:
//!
//! | flow | the connection enforces | the game decides |
//! |---|---|---|
//! | login | phase order, version, cipher, compression, deadlines | password, key, characters |
//! | movement | sequence numbers, resets, speed | terrain, who sees it |
//! | speech, chat | text limits, that the chat window is open | ranges, channels, rights |
//! | items | one held item; drop and equip only of that one | reach, ownership, stacking |
//! | replies | each matches something sent, once | what they do |
//! | trade | an open window; no acceptance of an offer not yet seen | goods, range, room |
//! | vendors | one answer to the last list, for that vendor | stock, prices, amounts |
//! | party | one answer to the last invitation, text limit | members, range |
//! | profile | only one's own is written, text limit | who may read |
//! | prompts | one answer to the last prompt, text limit | what it means |
//!
//! In the last five, a packet that breaks a rule is not refused: it comes with no intent.
//!
//! [`ClientConnection`] is the other end, for bots and tests.

mod chat;
mod client;
mod commands;
mod deadlines;
mod errors;
mod flows;
mod items;
mod login;
mod movement;
mod notice;
mod party;
mod profile;
mod prompts;
mod replies;
mod sending;
mod server;
mod speech;
mod trade;
mod vendors;
mod walker;
mod windows;

use core::time::Duration;

pub use client::{ClientConnection, Incoming};
pub use errors::{Fatal, Refusal};
pub use login::Phase;
pub use sending::{Encoded, Layout, SEND_BUFFER, SendError};
pub use server::Connection;

use crate::intent::{Intent, OverlongText};
use crate::packet::{ClientPacket, Length, Opcode};
use crate::stream::Seed;
use crate::wire::Text;
use crate::{ClientVersion, Instant};

/// What a [`Connection`] can be told about its limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Config {
    /// Time from connecting to sending a whole login packet, and to answer a version request.
    pub login_timeout: Duration,
    /// Silence on the shard list, where a client sends nothing until its player chooses.
    pub shard_list_timeout: Duration,
    /// Silence on the character screens, where a client pings once a minute.
    pub lobby_idle_timeout: Duration,
    /// Silence in the world.
    pub world_idle_timeout: Duration,
    /// Whether steps are held to the speed of an honest client.
    pub legal_speed: bool,
    /// For how long after a trade's offer changes an acceptance counts as one of the old offer. The
    /// wire does not say which was meant. A second covers a slow link and a click under way.
    pub trade_delay: Duration,
    /// The version whose layouts are used until the client's own is known.
    pub assumed_version: ClientVersion,
    /// Lengths for an embedder's own opcodes, which are accepted in every phase.
    pub private_opcodes: &'static [(Opcode, Length)],
}

impl Default for Config {
    fn default() -> Self {
        Self {
            login_timeout: Duration::from_secs(10),
            shard_list_timeout: Duration::from_secs(1800),
            lobby_idle_timeout: Duration::from_secs(300),
            world_idle_timeout: Duration::from_secs(180),
            legal_speed: true,
            trade_delay: Duration::ZERO,
            // Clients from 6.0.5 on state their version at once, and the login packets' layouts
            // do not change between this one and that.
            assumed_version: ClientVersion::new(5, 0, 0, 1),
            private_opcodes: &[],
        }
    }
}

/// What [`Connection::receive`] found at the start of its input.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "there is no allocator to box a packet with")]
pub enum Received<'b> {
    /// Not a whole frame yet.
    Incomplete,
    /// Nothing was read. Later packets wait, in order.
    Paused {
        /// When an early step will be due, or `None` while the game owes a login an answer.
        until: Option<Instant>,
    },
    /// One frame was read. Drop its length from the input before the next call.
    Frame {
        /// The frame, decrypted.
        bytes: &'b [u8],
        /// What it means.
        event: Event<'b>,
    },
}

/// What one frame means.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "there is no allocator to box a packet with")]
pub enum Event<'b> {
    /// The connection's opening.
    Seed(Seed),
    /// A packet that is in order.
    #[non_exhaustive]
    Packet {
        /// As it was sent.
        packet: ClientPacket<'b>,
        /// What it asks of the game, if core knows.
        intent: Option<Intent<'b>>,
    },
    /// A frame whose length is known and whose layout is not, such as a private opcode's.
    Untyped,
    /// A packet that is not in order. The connection goes on.
    Refused(Refusal),
}

/// What a flow makes of a packet.
type Verdict<'b> = Result<Option<Intent<'b>>, Refusal>;

fn accept<'b>(intent: impl Into<Intent<'b>>) -> Verdict<'b> {
    Ok(Some(intent.into()))
}

/// Whether `text` has more than `limit` UTF-16 units, which is how clients count.
fn is_longer(text: Text<'_>, limit: usize) -> bool {
    text.chars().map(char::len_utf16).sum::<usize>() > limit
}

/// Accepts an intent if its text is within `limit`, and otherwise reports that.
fn accept_text<'b>(
    opcode: Opcode,
    text: Text<'_>,
    limit: usize,
    intent: impl Into<Intent<'b>>,
) -> Verdict<'b> {
    if is_longer(text, limit) { accept(OverlongText { opcode, limit }) } else { accept(intent) }
}
