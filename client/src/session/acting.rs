//! Starting actions, and hearing how they ended.

use runewire_core::Instant;

use super::Session;
use crate::action::{Action, Failure};
use crate::fault::Stage;
use crate::login::Model;

impl Session {
    /// Begins an action, in place of any that is under way. [`poll_outcome`](Self::poll_outcome)
    /// says how it ended.
    pub fn start(&mut self, now: Instant, action: Action) {
        self.actor.now = now;
        let obstacle = if self.stage() != Stage::Playing {
            "the player is not in the world"
        } else if self.actor.model == Model::Off && action != Action::Sync {
            "actions need a model of the world"
        } else {
            self.runner.start(action, &self.actor);
            return self.act();
        };
        self.stop();
        self.runner.outcome = Some(Err(Failure::Invalid(obstacle)));
    }

    /// How the last action ended, once.
    pub fn poll_outcome(&mut self) -> Option<Result<(), Failure>> {
        self.runner.outcome.take()
    }

    /// Whether an action is under way.
    pub fn is_busy(&self) -> bool {
        self.runner.is_busy()
    }

    /// Gives up the action that is under way. What it has sent is not taken back.
    pub fn stop(&mut self) {
        self.runner.stop();
    }

    /// Whether actions run, as they do at first, or walk at half the speed.
    pub fn set_running(&mut self, is_running: bool) {
        self.runner.set_running(is_running);
    }
}
