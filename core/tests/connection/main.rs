//! The two ends of a connection against each other, with no sockets and a virtual clock.

#[macro_use]
mod link;

mod buttons;
mod ciphers;
mod deadlines;
mod login;
mod party;
mod play;
mod relogin;
mod sending;
mod splits;
mod texts;
mod town_captures;
mod trade;
mod vendors;
mod walking;
