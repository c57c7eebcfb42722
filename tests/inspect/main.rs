//! `runewire packets`, `decode`, `encode` and `proxy`, run as a user runs them.

mod annotations;
mod captures;
#[path = "../support/command.rs"]
mod command;
mod conformance;
mod encoding;
mod hex_lines;
mod misframing;
mod our_server;
mod proxy;
mod proxying;
mod recordings;
mod reference;
mod rewriting;
mod script;
#[path = "../support/server.rs"]
mod server;
mod table;
mod websockets;
