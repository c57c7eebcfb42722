//! Telling an encryption or version mismatch by experiment, since no server announces either.

use std::net::SocketAddr;
use std::time::Duration;

use runewire_core::ClientVersion;
use runewire_core::packet::login::LoginRefusal;

use super::walk::walk;
use crate::dialling::{Fault, Identity, Pose, Stage, Symptom};

/// One version for each layout of the packets that a login brings.
const ERAS: [ClientVersion; 3] =
    [ClientVersion::MODERN, ClientVersion::new(7, 0, 12, 0), ClientVersion::new(5, 0, 9, 1)];
const MOST_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub(super) struct Finding {
    pub(super) cause: String,
    pub(super) fix: String,
}

/// Logs in again as other kinds of client, if `fault` could come from being the wrong kind.
pub(super) fn find(
    server: SocketAddr,
    identity: &Identity,
    timeout: Duration,
    fault: &Fault,
) -> Option<Finding> {
    if !could_be_mismatch(fault) {
        return None;
    }
    let gets_further = |pose| {
        let mut identity = identity.clone();
        identity.pose = pose;
        match walk(server, &identity, timeout.min(MOST_PATIENCE), |_| {}) {
            Ok(()) => true,
            // A server that can call a password wrong has at least understood the login.
            Err(other) => other.stage > fault.stage || is_verdict_on_account(&other),
        }
    };
    let own = identity.pose;
    let is_silent = matches!(fault.symptom, Symptom::Stalled(_)) && !fault.has_answered;
    let versions = ERAS.into_iter().filter(|version| *version != own.client_version && !is_silent);
    let better = std::iter::once(Pose { encrypt: !own.encrypt, ..own })
        .chain(versions.map(|client_version| Pose { client_version, ..own }))
        .find(|pose| gets_further(*pose))?;

    let (cause, fix) = if gets_further(own) {
        let fix = "See the server's log: it may be overloaded, or be limiting logins.";
        ("it comes and goes. The same login got further when tried again.".into(), fix.into())
    } else if better.encrypt == own.encrypt {
        let version = better.client_version;
        (
            format!("a version mismatch. The server does accept client {version}."),
            format!(
                "Use a client of that era (--client-version {version}), or set the server to expect {}.",
                own.client_version
            ),
        )
    } else if better.encrypt {
        (
            "an encryption mismatch. The server accepts only encrypted clients.".into(),
            "Turn encryption on in the client (--encrypt), or let the server accept unencrypted ones.".into(),
        )
    } else {
        (
            "an encryption mismatch. The server accepts only unencrypted clients.".into(),
            "Turn encryption off in the client (drop --encrypt), or give the server this version's keys.".into(),
        )
    };
    Some(Finding { cause, fix })
}

fn could_be_mismatch(fault: &Fault) -> bool {
    let is_vague = matches!(
        fault.symptom,
        Symptom::Closed | Symptom::Stalled(_) | Symptom::Garbled(_) | Symptom::Refused(_)
    );
    is_vague
        && !is_verdict_on_account(fault)
        && matches!(fault.stage, Stage::ShardList | Stage::CharacterList)
}

/// Trying again after one of these could only get the account locked.
fn is_verdict_on_account(fault: &Fault) -> bool {
    matches!(fault.symptom, Symptom::Refused(reason) if reason < LoginRefusal::COMMUNICATION_PROBLEM)
}
