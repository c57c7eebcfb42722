//! Whose turn it is to step.

use std::time::Duration;

use runewire_core::Instant;

/// A running step, which is the fastest that a player on foot may go.
const PERIOD: Duration = Duration::from_millis(200);

/// Gives each bot a turn every [`PERIOD`], evenly spaced among the others'.
#[derive(Debug)]
pub(super) struct Schedule {
    order: Vec<u16>,
    next: usize,
    round_started: Instant,
    round: usize,
}

#[derive(Debug, PartialEq)]
pub(super) struct Turn {
    pub(super) bot: usize,
    pub(super) round: usize,
    pub(super) lateness: Duration,
}

impl Schedule {
    pub(super) fn new(bots: u16) -> Self {
        // Bots that log in together stand together. In that order they would also step together,
        // and a server could send their steps in fewer writes than real players allow.
        let mut order = Vec::from_iter(0..bots);
        fastrand::Rng::with_seed(0).shuffle(&mut order);
        Self { order, next: 0, round_started: Instant::START, round: 0 }
    }

    pub(super) fn count_from_zero(&mut self) {
        self.round = 0;
    }

    pub(super) fn next_due(&self) -> Instant {
        self.round_started + PERIOD * self.next as u32 / self.order.len() as u32
    }

    pub(super) fn take_due(&mut self, now: Instant) -> Option<Turn> {
        let lateness = Some(self.next_due()).filter(|due| *due <= now).map(|due| now - due)?;
        if lateness > PERIOD {
            // Catching up would send steps faster than a server allows.
            self.round_started += lateness;
        }
        let turn = Turn { bot: self.order[self.next].into(), round: self.round, lateness };
        self.next = (self.next + 1) % self.order.len();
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

    use runewire_core::wire::Point;

    use super::super::layout::{Layout, Scenario, VIEW_RANGE};
    use super::*;

    #[test]
    fn turns_are_spread_over_the_period_and_a_long_pause_is_not_made_up() {
        let start = Instant::START;
        let mut schedule = Schedule { order: vec![0, 1, 2, 3], ..Schedule::new(4) };
        let mut due_by = |millis| -> Vec<_> {
            let turns = iter::from_fn(|| schedule.take_due(start + Duration::from_millis(millis)));
            turns.map(|turn| (turn.bot, turn.lateness.as_millis())).collect()
        };
        assert_eq!(due_by(60), [(0, 60), (1, 10)]);
        assert_eq!(due_by(200), [(2, 100), (3, 50), (0, 0)]);
        assert_eq!(due_by(5250), [(1, 5000)]);
        assert_eq!(due_by(5300), [(2, 0)]);
    }

    #[test]
    fn spread_neighbours_step_out_of_phase() {
        const BOTS: u16 = 2000;
        let mut layout = Layout::new(Scenario::Spread, false);
        let places = Vec::from_iter((0..BOTS).map(|_| layout.claim(Point::new(1500, 1620, 0))));
        let mut schedule = Schedule::new(BOTS);
        let turns = Vec::from_iter((0..BOTS).map(|_| {
            let due = schedule.next_due();
            (places[schedule.take_due(due).unwrap().bot], due)
        }));
        // How long after a bot each of its neighbours steps, by eighths of the period.
        let mut eighths = [0; 8];
        for (here, due) in &turns {
            let sees = |there: &Point| (1..=VIEW_RANGE).contains(&there.distance(*here));
            for (_, other) in turns.iter().filter(|(there, _)| sees(there)) {
                let gap = (*other + PERIOD - *due).as_micros();
                eighths[(gap * 8 / PERIOD.as_micros() % 8) as usize] += 1;
            }
        }
        let mean = eighths.iter().sum::<i32>() / 8;
        assert!(eighths.iter().all(|count| (count - mean).abs() < mean / 5), "{eighths:?}");
    }
}
