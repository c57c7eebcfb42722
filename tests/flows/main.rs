//! Every flow of the shard and its refusals, played by scripted clients on a virtual clock.

#[path = "../support/client.rs"]
mod client;

mod abuse;
mod art;
mod authoring;
mod boards;
mod books;
mod characters;
mod chat;
mod commands;
mod coverage;
mod dye;
mod examples;
mod extending;
mod gumps;
mod items;
mod limits;
mod login;
mod manual;
mod movement;
mod speech;
mod staff;
mod town;
mod windows;
