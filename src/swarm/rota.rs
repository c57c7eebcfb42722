//! Whose turn it is to step.

use std::time::{Duration, Instant};

/// A running step, which is the fastest that a player on foot may go.
const PERIOD: Duration = Duration::from_millis(200);

/// Gives each bot a turn every [`PERIOD`], evenly spaced among the others'.
#[derive(Debug)]
pub(super) struct Rota {
    bots: u32,
    next: u32,
    round_started: Instant,
    round: usize,
}

#[derive(Debug, PartialEq)]
pub(super) struct Turn {
    pub(super) bot: usize,
    pub(super) round: usize,
    pub(super) lateness: Duration,
}

impl Rota {
    pub(super) fn new(bots: u16, now: Instant) -> Self {
        Self { bots: bots.into(), next: 0, round_started: now, round: 0 }
    }

    pub(super) fn count_from_zero(&mut self) {
        self.round = 0;
    }

    pub(super) fn next_due(&self) -> Instant {
        self.round_started + PERIOD * self.next / self.bots
    }

    pub(super) fn take_due(&mut self, now: Instant) -> Option<Turn> {
        let lateness = now.checked_duration_since(self.next_due())?;
        if lateness > PERIOD {
            // Catching up would send steps faster than a server allows.
            self.round_started += lateness;
        }
        let turn = Turn { bot: self.next as usize, round: self.round, lateness };
        self.next = (self.next + 1) % self.bots;
        if self.next == 0 {
            self.round_started += PERIOD;
            self.round += 1;
        }
        Some(turn)
    }
}

#[cfg(test)]
mod tests {
    use std::iter;

    use super::*;

    #[test]
    fn turns_are_spread_over_the_period_and_a_long_pause_is_not_made_up() {
        let start = Instant::now();
        let mut rota = Rota::new(4, start);
        let mut due_by = |millis| -> Vec<_> {
            let turns = iter::from_fn(|| rota.take_due(start + Duration::from_millis(millis)));
            turns.map(|turn| (turn.bot, turn.lateness.as_millis())).collect()
        };
        assert_eq!(due_by(60), [(0, 60), (1, 10)]);
        assert_eq!(due_by(200), [(2, 100), (3, 50), (0, 0)]);
        assert_eq!(due_by(5250), [(1, 5000)]);
        assert_eq!(due_by(5300), [(2, 0)]);
    }
}
