use std::task::Context;
use std::time::Instant;

use async_io::Timer;
use futures_lite::FutureExt;

/// Wakes the task no later than a deadline that keeps moving.
///
/// Setting a timer interrupts the reactor, so one that is due too early is left to fire.
#[derive(Debug, Default)]
pub(crate) struct DeadlineTimer(Option<(Instant, Timer)>);

impl DeadlineTimer {
    pub(crate) fn wake_by(&mut self, deadline: Instant, cx: &mut Context<'_>) {
        let now = Instant::now();
        if deadline <= now {
            cx.waker().wake_by_ref();
        } else if !self.0.as_ref().is_some_and(|(set, _)| now < *set && *set <= deadline) {
            let (_, timer) = self.0.insert((deadline, Timer::at(deadline)));
            if timer.poll(cx).is_ready() {
                cx.waker().wake_by_ref();
            }
        }
    }
}
