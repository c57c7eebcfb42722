//! The choices of a login that stops at a list.

use runewire_core::connection::SendError;
use runewire_core::packet::creation::{CreateCharacter, CreateCharacterOld, NewCharacter};
use runewire_core::packet::login::ServerSelect;
use runewire_core::{Capability, Instant};

use super::Session;
use crate::fault::Fault;
use crate::login::Shard;

impl Session {
    /// Answers [`Progress::Shards`](crate::Progress::Shards), after
    /// [`Login::stop_at_shards`](crate::Login::stop_at_shards).
    pub fn choose_shard(&mut self, now: Instant, shard: &Shard) {
        self.actor.now = now;
        // A full outbox ends the session by itself.
        let _ = self.send(ServerSelect { index: shard.index });
    }

    /// Plays the character of this name, creating it if there is none. It answers
    /// [`Progress::Characters`](crate::Progress::Characters), after
    /// [`Login::stop_at_characters`](crate::Login::stop_at_characters).
    pub fn play(&mut self, now: Instant, name: &str) -> Result<(), Fault> {
        self.actor.now = now;
        let name = self.sequence.spelling(name);
        let packet = self.sequence.entry(&name).map_err(|kind| self.fail(kind))?;
        let _ = self.send(packet);
        self.check()
    }

    /// Creates and plays a character of the caller's own design, in the packet that suits the
    /// client's version.
    pub fn create(&mut self, now: Instant, character: NewCharacter<'_>) -> Result<(), SendError> {
        self.actor.now = now;
        match self.actor.outbox.has(Capability::FOUR_STARTING_SKILLS) {
            true => self.send(CreateCharacter { character }),
            false => self.send(CreateCharacterOld { character }),
        }
    }

    /// Asks to delete the character of this name, and says whether the list has one. The list then
    /// comes again, or [`Progress::NotDeleted`](crate::Progress::NotDeleted).
    pub fn delete(&mut self, name: &str) -> bool {
        self.sequence.deletion(name).map(|packet| self.actor.send(packet)).is_some()
    }
}
