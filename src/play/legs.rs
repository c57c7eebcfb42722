//! Turning key presses into steps, no faster than a server allows.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use runewire_core::wire::Direction;

use crate::dialling::Outbox;

const RUNNING_STEP: Duration = Duration::from_millis(200);
/// A held key repeats faster than anyone runs, and what is remembered is run after its release.
const MOST_REMEMBERED: usize = 2;

#[derive(Debug, Default)]
pub(super) struct Legs {
    wanted: VecDeque<Direction>,
    /// The way of the last request.
    facing: Direction,
    busy_until: Option<Instant>,
}

impl Legs {
    pub(super) fn want(&mut self, direction: Direction) {
        self.wanted.truncate(MOST_REMEMBERED - 1);
        self.wanted.push_back(direction);
    }

    /// Takes the next step if it is due, turning first if need be, so that one press is one tile.
    pub(super) fn act(&mut self, now: Instant, out: &mut Outbox) {
        if out.connection.unanswered_steps() == 0 {
            self.facing = out.connection.facing();
        }
        while self.busy_until.is_none_or(|until| until <= now)
            && let Some(&direction) = self.wanted.front()
            && let Some(request) = out.connection.step(direction.running())
        {
            out.send(request);
            if std::mem::replace(&mut self.facing, direction) == direction {
                self.wanted.pop_front();
                self.busy_until = Some(now + RUNNING_STEP);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use runewire_core::ClientVersion;
    use runewire_core::connection::ClientConnection;

    use super::*;

    #[test]
    fn a_held_key_turns_once_then_steps_every_200_ms() {
        let mut out = Outbox::new(ClientConnection::login(ClientVersion::MODERN, 1), false);
        let (mut legs, start) = (Legs::default(), Instant::now());
        let requests = [0, 100, 199, 200, 399, 400].map(|millis| {
            legs.want(Direction::EAST);
            legs.act(start + Duration::from_millis(millis), &mut out);
            out.connection.unanswered_steps()
        });
        assert_eq!(requests, [2, 2, 2, 3, 3, 4]);
    }
}
