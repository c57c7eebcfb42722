//! How long a client may keep the server waiting.

use core::time::Duration;

use super::{Config, Connection, Fatal, Phase};
use crate::Instant;
use crate::time::Millis;

/// A [`Config`]'s times, at a quarter of the size.
#[derive(Clone, Debug)]
pub(super) struct Timeouts {
    login: Millis,
    shard_list: Millis,
    lobby: Millis,
    world: Millis,
}

impl Timeouts {
    pub(super) fn of(config: &Config) -> Self {
        Self {
            login: config.login_timeout.into(),
            shard_list: config.shard_list_timeout.into(),
            lobby: config.lobby_idle_timeout.into(),
            world: config.world_idle_timeout.into(),
        }
    }
}

impl Connection {
    /// When the client will have kept the server waiting for too long, if it is the client's turn.
    pub fn deadline(&self) -> Option<Instant> {
        self.patience().map(|(timeout, _)| timeout.after(self.waiting_since))
    }

    /// Fails if the [`deadline`](Self::deadline) has come.
    #[inline]
    pub fn check_deadline(&self, now: Instant) -> Result<(), Fatal> {
        match self.patience() {
            Some((timeout, fatal)) if now >= timeout.after(self.waiting_since) => {
                Err(self.diagnose(fatal))
            }
            _ => Ok(()),
        }
    }

    /// Moves the [`deadline`](Self::deadline) back by a time, just ended, in which the server was
    /// not listening.
    pub fn excuse_silence(&mut self, now: Instant, pause: Duration) {
        self.waiting_since = now.min(self.waiting_since + pause);
    }

    #[inline]
    fn patience(&self) -> Option<(Millis, Fatal)> {
        let Timeouts { login, shard_list, lobby, world } = self.timeouts;
        Some(match self.phase {
            Phase::Opening | Phase::AwaitingVersion | Phase::Finished => {
                (login, Fatal::LoginTimeout)
            }
            Phase::Redirected => (login.min(Self::REDIRECT_TIMEOUT.into()), Fatal::LoginTimeout),
            Phase::ShardList => (shard_list, Fatal::Idle),
            Phase::CharacterList => (lobby, Fatal::Idle),
            Phase::World => (world, Fatal::Idle),
            _ => return None,
        })
    }
}
