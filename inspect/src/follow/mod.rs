//! Following connections from the side.
//!
//! A `connection` turns bytes into `event`s, which a `timeline` makes into records. A
//! [`Conversation`] does both for many connections.

pub(crate) mod connection;
mod conversation;
pub(crate) mod event;
pub(crate) mod logins;
pub(crate) mod opening;
mod relogin;
pub(crate) mod timeline;
mod websocket;

pub use conversation::Conversation;
#[cfg(feature = "pcap")]
pub(crate) use conversation::MAX_CONNECTIONS;
