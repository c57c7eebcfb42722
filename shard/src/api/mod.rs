//! All that a listener may do: [`Rules`] to register it, and [`Context`], [`Client`] and [`Player`]
//! to act through. Nothing here knows of any one flow.

mod accounts;
mod amounts;
mod areas;
mod calls;
mod characters;
mod client;
mod commands;
mod context;
mod hooks;
mod items;
mod logins;
mod mobiles;
mod movement;
mod mutes;
mod player;
mod publish;
mod random;
mod reviews;
mod rules;
mod saving;
mod seats;
mod sessions;
mod spawn_points;
mod staff_names;
mod state;
mod threads;
mod timers;
mod values;
mod wandering;

pub use client::Client;
pub use commands::{Command, Misuse};
pub use context::Context;
pub(crate) use hooks::guarded;
pub(crate) use logins::LoginChecks;
pub use mobiles::Motion;
pub use mutes::Muted;
pub use player::{MenuOffer, OutOfReach, Player};
pub use random::Random;
pub use rules::{Outcome, Rules};
pub(crate) use seats::NoSeat;
pub(crate) use state::Parts;
pub use state::Shard;
pub use threads::{Handle, NotRun};
pub use timers::Timer;
