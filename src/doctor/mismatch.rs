//! Telling an encryption or version mismatch by experiment, since no server announces either.

use std::time::Duration;

use runewire_client::{Fault, FaultKind, Login, Stage};
use runewire_core::packet::login::LoginRefusal;
use runewire_core::{Capability, ClientVersion};

use super::attempt::Attempt;
use crate::dialling::ClientKind;

/// One version for each layout of the packets that a login brings.
const ERAS: [ClientVersion; 3] =
    [ClientVersion::MODERN, ClientVersion::new(7, 0, 12, 0), ClientVersion::new(5, 0, 9, 1)];
const MOST_PATIENCE: Duration = Duration::from_secs(2);
/// As an account's name and password, this belongs to nobody, so it locks nobody out.
const BLANK: &str = " ";

#[derive(Debug)]
pub(super) struct Finding {
    pub(super) cause: String,
    pub(super) fix: String,
}

/// Logs in again as other kinds of client, if `fault` could come from being the wrong kind.
///
/// A hang-up may mean a wrong password. So the password is sent again only if the game server has
/// shown that it is right, by sending something other than a refusal.
pub(super) fn find(
    first: Attempt,
    login: &Login,
    own: ClientKind,
    fault: &Fault,
) -> Option<Finding> {
    let is_vague =
        matches!(fault.kind, FaultKind::Closed | FaultKind::Stalled(_) | FaultKind::Garbled(_));
    let is_busy = matches!(fault.kind, FaultKind::Refused(_)) && !is_verdict_on_account(fault);
    let login = match fault.stage {
        Stage::ShardList if is_vague || is_busy => Login::new(BLANK, BLANK),
        Stage::CharacterList if is_vague && fault.has_answered => login.clone(),
        _ => return None,
    };
    let timeout = first.timeout.min(MOST_PATIENCE);
    let attempt = Attempt { timeout, last_stage: fault.stage, ..first };
    let gets_further =
        |client: ClientKind| match attempt.run(client.apply(login.clone()), |_, _| {}) {
            Ok(None) => true,
            // A server that can queue a login, or call its password wrong, has understood it.
            Ok(Some(other)) if other.fault.stage == fault.stage => {
                other.queue.is_some() || is_verdict_on_account(&other.fault)
            }
            Ok(Some(other)) => other.fault.stage > fault.stage,
            // No such client can be played.
            Err(_) => false,
        };
    let better = alternatives(own, fault).find(|client| gets_further(*client))?;
    if gets_further(own) {
        return Some(no_mismatch(fault));
    }
    // ServUO's refusal only sometimes leaves before it hangs up, which one try could take for a
    // difference between versions.
    (better.version == own.version || gets_further(better)).then(|| mismatch(own, better))
}

/// As few as can tell anything, since servers slow down an address whose logins fail.
fn alternatives(own: ClientKind, fault: &Fault) -> impl Iterator<Item = ClientKind> {
    let has_seed_packet = |it: ClientVersion| it.capabilities().has(Capability::SEED_PACKET);
    let could_matter = move |version: &ClientVersion| match fault.kind {
        _ if *version == own.version => false,
        _ if fault.has_answered => true,
        FaultKind::Stalled(_) => false,
        _ => own.encrypt || has_seed_packet(*version) != has_seed_packet(own.version),
    };
    let versions = ERAS.into_iter().filter(could_matter);
    std::iter::once(ClientKind { encrypt: !own.encrypt, ..own })
        .chain(versions.map(move |version| ClientKind { version, ..own }))
}

fn no_mismatch(fault: &Fault) -> Finding {
    let (cause, fix) = match (&fault.kind, fault.stage) {
        (FaultKind::Closed, Stage::ShardList) => (
            "a wrong password, or a fault that comes and goes. The server understands this client.",
            "Check the account name and password, then see the server's log.",
        ),
        _ => (
            "it comes and goes. The same kind of client got further when it tried again.",
            "See the server's log: it may be overloaded, or be limiting logins.",
        ),
    };
    Finding { cause: cause.into(), fix: fix.into() }
}

fn mismatch(own: ClientKind, ClientKind { version, encrypt }: ClientKind) -> Finding {
    if encrypt == own.encrypt {
        return Finding {
            cause: format!("a version mismatch. The server does accept client {version}."),
            fix: format!(
                "Use a client of that era (--client-version {version}), or set the server to \
                 expect {}.",
                own.version
            ),
        };
    }
    let (accepted, fix) = match encrypt {
        true => {
            ("encrypted", "on in the client (--encrypt), or let the server accept unencrypted ones")
        }
        false => (
            "unencrypted",
            "off in the client (drop --encrypt), or give the server this version's keys",
        ),
    };
    Finding {
        cause: format!("an encryption mismatch. The server accepts only {accepted} clients."),
        fix: format!("Turn encryption {fix}."),
    }
}

fn is_verdict_on_account(fault: &Fault) -> bool {
    matches!(fault.kind, FaultKind::Refused(reason) if reason < LoginRefusal::COMMUNICATION_PROBLEM)
}
