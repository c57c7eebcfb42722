//! Step numbers and the speed budget.

use core::time::Duration;

use super::{Refusal, Verdict, accept};
use crate::packet::movement::MoveRequest;
use crate::wire::Direction;
use crate::{Instant, intent};

/// How early a step may come, since a network bunches packets up.
const LEEWAY: Duration = Duration::from_millis(300);
const WALKING_STEP: Duration = Duration::from_millis(400);

/// The number after `sequence`. Only a reset brings back 0.
pub(super) fn next_sequence(sequence: u8) -> u8 {
    sequence.checked_add(1).unwrap_or(1)
}

#[derive(Clone, Debug, Default)]
pub(super) struct Movement {
    expected: u8,
    facing: Direction,
    /// When the steps taken so far would end, at legal speed.
    busy_until: Instant,
    pub(super) is_mounted: bool,
}

impl Movement {
    /// When a step that way will be due, if it is early. A turn never is.
    #[inline]
    pub(super) fn early_until(&self, now: Instant, direction: Direction) -> Option<Instant> {
        let due = self.busy_until - LEEWAY;
        (now < due && direction.facing() == self.facing).then_some(due)
    }

    #[inline]
    pub(super) fn receive<'b>(&mut self, now: Instant, request: MoveRequest) -> Verdict<'b> {
        let MoveRequest { direction, sequence, .. } = request;
        // 0 is always good: a client restarts at each rejection, even one for a step long past.
        if sequence != self.expected && sequence != 0 {
            return Err(Refusal::StaleStep { sequence });
        }
        self.expected = next_sequence(sequence);
        let is_turn = direction.facing() != self.facing;
        self.facing = direction.facing();
        if !is_turn {
            let halvings = u32::from(direction.is_running()) + u32::from(self.is_mounted);
            self.busy_until = self.busy_until.max(now) + WALKING_STEP / (1 << halvings);
        }
        accept(intent::Step { direction, sequence, is_turn })
    }

    /// The server has told the client where it is, which restarts its numbering.
    pub(super) fn reset(&mut self, facing: Direction) {
        (self.expected, self.facing) = (0, facing.facing());
    }
}
