//! What each fuzz target checks, and the inputs that it starts from.

#[path = "../../shard/tests/terrain/archive.rs"]
mod archive;
pub mod connection;
pub mod huffman;
mod input;
#[path = "../../shard/tests/terrain/map.rs"]
mod map;
pub mod packets;
pub mod terrain;
