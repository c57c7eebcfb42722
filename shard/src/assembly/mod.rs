//! Puts a shard together from its stores and rules, and runs it as the hub's game.

mod builder;
#[cfg(feature = "postgres")]
mod cluster;
mod game;
mod memory;

pub use builder::Builder;
#[cfg(feature = "postgres")]
pub use cluster::Role;
pub use memory::MemoryStorage;
