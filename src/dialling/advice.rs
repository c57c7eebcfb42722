//! What to do about a fault, in terms of the tools' flags.

use std::io::ErrorKind;

use runewire_client::{Fault, FaultKind, Shard, Stage};
use runewire_core::packet::character::Popup;
use runewire_core::packet::login::LoginRefusal;

use super::options::ClientKind;
use super::printable::listed;

/// The problem and its fix, as one error.
pub(crate) fn advised(fault: &Fault, client: ClientKind, shards: &[Shard]) -> anyhow::Error {
    anyhow::anyhow!("{fault}\n{}", fix(fault, client, shards))
}

/// The cure for a fault that this kind of client met, on a server that lists these shards.
pub(crate) fn fix(fault: &Fault, client: ClientKind, shards: &[Shard]) -> String {
    const SILENT_REFUSAL: &str = "Check the account name and password: some servers, such as \
        ServUO, refuse a login by hanging up. The server's log should say why.";

    match (&fault.kind, fault.stage) {
        (FaultKind::NoSuchShard(_), _) => {
            let names = listed(shards.iter().map(|shard| shard.name.as_str()));
            format!("Give --shard one of these: {names}.")
        }
        (FaultKind::Closed, Stage::ShardList) if client.encrypt => {
            format!("{SILENT_REFUSAL} If they are right, try without --encrypt.")
        }
        (FaultKind::Closed, Stage::ShardList) => SILENT_REFUSAL.into(),
        _ => usual_fix(fault).into(),
    }
}

fn usual_fix(fault: &Fault) -> &'static str {
    use FaultKind::*;

    match (&fault.kind, fault.stage) {
        (Foreign(_), Stage::CharacterList) | (_, Stage::GameConnection) => {
            "Have the server advertise an address and port that its players can reach. In \
             Runewire, set public_address, lan_address and advertised_port under [shard]. Behind \
             NAT or Docker, forward that port too. Until then, --ignore-redirect returns to the \
             address given."
        }
        (Unreachable(ErrorKind::ConnectionRefused), _) => {
            "Start the server (`runewire serve`), or check the address and port. A server that \
             listens on 127.0.0.1 can be reached only from its own machine."
        }
        (_, Stage::LoginConnection) => {
            "Check the address, and that no firewall or missing port forward is in the way."
        }
        (Foreign(_), _) => "Check the port: shards usually listen on 2593.",
        (Refused(reason), _) => refusal_fix(*reason),
        (Popup(reason), _) => popup_fix(*reason),
        (NoShards, _) => {
            "Register a game server with the login server, or start the one that is down."
        }
        (NoCities, _) => "Give the server at least one start city.",
        (NoFreeSlot, _) => "Play one of the account's characters, or delete one.",
        (Garbled(_), _) => {
            "This is usually an encryption or version mismatch: add or drop --encrypt, or give the \
             --client-version that the shard asks for. The server's log should say which."
        }
        (Closed, Stage::CharacterList) => {
            "Check that the redirect leads to this shard's own game server, since another would \
             not know the key. If it does, check the password, which some servers test only here, \
             and the --client-version."
        }
        (Stalled(_), Stage::ShardList) => {
            "See the server's log: it may be hung or overloaded, be no Ultima Online server, or be \
             holding logins back after a wrong password."
        }
        (Stalled(_) | Deaf, _) => "See the server's log: it may be hung or overloaded.",
        _ => "See the server's log: it may have stopped, or have dropped this client.",
    }
}

fn refusal_fix(reason: LoginRefusal) -> &'static str {
    match reason {
        LoginRefusal::WRONG_PASSWORD | LoginRefusal::BAD_CREDENTIALS => {
            "Check the account name and password. On Runewire, an operator can run \
             `runewire account passwd NAME` or `runewire account add NAME`."
        }
        LoginRefusal::IN_USE => {
            "Close the other client, or wait until the server notices that it has gone."
        }
        LoginRefusal::BLOCKED => "Ask the shard's operator to lift the ban.",
        _ => {
            "Wait a minute, since servers limit logins. Some also answer an encryption or version \
             mismatch this way: see the server's log."
        }
    }
}

fn popup_fix(reason: Popup) -> &'static str {
    match reason {
        Popup::WRONG_PASSWORD => refusal_fix(LoginRefusal::WRONG_PASSWORD),
        Popup::CHARACTER_IN_WORLD => refusal_fix(LoginRefusal::IN_USE),
        Popup::CHARACTER_EXISTS | Popup::INVALID_NAME => "Choose another name for the character.",
        _ => "See the server's log.",
    }
}
