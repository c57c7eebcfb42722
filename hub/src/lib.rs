//! Buffers, limits, dispatch and broadcast for many Ultima Online connections.

pub mod transport;
