//! What each fuzz target checks, and the inputs that it starts from.

#[path = "../../terrain/tests/terrain/archive.rs"]
mod archive;
pub mod connection;
mod deed;
pub mod huffman;
mod input;
#[path = "../../terrain/tests/terrain/map.rs"]
mod map;
pub mod packets;
pub mod reading;
mod scenes;
pub mod session;
pub mod shard;
pub mod terrain;
mod town;
pub mod transports;

use runewire_core::packet::Side;

use crate::reading::reassembly;
use crate::transports::{proxy, websocket};

/// One of the programs in `targets/`.
pub struct Target {
    /// The name of its file.
    pub name: &'static str,
    /// Panics if an input shows a fault.
    pub check: fn(&[u8]),
    /// The inputs that it starts from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

/// All of them.
pub const TARGETS: [Target; 12] = [
    Target { name: "captures", check: reading::check, seeds: reading::capture_seeds },
    Target {
        name: "client_packets",
        check: packets::check_client,
        seeds: || packets::seeds(Side::Client),
    },
    Target { name: "connection", check: connection::check, seeds: connection::seeds },
    Target { name: "huffman", check: huffman::check, seeds: huffman::seeds },
    Target { name: "logs", check: reading::check, seeds: reading::log_seeds },
    Target { name: "proxy", check: proxy::check, seeds: proxy::seeds },
    Target { name: "reassembly", check: reassembly::check, seeds: reassembly::seeds },
    Target {
        name: "server_packets",
        check: packets::check_server,
        seeds: || packets::seeds(Side::Server),
    },
    Target { name: "session", check: session::check, seeds: session::seeds },
    Target { name: "shard", check: shard::check, seeds: shard::seeds },
    Target {
        name: "terrain",
        check: terrain::check,
        seeds: || terrain::seeds().expect("a temporary folder can be written"),
    },
    Target { name: "websocket", check: websocket::check, seeds: websocket::seeds },
];
