//! What each fuzz target checks, and the inputs that it starts from.

#[path = "../../terrain/tests/terrain/archive.rs"]
mod archive;
pub mod connection;
pub mod huffman;
mod input;
#[path = "../../terrain/tests/terrain/map.rs"]
mod map;
pub mod packets;
pub mod terrain;
