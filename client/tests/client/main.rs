//! The client against our own shard, scripted servers and recordings.

mod hostile;
mod items;
mod login;
mod memory;
mod network;
mod recordings;
mod script;
mod sockets;
mod town;
mod walking;
mod windows;
