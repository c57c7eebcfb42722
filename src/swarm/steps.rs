//! A bot's latest steps, to match acknowledgements and broadcasts against.

use std::collections::VecDeque;

use runewire_core::Instant;

use super::route::Placement;

/// Steps remembered, which at five a second bounds the broadcast latency that can be told.
const LENGTH: usize = 64;

/// Counts a bot's steps from its first.
pub(super) type StepNumber = usize;

#[derive(Clone, Copy, Debug)]
struct Step {
    sent: Instant,
    sequence: u8,
    /// Where it leads, or `None` once it has been refused.
    outcome: Option<Placement>,
}

#[derive(Debug, Default)]
pub(super) struct StepLog {
    steps: VecDeque<Step>,
    forgotten: StepNumber,
    unanswered: usize,
}

impl StepLog {
    pub(super) fn sent(&mut self, now: Instant, sequence: u8, outcome: Placement) {
        if self.steps.len() == LENGTH {
            self.steps.pop_front();
            self.forgotten += 1;
        }
        self.steps.push_back(Step { sent: now, sequence, outcome: Some(outcome) });
        self.unanswered = (self.unanswered + 1).min(LENGTH);
    }

    /// When the step with this number was sent, if it is the one that is owed an answer.
    pub(super) fn acknowledged(&mut self, sequence: u8) -> Option<Instant> {
        let oldest = self.steps.get(self.steps.len() - self.unanswered);
        let step = oldest.filter(|step| step.sequence == sequence)?;
        self.unanswered -= 1;
        Some(step.sent)
    }

    /// The server has put the bot somewhere, so the steps in flight lead nowhere.
    pub(super) fn reset(&mut self) {
        let in_flight = std::mem::take(&mut self.unanswered);
        self.steps.iter_mut().rev().take(in_flight).for_each(|step| step.outcome = None);
    }

    /// The step that a watcher has just been shown, and when it was sent.
    ///
    /// A bot repeats itself, but updates keep their order, so it is the first match after the step
    /// that the watcher saw last. With none seen, it is the latest.
    pub(super) fn find(
        &self,
        seen: Placement,
        last: Option<StepNumber>,
    ) -> Option<(StepNumber, Instant)> {
        let leads_there = |index: &usize| self.steps[*index].outcome.is_some_and(|it| it.is(seen));
        let index = match last {
            Some(last) => {
                ((last + 1).saturating_sub(self.forgotten)..self.steps.len()).find(leads_there)
            }
            None => (0..self.steps.len()).rfind(leads_there),
        }?;
        Some((self.forgotten + index, self.steps[index].sent))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use runewire_core::wire::Direction;

    use super::*;

    fn facing(step: u8) -> Placement {
        Placement { facing: Direction(step % 8), ..Placement::default() }
    }

    #[test]
    fn a_watcher_that_lags_by_whole_turns_is_matched_with_the_old_steps() {
        let (mut log, start) = (StepLog::default(), Instant::START);
        let sent = |step: u8| start + Duration::from_millis(200) * step.into();
        for step in 0..100 {
            log.sent(sent(step), step, facing(step));
            assert_eq!(log.acknowledged(step), Some(sent(step)));
        }
        assert_eq!(log.find(facing(51), Some(50)), Some((51, sent(51))));
        assert_eq!(log.find(facing(51), None), Some((99, sent(99))));
        assert_eq!(log.find(facing(99), Some(99)), None);
    }

    #[test]
    fn a_refused_step_is_never_matched() {
        let mut log = StepLog::default();
        log.sent(Instant::START, 0, facing(1));
        log.reset();
        assert_eq!((log.acknowledged(0), log.find(facing(1), None)), (None, None));
    }
}
