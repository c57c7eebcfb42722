//! The thread that keeps the service's time.

use std::mem;
use std::sync::PoisonError;
use std::time::Duration;

use runewire_core::service::{SHUTDOWN_GRACE, Service};

use crate::pending::PendingIo;
use crate::sending::{self, WRITE_BUFFER};
use crate::state::Shared;

/// Serves timers, wake-ups and the shutdown, until the service has finished.
pub(crate) fn supervise<S: Service>(shared: &Shared<S>) {
    let _teardown = Teardown(shared);
    let (mut pending, mut buffer) = (PendingIo::default(), [0; WRITE_BUFFER]);
    let (mut stopping, mut grace_deadline) = (false, None);
    while let Some(mut state) = shared.lock() {
        let now = shared.now();
        while let Some(id) = state.ended.pop() {
            if let Some(why) = state.connections.get(id).and_then(|it| it.ended) {
                state.close(now, id, why);
            }
        }
        if shared.wakeup.is_stopped() && !mem::replace(&mut stopping, true) {
            grace_deadline = Some(now + SHUTDOWN_GRACE);
            state.service.handle_shutdown(now);
        }
        if grace_deadline.take_if(|deadline| *deadline <= now).is_some() {
            state.close_all(now);
        }
        let deadline = state.poll(now, &shared.waker, &mut pending);
        let next_poll = deadline.into_iter().chain(grace_deadline).min();
        state.next_poll = next_poll;
        drop(state);
        sending::flush(shared, &mut pending, &mut buffer);
        shared.wakeup.wait(next_poll.map_or(Duration::MAX, |next_poll| next_poll - shared.now()));
    }
}

/// Ends every other thread however the supervisor leaves, so that a panic cannot hang the server.
struct Teardown<'a, S>(&'a Shared<S>);

impl<S> Drop for Teardown<'_, S> {
    fn drop(&mut self) {
        self.0.wakeup.stop();
        drop(self.0.state.lock().unwrap_or_else(PoisonError::into_inner).connections.take_all());
    }
}
