//! Puts a shard together from its stores and rules, and runs it as the hub's game.

mod builder;
mod game;
mod memory;

pub use builder::Builder;
#[cfg(test)]
pub(crate) use builder::Surroundings;
pub use memory::MemoryStorage;
