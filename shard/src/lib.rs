//! An Ultima Online shard to run, or to write a game on: accounts, characters, creatures, items,
//! chat, books and boards, kept in SQLite or PostgreSQL. Combat and magic are yours to write, with [`Context`].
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

// The layers, from the top. Each imports only from those below it.
mod assembly;

mod listeners;

mod api;

pub mod event;
pub mod fixtures;
mod view;

#[cfg(feature = "postgres")]
mod postgres;

mod admission;
mod data_folder;
mod directory;

pub mod accounts;
mod database;
pub mod store;

mod world;

mod address;
mod area;
mod config;
mod error;
pub mod gump;
mod health;
mod ids;
mod kinds;
mod text;
mod worker;

#[cfg(test)]
mod simulation;

pub use accounts::{Account, AccountBook, WhichAccount};
pub use api::{
    Client, Command, Context, Handle, MenuOffer, Misuse, Motion, Muted, NotRun, OutOfReach,
    Outcome, Player, Random, Rules, Shard, Timer,
};
pub use area::Area;
#[cfg(feature = "postgres")]
pub use assembly::Role;
pub use assembly::{Builder, MemoryStorage};
pub use config::{
    AccountConfig, AreaConfig, City, ClusterConfig, Config, ShardConfig, WorldLimits,
};
pub use data_folder::{back_up, restore};
pub use error::Error;
pub use health::Health;
pub use ids::AccountId;
pub use kinds::{Kind, KindData, MobileKind, Shop, SpawnPoint, Stats, Ware, Weight, read_text};
pub use listeners::Flow;
#[cfg(feature = "postgres")]
pub use postgres::{Copied, Postgres, Restored};
pub use runewire_hub::Order;
pub use runewire_terrain as terrain;
pub use store::SaveStatus;
pub use view::{Access, LocalSky, Sky};
pub use world::{
    Gauge, HealthBar, Item, Misfit, Mobile, Owner, Place, Position, Saved, Skills, World,
};
