//! `runewire packets`, `decode` and `proxy`, run as a user runs them.

mod captures;
#[path = "../support/command.rs"]
mod command;
mod conformance;
mod hex_lines;
mod our_server;
mod proxy;
mod proxying;
mod recordings;
mod script;
#[path = "../support/server.rs"]
mod server;
mod table;
