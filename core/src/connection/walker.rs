//! A client's side of walking.

use heapless::Deque;

use super::movement::next_sequence;
use crate::packet::movement::MoveRequest;
use crate::wire::{Direction, Point};

/// As many as the real client leaves unanswered.
const MOST_UNANSWERED: usize = 5;

#[derive(Clone, Debug, Default)]
pub(super) struct Walker {
    pub(super) at: Point,
    pub(super) facing: Direction,
    /// An ack has come that fits no step, so the position cannot be trusted.
    pub(super) is_lost: bool,
    next: u8,
    unanswered: Deque<MoveRequest, MOST_UNANSWERED>,
}

impl Walker {
    pub(super) fn request(&self, direction: Direction) -> Option<MoveRequest> {
        (!self.unanswered.is_full()).then_some(MoveRequest {
            direction,
            sequence: self.next,
            fastwalk_key: 0,
        })
    }

    pub(super) fn unanswered(&self) -> usize {
        self.unanswered.len()
    }

    pub(super) fn sent(&mut self, request: MoveRequest) {
        self.next = next_sequence(request.sequence);
        // A caller that writes its own requests may outrun the limit; those are not followed.
        let _ = self.unanswered.push_back(request);
    }

    pub(super) fn acknowledged(&mut self, sequence: u8) {
        let Some(&request) = self.unanswered.front().filter(|oldest| oldest.sequence == sequence)
        else {
            self.is_lost = true;
            return;
        };
        self.unanswered.pop_front();
        if request.direction.facing() == self.facing {
            self.at = self.at.step(self.facing).unwrap_or(self.at);
        }
        self.facing = request.direction.facing();
    }

    pub(super) fn placed(&mut self, at: Point, facing: Direction) {
        *self = Self { at, facing: facing.facing(), ..Self::default() };
    }
}
