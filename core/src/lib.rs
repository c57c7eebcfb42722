//! The Ultima Online protocol with no I/O and no allocation.

#![no_std]
#![forbid(unsafe_code)]

pub mod service;
pub mod stream;
mod time;
pub mod wire;

pub use time::Instant;
