//! `runewire packets`, `decode` and `proxy`, run as a user runs them.

mod captures;
mod command;
mod conformance;
mod hex_lines;
mod proxying;
mod recordings;
mod script;
mod table;
