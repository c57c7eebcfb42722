//! A server can be built without the tools.

use std::process::Command;

use crate::command::Ran;

const TERMINAL: [&str; 2] = ["crossterm", "ratatui"];
const CAPTURES: [&str; 3] = ["etherparse", "pcap-file", "runewire-inspect"];

/// Those of the tools' libraries that a build with these options compiles.
fn built(options: &str) -> Vec<&'static str> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.args("tree --offline --package runewire --edges normal --prefix none".split(' '));
    let tree = Ran::of(cargo.args(options.split_whitespace()), b"");
    tree.assert(true, &["runewire-shard"]);
    let packages = Vec::from_iter(tree.stdout.lines().filter_map(|line| line.split(' ').next()));
    TERMINAL.into_iter().chain(CAPTURES).filter(|name| packages.contains(name)).collect()
}

#[test]
fn the_terminal_client_and_the_capture_readers_are_behind_default_features() {
    assert_eq!(built(""), [&TERMINAL[..], &CAPTURES].concat());
    assert_eq!(built("--no-default-features --features tools"), CAPTURES);
    assert_eq!(built("--no-default-features"), [""; 0]);
}
