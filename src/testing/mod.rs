//! A shard in memory on a virtual clock, with players that act and report what they saw.
//!
//! ```
//! use std::time::Duration;
//!
//! use runewire::shard::{Command, Rules};
//! use runewire::testing::TestShard;
//!
//! fn rules() -> Rules {
//!     let mut rules = Rules::standard();
//!     rules.on_command(Command::new("egg", "Boils an egg."), |player, _arguments| {
//!         player.after(Duration::from_secs(300), |cx| cx.tell_all("The egg is done."));
//!         Ok(())
//!     });
//!     rules
//! }
//!
//! let shard = TestShard::new(rules);
//! let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
//! ada.say(".egg");
//! shard.pass(Duration::from_secs(300));
//! assert_eq!(bram.sync().messages(), ["The egg is done."]);
//! ```
//!
//! Players log in and speak the real protocol, but nothing sleeps or opens a socket, and the same
//! test always gives the same bytes. What cannot be done panics, with the reason.

mod actions;
mod builder;
mod heard;
mod loopback;
mod player;
mod shard;
mod town;
mod wire;

pub use builder::TestShardBuilder;
pub use heard::Heard;
pub use player::TestPlayer;
pub use runewire_client::{Fault, FaultKind, Login, world};
pub use shard::TestShard;

/// The password of every account that the kit makes.
pub const PASSWORD: &str = "tinderbox7";

/// The name of the staff account, which every test shard starts with.
pub const STAFF: &str = "Warden";

/// For Runewire's own tests of sockets and limits. It may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use super::loopback::{Loopback, last_metrics};
    pub use super::wire::{Host, Wire};
}
