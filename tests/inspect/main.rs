//! `runewire packets`, `decode` and `proxy`, run as a user runs them.

mod captures;
mod command;
mod conformance;
mod hex_lines;
mod our_server;
mod proxying;
mod recordings;
mod script;
#[path = "../support/server.rs"]
mod server;
mod table;
