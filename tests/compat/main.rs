//! What worked with the last release still works. `.ci/compat` builds that release and runs these.

#![cfg(unix)]

mod api;
#[path = "../support/client.rs"]
mod client;
#[path = "../support/command.rs"]
mod command;
mod interface;
#[path = "../sockets/operator.rs"]
mod operator;
#[path = "../support/server.rs"]
mod server;
#[path = "../sockets/socket.rs"]
mod socket;
mod stored;

use std::collections::BTreeSet;
use std::path::PathBuf;

use server::Setup;

/// Something that `.ci/compat` has built.
fn built(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("RUNEWIRE_COMPAT").expect("run .ci/compat")).join(name)
}

fn released() -> Setup {
    Setup::new().run_by(built("released-runewire"))
}

#[track_caller]
fn assert_kept(released: &BTreeSet<String>, today: &BTreeSet<String>) {
    assert!(!released.is_empty(), "nothing was found in the release");
    let lost: Vec<_> = released.difference(today).map(String::as_str).collect();
    assert!(lost.is_empty(), "these were released, and have changed:\n{}", lost.join("\n"));
}
