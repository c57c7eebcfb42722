//! The transports, driven without sockets.

mod forwarding;
mod proxy;
mod rig;
mod websocket;
