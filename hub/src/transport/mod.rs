//! Other ways to reach the game port. Each is a [`Service`] that wraps another, so it works on
//! every runtime.
//!
//! A transport opens the inner connection at once and keeps its id, so the inner service's
//! deadlines and caps cover the handshake. What it learns arrives by [`Service::handle_peer`], and
//! a connection that it will not carry ends with [`Closed::Refused`].
//!
//! ```
//! use runewire_core::service::Service;
//! use runewire_hub::transport::{InvalidNetwork, ProxyProtocol, WebSocket};
//!
//! fn behind_a_load_balancer(hub: impl Service) -> Result<impl Service, InvalidNetwork> {
//!     Ok(ProxyProtocol::new(WebSocket::new(hub), ["10.0.0.0/8".parse()?]))
//! }
//! ```
//!
//! [`Service`]: runewire_core::service::Service
//! [`Service::handle_peer`]: runewire_core::service::Service::handle_peer
//! [`Closed::Refused`]: runewire_core::service::Closed::Refused

mod network;
mod proxy;
mod table;
mod websocket;

pub use network::{InvalidNetwork, Network};
pub use proxy::ProxyProtocol;
pub use websocket::WebSocket;
