//! The Ultima Online protocol with no I/O and no allocation.

#![no_std]
#![forbid(unsafe_code)]

pub mod service;
mod time;
pub mod wire;

pub use time::Instant;
