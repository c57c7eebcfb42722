//! Buffers, limits, dispatch and broadcast for many Ultima Online connections.
//!
//! A [`Hub`] runs any [`Game`] as a [`Service`](runewire_core::service::Service). It feeds each
//! connection's bytes through core's state machine, hands the packets and intents to
//! [`Listeners`], and queues what they send through the [`Network`].
//!
//! ```
//! use runewire_core::packet::login::{Ping, Pong};
//! use runewire_hub::{Game, Hub, Limits, Listeners, Order};
//!
//! struct PingCounter(u64);
//! impl Game for PingCounter {}
//!
//! let mut listeners = Listeners::<PingCounter>::default();
//! listeners.on_packet::<Ping>(Order::Normal, |cx, ping| {
//!     cx.game.0 += 1;
//!     cx.network.send(cx.id, Pong { sequence: ping.sequence });
//! });
//! let service = Hub::new(PingCounter(0), listeners, Limits::default());
//! ```

mod game;
mod hub;
mod limits;
mod listeners;
mod log;
mod metrics;
mod network;
mod rate;
pub mod transport;

pub use game::Game;
pub use hub::Hub;
pub use limits::Limits;
pub use listeners::{Context, Listeners, Order};
pub use log::PACKET_LOG;
pub use metrics::{Metrics, Traffic};
pub use network::{Network, Recipient, Urgency};
pub use rate::Quota;
