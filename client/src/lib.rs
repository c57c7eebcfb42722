//! The player's end of the Ultima Online protocol, for bots and tools.
//!
//! ```no_run
//! use runewire_client::{Bot, Login};
//!
//! let mut bot = Bot::log_in("127.0.0.1:2593", Login::new("ada", "secret"))?;
//! if let Some(item) = bot.world().ground().next().map(|item| item.serial()) {
//!     bot.approach(item, 1)?;
//!     bot.pick_up(item)?;
//! }
//! # Ok::<(), runewire_client::Error>(())
//! ```
//!
//! A [`Bot`] is a [`Session`] on a socket. The session logs in, keeps the [`World`] that its player
//! knows and carries out each [`Action`], with no I/O and no clock, so one thread can drive
//! thousands.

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
