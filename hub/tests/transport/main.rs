//! The transports, driven without sockets.

mod proxy;
mod rig;
mod websocket;
