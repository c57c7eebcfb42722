//! Why a session failed, and what to do about it.

use std::net::SocketAddr;
use std::time::Duration;
use std::{fmt, io};

use runewire_core::packet::character::Popup;
use runewire_core::packet::login::LoginRefusal;

use super::{Reach, Stage};

const MISMATCH: &str = "This is usually an encryption or version mismatch: add or drop --encrypt, \
    or give the --client-version that the shard asks for. The server's log should say which.";
const REDIRECT: &str = "Have the server advertise an address and port that its players can reach. \
    In Runewire, set public_address, lan_address and advertised_port under [shard]. Behind NAT or \
    Docker, forward that port too.";

/// What was seen to go wrong.
#[derive(Debug)]
pub(crate) enum Symptom {
    Unreachable(io::Error),
    /// The redirect was not dialled, since it cannot lead to the server.
    Misdirected,
    Closed,
    Stalled(Duration),
    /// The server takes nothing that is sent to it.
    Deaf,
    /// Another protocol answered, with this.
    Foreign(String),
    Garbled(String),
    Refused(LoginRefusal),
    Popup(Popup),
    NoShards,
    NoCities,
    NoFreeSlot,
}

/// A symptom and its circumstances. It displays as the problem; [`fix`](Self::fix) gives the cure.
#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) stage: Stage,
    pub(crate) symptom: Symptom,
    /// Whether the server had sent anything on this connection.
    pub(crate) has_answered: bool,
    pub(super) dialled: SocketAddr,
    pub(crate) peer: SocketAddr,
}

impl Fault {
    pub(crate) fn fix(&self) -> &'static str {
        match (&self.symptom, self.stage) {
            (Symptom::Foreign(_), Stage::CharacterList) | (_, Stage::GameConnection) => REDIRECT,
            (Symptom::Unreachable(error), _)
                if error.kind() == io::ErrorKind::ConnectionRefused =>
            {
                "Start the server (`runewire serve`), or check the address and port. A server \
                 that listens on 127.0.0.1 can be reached only from its own machine."
            }
            (_, Stage::LoginConnection) => {
                "Check the address, and that no firewall or missing port forward is in the way."
            }
            (Symptom::Foreign(_), _) => "Check the port: shards usually listen on 2593.",
            (Symptom::Refused(reason), _) => refusal(*reason).1,
            (Symptom::Popup(reason), _) => popup(*reason).1,
            (Symptom::NoShards, _) => {
                "Register a game server with the login server, or start the one that is down."
            }
            (Symptom::NoCities, _) => "Give the server at least one start city.",
            (Symptom::NoFreeSlot, _) => "Play one of the account's characters, or delete one.",
            (Symptom::Garbled(_), _) | (Symptom::Closed, Stage::ShardList) => MISMATCH,
            (Symptom::Closed, Stage::CharacterList) => {
                "Check that the redirect leads to this shard's own game server, since another \
                 would not know the key. If it does, suspect an encryption or version mismatch: \
                 try --encrypt or --client-version."
            }
            (Symptom::Stalled(_), Stage::ShardList) => {
                "See the server's log: it may be hung or overloaded, be no Ultima Online server, \
                 or expect other encryption (--encrypt)."
            }
            (Symptom::Stalled(_) | Symptom::Deaf, _) => {
                "See the server's log: it may be hung or overloaded."
            }
            _ => "See the server's log: it may have stopped, or have dropped this client.",
        }
    }

    /// The problem and its fix, as one error.
    pub(crate) fn advised(&self) -> anyhow::Error {
        anyhow::anyhow!("{self}\n{}", self.fix())
    }

    fn describe_redirect(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the server redirects to {}, which this client cannot reach", self.peer)?;
        match &self.symptom {
            Symptom::Unreachable(error) => write!(f, " ({})", error.kind())?,
            Symptom::Stalled(wait) => write!(f, " (timed out after {wait:?})")?,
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
        let (peer, awaited) = (self.peer, self.stage.awaited());
        match &self.symptom {
            _ if self.stage == Stage::GameConnection => self.describe_redirect(f),
            Symptom::Misdirected => self.describe_redirect(f),
            Symptom::Unreachable(error) if error.kind() == io::ErrorKind::ConnectionRefused => {
                write!(f, "nothing is listening at {peer} (connection refused)")
            }
            Symptom::Unreachable(error) => write!(f, "cannot connect to {peer}: {error}"),
            Symptom::Closed if self.stage == Stage::Playing => {
                write!(f, "the server closed the connection")
            }
            Symptom::Closed => write!(f, "the server closed the connection before {awaited}"),
            Symptom::Stalled(wait) => {
                write!(f, "the server stalled: timed out after {wait:?} waiting for {awaited}")
            }
            Symptom::Deaf => write!(f, "the server has stopped reading"),
            Symptom::Foreign(answer) => {
                write!(f, "{peer} is not an Ultima Online server: it answered {answer}")
            }
            Symptom::Garbled(why) => write!(f, "the server's data cannot be read: {why}"),
            Symptom::Refused(reason) => {
                write!(f, "login refused: {} (code {})", refusal(*reason).0, reason.0)
            }
            Symptom::Popup(reason) => {
                write!(f, "login refused: {} (code {})", popup(*reason).0, reason.0)
            }
            Symptom::NoShards => write!(f, "the shard list is empty"),
            Symptom::NoCities => {
                write!(f, "the list of start cities is empty, so no character can be created")
            }
            Symptom::NoFreeSlot => write!(f, "the account has no room for another character"),
        }
    }
}

impl std::error::Error for Fault {}

impl Stage {
    fn awaited(self) -> &'static str {
        match self {
            Self::LoginConnection | Self::GameConnection => "a connection",
            Self::ShardList => "the shard list",
            Self::Redirect => "the redirect",
            Self::CharacterList => "the character list",
            Self::World => "entry to the world",
            Self::Playing => "an answer",
        }
    }
}

/// A refusal's meaning, and its fix.
fn refusal(reason: LoginRefusal) -> (&'static str, &'static str) {
    match reason {
        LoginRefusal::WRONG_PASSWORD | LoginRefusal::BAD_CREDENTIALS => (
            "wrong password, or no such account",
            "Check the account name and password. On Runewire, an operator can run \
             `runewire account passwd NAME` or `runewire account add NAME`.",
        ),
        LoginRefusal::IN_USE => (
            "the account is in use",
            "Close the other client, or wait until the server notices that it has gone.",
        ),
        LoginRefusal::BLOCKED => {
            ("the account is banned or blocked", "Ask the shard's operator to lift the ban.")
        }
        _ => (
            "the server is busy or has a problem",
            "Wait a minute, since servers limit logins. Some also answer an encryption or version \
             mismatch this way: see the server's log.",
        ),
    }
}

/// A popup's meaning, and its fix.
fn popup(reason: Popup) -> (&'static str, &'static str) {
    const RENAME: &str = "Choose another name for the character.";
    match reason {
        Popup::WRONG_PASSWORD => refusal(LoginRefusal::WRONG_PASSWORD),
        Popup::CHARACTER_IN_WORLD => refusal(LoginRefusal::IN_USE),
        Popup::CHARACTER_EXISTS => ("a character of that name exists already", RENAME),
        Popup::INVALID_NAME => ("the character's name is not allowed", RENAME),
        _ => ("the server would not let the character in", "See the server's log."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remote_server_that_redirects_to_its_own_network_is_told_so() {
        for (peer, symptom, explanation) in [
            ("127.0.0.1:2593", Symptom::Misdirected, "a loopback address"),
            ("172.17.0.2:2593", Symptom::Stalled(Duration::from_secs(1)), "a private address"),
        ] {
            let (dialled, peer) = ("203.0.113.5:2593".parse().unwrap(), peer.parse().unwrap());
            let stage = Stage::GameConnection;
            let fault = Fault { stage, symptom, has_answered: true, dialled, peer };
            assert!(fault.to_string().contains(explanation), "{fault}");
            assert!(fault.fix().contains("public_address"));
        }
    }
}
