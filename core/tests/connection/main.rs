//! The two ends of a connection against each other, with no sockets and a virtual clock.

mod ciphers;
mod deadlines;
mod link;
mod login;
mod play;
mod relogin;
mod sending;
mod splits;
mod walking;
