//! The client against our own shard, scripted servers and recordings.

mod items;
mod login;
mod realm;
mod script;
mod sockets;
mod walking;
