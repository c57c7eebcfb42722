//! The client against our own shard, scripted servers and recordings.

mod login;
mod realm;
mod script;
