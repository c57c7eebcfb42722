//! The order of the login, over both connections.

use core::fmt::Write;
use core::time::Duration;

use super::notice::Notice;
use super::{Connection, Fatal, Verdict, accept};
use crate::packet::creation::NewCharacter;
use crate::packet::freeshard::Query;
use crate::packet::{ClientPacket, Opcode};
use crate::stream::is_welcome_any_time;
use crate::wire::{Secret, Text};
use crate::{ClientVersion, intent};

/// Where a connection stands. It reads nothing while the game owes it an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Waiting for the seed and a login packet.
    Opening,
    /// The game owes a shard list or a refusal.
    CheckingAccount,
    /// The player is choosing a shard.
    ShardList,
    /// The game owes a redirect or a refusal.
    Redirecting,
    /// The game owes a character list or a refusal. Compression starts here.
    CheckingKey,
    /// The player is choosing, creating or deleting a character.
    CharacterList,
    /// The game owes a login confirmation, a new list, a version request or a refusal.
    Preparing,
    /// A character is chosen, and the client has been asked for its version.
    AwaitingVersion,
    /// The player is in the world.
    World,
    /// A redirect or a refusal has been sent, and only the close remains.
    Finished,
    /// A redirect has been sent, and the client may follow it on this same connection.
    Redirected,
}

impl Phase {
    pub(super) const fn is_paused(self) -> bool {
        matches!(
            self,
            Self::CheckingAccount
                | Self::Redirecting
                | Self::CheckingKey
                | Self::Preparing
                | Self::Finished
        )
    }

    pub(super) fn admit(self, opcode: Opcode) -> Result<(), Fatal> {
        let proper_phase = match opcode.0 {
            any if is_welcome_any_time(any) => self,
            early if self.ignores(early) => self,
            0x91 if self == Self::Redirected => self,
            0x80 | 0x91 => Self::Opening,
            0xA0 => Self::ShardList,
            0x00 | 0x5D | 0x83 | 0x8D | 0xF8 => Self::CharacterList,
            0xEF => Self::Finished,
            _ => Self::World,
        };
        if self == proper_phase { Ok(()) } else { Err(Fatal::OutOfPhase { opcode, phase: self }) }
    }

    /// Whether this is a world packet that does no harm by coming early: a setting, a macro, or a
    /// reply to a window or an assistant's handshake.
    pub(super) const fn ignores(self, opcode: u8) -> bool {
        matches!(self, Self::ShardList | Self::CharacterList | Self::AwaitingVersion)
            && matches!(opcode, 0xB1 | 0xBF | 0xC8 | 0xEC | 0xED | 0xF0 | 0xFB)
    }

    pub(super) const fn after(self, sent: Notice) -> Self {
        match (self, sent) {
            (Self::CheckingAccount, Notice::ShardList) => Self::ShardList,
            (Self::CheckingKey | Self::Preparing, Notice::CharacterList) => Self::CharacterList,
            (Self::Preparing, Notice::Popup) => Self::CharacterList,
            (Self::Preparing, Notice::VersionRequest) => Self::AwaitingVersion,
            (Self::Preparing | Self::AwaitingVersion, Notice::Entered(..)) => Self::World,
            (_, Notice::LoginOver) => Self::Finished,
            _ => self,
        }
    }
}

impl Connection {
    /// The longest that [`expect_game_login`](Self::expect_game_login) waits. A client that keeps
    /// its connection answers a redirect at once.
    pub const REDIRECT_TIMEOUT: Duration = Duration::from_secs(3);

    /// Call this after sending a redirect with `key`, in place of closing. Orion, Razor and some
    /// stock clients then send their game login on this connection. The others close it, or meet
    /// the [`deadline`](Self::deadline).
    pub fn expect_game_login(&mut self, key: Secret<u32>) {
        if self.phase == Phase::Finished && !self.layout().is_compressed {
            self.phase = Phase::Redirected;
            self.stream.expect_game_login(key);
        }
    }

    /// The packets that belong before the world, which [`Phase::admit`] has let through.
    pub(super) fn receive_login<'b>(&mut self, packet: &ClientPacket<'b>) -> Verdict<'b> {
        let (next, verdict) = match *packet {
            ClientPacket::AccountLogin(login) => (
                Phase::CheckingAccount,
                accept(intent::LogIn { account: login.account, password: login.password }),
            ),
            ClientPacket::ServerSelect(choice) => {
                (Phase::Redirecting, accept(intent::SelectShard { index: choice.index }))
            }
            ClientPacket::GameLogin(login) => {
                self.start_game_stream();
                let (key, account, password) = (login.key, login.account, login.password);
                (Phase::CheckingKey, accept(intent::JoinGame { key, account, password }))
            }
            ClientPacket::PlayCharacter(play) => {
                (Phase::Preparing, accept(intent::Play { slot: play.slot }))
            }
            ClientPacket::DeleteCharacter(delete) => {
                (Phase::Preparing, accept(intent::Delete { slot: delete.slot }))
            }
            ClientPacket::CreateCharacter(create) => {
                (Phase::Preparing, self.create(create.character))
            }
            ClientPacket::CreateCharacterOld(create) => {
                (Phase::Preparing, self.create(create.character))
            }
            ClientPacket::CreateCharacterEnhanced(create) => {
                (Phase::Preparing, self.create(create.character()))
            }
            ClientPacket::ShardQuery(poll) if self.phase == Phase::Opening => {
                return match poll.query {
                    Query::Status => accept(intent::PollStatus {}),
                    Query::CompactStatus => accept(intent::PollCompactStatus {}),
                    _ => Ok(None),
                };
            }
            _ => return Ok(None),
        };
        self.phase = next;
        verdict
    }

    fn create<'b>(&self, character: NewCharacter<'b>) -> Verdict<'b> {
        accept(intent::Create { character, race: character.sex_and_race.race(self.capabilities()) })
    }

    /// A version that is already known stands, so that layouts never change in mid-play.
    pub(super) fn receive_version<'b>(&mut self, stated: Text<'_>) -> Verdict<'b> {
        if self.phase == Phase::AwaitingVersion {
            self.phase = Phase::Preparing;
        }
        let version = self.version().or_else(|| parse_version(stated)).unwrap_or(self.version);
        self.set_version(version);
        accept(intent::StateVersion { version })
    }
}

fn parse_version(stated: Text<'_>) -> Option<ClientVersion> {
    let mut text = heapless::String::<64>::new();
    write!(text, "{stated}").ok()?;
    text.split_whitespace().next()?.parse().ok()
}
