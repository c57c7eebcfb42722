//! What the player has asked for, done one thing at a time.

use std::collections::VecDeque;
use std::time::Duration;

use runewire_client::{Action, Destination, Failure, Instant, Session};

const MOST_WAITING: usize = 8;
/// Longer than trying every tile around for a drop takes.
const PATIENCE: Duration = Duration::from_secs(12);

#[derive(Debug, Default)]
pub(super) struct Actions {
    waiting: VecDeque<Action>,
    /// What is under way, and since when.
    current: Option<(Action, Instant)>,
}

impl Actions {
    pub(super) fn want(&mut self, action: Action) {
        // A held key repeats faster than anyone runs, and what waits is run after its release.
        let is_step = |action: &Action| matches!(action, Action::Step(_));
        if is_step(&action)
            && self.waiting.iter().rev().take(2).filter(|it| is_step(it)).count() == 2
        {
            self.waiting.pop_back();
        }
        if self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(action);
        }
    }

    /// Starts the next action if the last has ended. Gives what to tell the player of a failure.
    pub(super) fn advance(&mut self, now: Instant, session: &mut Session) -> Option<String> {
        let mut complaint = None;
        if let Some((action, since)) = &self.current {
            let outcome = match session.poll_outcome() {
                Some(outcome) => outcome,
                // These have been sent, and the server's answer tells nothing more.
                None if matches!(
                    action,
                    Action::Speak(..) | Action::Answer(_) | Action::Target(_)
                ) =>
                {
                    Ok(())
                }
                None if now - *since > PATIENCE => Err(Failure::NoAnswer),
                None => return None,
            };
            complaint = outcome.err().and_then(|failure| describe(action, &failure));
            session.stop();
        }
        self.current = self.waiting.pop_front().map(|action| (action, now));
        if let Some((action, _)) = &self.current {
            session.start(now, action.clone());
        }
        complaint
    }
}

fn describe(action: &Action, failure: &Failure) -> Option<String> {
    match (action, failure) {
        (Action::Move(.., Destination::Nearby), Failure::Refused(_)) => {
            Some("The server refused to let you drop that here.".into())
        }
        (Action::Move(..), Failure::Refused(_)) => {
            Some("The server refused to put that in your backpack.".into())
        }
        // The map shows the one, and the journal has the server's words for the other.
        (_, Failure::NoWay | Failure::Refused(Some(_))) => None,
        (_, Failure::Unknown(_)) => Some("That is no longer there.".into()),
        _ => {
            let text = failure.to_string();
            let (first, rest) = text.split_at_checked(1)?;
            Some(format!("{}{rest}.", first.to_uppercase()))
        }
    }
}
