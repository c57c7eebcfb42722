#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

// First, since the modules below use its macros.
#[macro_use]
pub mod wire;

pub mod connection;
pub mod intent;
pub mod packet;
pub mod service;
pub mod stream;
mod time;
mod version;

pub use time::Instant;
pub use version::{Capabilities, Capability, ClientVersion, ParseVersionError};
