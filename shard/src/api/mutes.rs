//! Accounts that may not be heard.

use serde::{Deserialize, Serialize};

use super::{Context, Player};
use crate::ids::AccountId;
use crate::world::Saved;

#[derive(Serialize, Deserialize)]
struct Mute;

impl Saved for Mute {
    const KEY: &str = "runewire.mute";
}

/// A player's account is muted. It displays as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("You have been muted by staff, so nobody hears you.")]
#[non_exhaustive]
pub struct Muted;

impl Context<'_> {
    /// Mutes an account or lets it be heard again. This is saved.
    ///
    /// A mute stops speech, chat, party messages, posts on boards and changes to a profile, even
    /// if those flows are your own. Commands still work.
    pub fn set_muted(&mut self, account: AccountId, is_muted: bool) {
        match is_muted {
            true => self.set_saved(account, Mute),
            false => drop(self.remove_saved::<Mute>(account)),
        }
    }

    /// Whether an account is muted.
    pub fn is_muted(&self, account: AccountId) -> bool {
        self.saved::<Mute>(account).is_some()
    }
}

impl Player<'_> {
    /// Fails if its account is muted. Ask this in a command that passes its words on to others.
    pub fn check_not_muted(&self) -> Result<(), Muted> {
        let is_muted = self.mobile().account().is_some_and(|account| self.is_muted(account));
        if is_muted { Err(Muted) } else { Ok(()) }
    }
}
