//! Why a session ended.

use std::net::SocketAddr;
use std::time::Duration;
use std::{fmt, io};

use runewire_core::packet::character::Popup;
use runewire_core::packet::login::LoginRefusal;

use crate::address::Reach;

/// What a session is waiting for. Later stages compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// The first connection.
    LoginConnection,
    /// The list of shards.
    ShardList,
    /// The caller's choice of a shard.
    ShardChoice,
    /// The address of the game server.
    Redirect,
    /// The second connection.
    GameConnection,
    /// The list of characters.
    CharacterList,
    /// The caller's choice of a character.
    CharacterChoice,
    /// Entry to the world.
    World,
    /// Nothing: the player is in the world.
    Playing,
}

/// What ended a session, and where it was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// What went wrong.
    pub kind: FaultKind,
    /// What the session was waiting for.
    pub stage: Stage,
    /// The address that was first dialled.
    pub dialled: SocketAddr,
    /// The address of this connection, or of the redirect that was refused.
    pub peer: SocketAddr,
    /// Whether the server had sent anything on this connection.
    pub has_answered: bool,
}

/// What can end a session.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// The login cannot be sent as it is, for this reason.
    BadLogin(&'static str),
    /// No connection could be made.
    Unreachable(io::ErrorKind),
    /// The redirect was not dialled: see [`Redirects`](crate::Redirects).
    Misdirected,
    /// The server closed the connection.
    Closed,
    /// The server did not answer in this time.
    Stalled(Duration),
    /// The server has left 1 MiB unread.
    Deaf,
    /// Another protocol answered, with this.
    Foreign(String),
    /// The server's bytes cannot be followed, for this reason.
    Garbled(String),
    /// The server refused the account.
    Refused(LoginRefusal),
    /// The server refused the character.
    Popup(Popup),
    /// The list of shards is empty.
    NoShards,
    /// The list has no shard of this name.
    NoSuchShard(String),
    /// A character had to be created, and there is no city to start in.
    NoCities,
    /// A character had to be created, and every slot is taken.
    NoFreeSlot,
    /// The caller has logged out.
    LoggedOut,
}

impl Fault {
    fn describe_redirect(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the server redirects to {}, ", self.peer)?;
        if self.kind == FaultKind::Misdirected && Reach::of(self.dialled) == Reach::Loopback {
            return f.write_str("and a loopback server is not followed to another address");
        }
        f.write_str("which this client cannot reach")?;
        match &self.kind {
            FaultKind::Unreachable(error) => write!(f, " ({error})")?,
            FaultKind::Stalled(wait) => write!(f, " (timed out after {wait:?})")?,
            _ => {}
        }
        f.write_str(match Reach::narrowed(self.dialled, self.peer) {
            Some(Reach::Loopback) => ": a loopback address sends each player to their own machine",
            Some(_) => ": a private address works only inside the server's own network",
            None => "",
        })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use FaultKind::*;

        let (peer, awaited) = (self.peer, self.stage.awaited());
        match &self.kind {
            Unreachable(_) | Stalled(_) if self.stage == Stage::GameConnection => {
                self.describe_redirect(f)
            }
            Misdirected => self.describe_redirect(f),
            BadLogin(why) => f.write_str(why),
            Unreachable(io::ErrorKind::ConnectionRefused) => {
                write!(f, "nothing is listening at {peer} (connection refused)")
            }
            Unreachable(error) => write!(f, "cannot connect to {peer}: {error}"),
            Closed if self.stage == Stage::Playing => write!(f, "the server closed the connection"),
            Closed => write!(f, "the server closed the connection before {awaited}"),
            Stalled(wait) => {
                write!(f, "the server stalled: timed out after {wait:?} waiting for {awaited}")
            }
            Deaf => write!(f, "the server has stopped reading"),
            Foreign(answer) => {
                write!(f, "{peer} is not an Ultima Online server: it answered {answer}")
            }
            Garbled(why) => write!(f, "the server's data cannot be read: {why}"),
            Refused(reason) => write!(f, "login refused: {} (code {})", refusal(*reason), reason.0),
            Popup(reason) => write!(f, "login refused: {} (code {})", popup(*reason), reason.0),
            NoShards => write!(f, "the shard list is empty"),
            NoSuchShard(name) => write!(f, "the shard list has no {name:?}"),
            NoCities => {
                write!(f, "the list of start cities is empty, so no character can be created")
            }
            NoFreeSlot => write!(f, "the account has no room for another character"),
            LoggedOut => write!(f, "the player has logged out"),
        }
    }
}

impl std::error::Error for Fault {}

impl Stage {
    fn awaited(self) -> &'static str {
        match self {
            Self::LoginConnection | Self::GameConnection => "a connection",
            Self::ShardList => "the shard list",
            Self::ShardChoice | Self::Redirect => "the redirect",
            Self::CharacterList => "the character list",
            Self::CharacterChoice | Self::World => "entry to the world",
            Self::Playing => "an answer",
        }
    }
}

fn refusal(reason: LoginRefusal) -> &'static str {
    match reason {
        LoginRefusal::WRONG_PASSWORD | LoginRefusal::BAD_CREDENTIALS => {
            "wrong password, or no such account"
        }
        LoginRefusal::IN_USE => "the account is in use",
        LoginRefusal::BLOCKED => "the account is banned or blocked",
        _ => "the server is busy or has a problem",
    }
}

fn popup(reason: Popup) -> &'static str {
    match reason {
        Popup::WRONG_PASSWORD => refusal(LoginRefusal::WRONG_PASSWORD),
        Popup::CHARACTER_IN_WORLD => refusal(LoginRefusal::IN_USE),
        Popup::CHARACTER_EXISTS => "a character of that name exists already",
        Popup::INVALID_NAME => "the character's name is not allowed",
        _ => "the server would not let the character in",
    }
}
