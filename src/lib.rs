//! The `runewire` command as a library, so that a game of your own gets every subcommand, flag,
//! config table, signal and metric.
//!
//! ```no_run
//! use runewire::shard::{Command, Rules};
//!
//! fn main() -> std::process::ExitCode {
//!     let mut rules = Rules::standard();
//!     rules.on_command(Command::new("rich", "Gives you gold."), |player, _arguments| {
//!         player.give("gold", 500)?;
//!         Ok(())
//!     });
//!     runewire::main(rules)
//! }
//! ```
//!
//! The other crates are re-exported, so this is the only one to depend on. So is [`serde`], whose
//! derives then need `#[serde(crate = "runewire::serde")]`. A server can do without any of this
//! crate's features, which are on by default:
//!
//! | feature | adds |
//! |---|---|
//! | `postgres` | `--database` and `migrate`: several shards behind one login |
//! | `tools` | `decode`, `packets`, `proxy`, `doctor` and `swarm` |
//! | `play` | the terminal client, and `tools` |

// A test build also has the development dependencies, which other targets use.
#![cfg_attr(not(test), warn(unused_crate_dependencies))]

mod account;
mod backup;
mod cli;
#[cfg(feature = "tools")]
mod dialling;
#[cfg(feature = "tools")]
mod doctor;
#[cfg(feature = "tools")]
mod inspect;
#[cfg(feature = "postgres")]
mod migrate;
mod password;
#[cfg(feature = "play")]
mod play;
#[cfg(feature = "tools")]
mod printable;
mod restore;
mod serve;
mod settings;
mod signals;
mod storage;
#[cfg(feature = "tools")]
mod swarm;
pub mod testing;
mod world;

use std::process::ExitCode;

pub use runewire_client as client;
pub use runewire_core as core;
pub use runewire_hub as hub;
pub use runewire_shard as shard;
pub use runewire_terrain as terrain;
pub use serde;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::settings::OwnTable;
use crate::shard::Rules;

/// Where the server listens, and the tools dial, unless told otherwise.
const DEFAULT_ADDRESS: &str = "127.0.0.1:2593";

/// Runs the subcommand that the process's arguments name. `serve` plays by these rules.
///
/// `serve` takes over the process's signals and its panic hook, and logs through [`tracing`] to
/// standard error unless a subscriber is already set.
pub fn main(rules: Rules) -> ExitCode {
    cli::run(OwnTable::none(), |()| rules)
}

/// The same as [`main`], for a game that has a table of its own in the config file.
///
/// `config` prints the table with the values of `T::default()`, which also stand in when a file
/// has no such table. An unknown key or a wrong value is reported with its line. `rules` is called
/// only by `serve` and `world`.
///
/// ```no_run
#[doc = include_str!("../examples/own_settings.rs")]
/// ```
pub fn main_with_table<T>(table: &'static str, rules: impl FnOnce(T) -> Rules) -> ExitCode
where
    T: Default + Serialize + DeserializeOwned,
{
    cli::run(OwnTable::named(table), rules)
}
