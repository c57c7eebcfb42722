//! What the shard knows of each connection.

use std::sync::Arc;

use runewire_core::service::{Slot, Slots};
use runewire_core::wire::Serial;

use super::player::{Lifted, Prompts};
use crate::accounts::{Account, Credentials};

/// A session begins when it is first needed, and ends with its connection.
pub(crate) type Sessions = Slots<Vec<Slot<Session>>>;

#[derive(Default)]
pub(crate) struct Session {
    /// Dropped with the session, so that a worker can skip a client that has gone.
    pub(super) is_alive: Arc<()>,
    pub(crate) account: Option<Account>,
    /// Kept from the password check until the redirect.
    pub(crate) credentials: Option<Credentials>,
    /// The names of the shards that it was shown, in order.
    pub(crate) shown: Vec<String>,
    /// The name under which its account has a seat on this shard.
    pub(super) seat: Option<String>,
    /// The character to enter with once the version is known.
    pub(crate) chosen: Option<Serial>,
    pub(crate) player: Option<Serial>,
    pub(super) lifted: Option<Lifted>,
    pub(super) prompts: Prompts,
    /// The client's last 0xD9, whole.
    pub(crate) hardware: Box<[u8]>,
}
