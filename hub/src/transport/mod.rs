//! Other ways to reach the game port. Each is a [`Service`] that wraps another, so it works on
//! every runtime.
//!
//! A transport opens the inner connection at once and keeps its id, so the inner service's
//! deadlines and caps cover the handshake. What it learns arrives by [`Service::handle_peer`], and
//! a connection that it will not carry ends with [`Closed::Refused`].
//!
//! ```
//! use runewire_core::service::Service;
//! use runewire_hub::transport::{InvalidAddressRange, ProxyProtocol, WebSocket};
//!
//! fn behind_a_load_balancer(hub: impl Service) -> Result<impl Service, InvalidAddressRange> {
//!     Ok(ProxyProtocol::new(WebSocket::new(hub), ["10.0.0.0/8".parse()?]))
//! }
//! ```
//!
//! [`Service`]: runewire_core::service::Service
//! [`Service::handle_peer`]: runewire_core::service::Service::handle_peer
//! [`Closed::Refused`]: runewire_core::service::Closed::Refused

mod address_range;
mod proxy;
mod table;
mod websocket;

pub use address_range::{AddressRange, InvalidAddressRange};
pub use proxy::ProxyProtocol;
pub use websocket::WebSocket;
