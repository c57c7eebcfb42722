//! The player's end of the Ultima Online protocol, for bots and tools.
//!
//! [`Session`] logs in and keeps the [`World`] that a player knows. It does no I/O and reads no
//! clock.

mod action;
mod actor;
mod address;
mod bot;
mod fault;
pub mod files;
mod game_files;
mod login;
mod outbox;
mod session;
pub mod world;

pub use action::{Action, Answer, Destination, Failure, Target};
pub use address::{Reach, Redirects, resolve};
pub use bot::{Bot, Error};
pub use fault::{Fault, FaultKind, Stage};
pub use game_files::GameFiles;
pub use login::{City, Lobby, Login, Model, Progress, Shard};
pub use runewire_core::wire::{Cliloc, Direction, Graphic, Hue, Layer, Point, Serial};
pub use runewire_core::{ClientVersion, Instant, packet};
pub use session::Session;
pub use world::{Event, World};
