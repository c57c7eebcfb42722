//! What lies between a socket's bytes and packets. No game rule is enforced here, so a proxy can
//! use this layer alone.

pub mod cipher;
pub mod huffman;
