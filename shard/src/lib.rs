//! An Ultima Online shard to run or extend: accounts, characters, items, chat, books and boards,
//! kept in SQLite. Combat, magic and monsters are yours to add.
//!
//! Add to the standard [`Rules`], open a [`Shard`], and hand it to a runtime:
//!
//! ```
//! use runewire_shard::{Command, Config, Rules, Shard};
//!
//! let mut rules = Rules::standard();
//! rules.on_command(Command::new("rich", "Gives you gold."), |player, _arguments| {
//!     player.give("gold", 500)?;
//!     Ok(())
//! });
//! # let data = tempfile::tempdir()?;
//! let service = Shard::builder(Config::default()).rules(rules).open(&data)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accounts;
mod address;
mod builder;
mod config;
mod context;
mod data_folder;
mod database;
mod error;
pub mod event;
mod gate;
pub mod gump;
mod hooks;
mod kinds;
mod listeners;
mod player;
mod rules;
mod sessions;
mod shard;
#[cfg(test)]
mod simulation;
mod store;

mod text;
mod view;
mod worker;
mod world;

pub use accounts::{Account, AccountBook};
pub use builder::Builder;
pub use config::{AccountConfig, City, Config, ShardConfig, WorldLimits};
pub use context::{Client, Context};
pub use data_folder::{back_up, restore};
pub use error::Error;
pub use kinds::{Kind, Stats, Weight};
pub use player::{OutOfReach, Player};
pub use rules::{Command, Outcome, Rules};
pub use runewire_hub::Order;
pub use runewire_terrain as terrain;
pub use shard::Shard;
pub use store::SaveStatus;
pub use world::{HealthBar, Item, Misfit, Mobile, Place, Position, World};
