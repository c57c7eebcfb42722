//! A thread that does one thing again and again.

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::JoinOnDrop;

/// Dropping it ends the thread, once any call that is under way has returned.
pub(crate) struct Repeating {
    _stop: mpsc::Sender<()>,
    _joined_after_stop: JoinOnDrop,
}

impl Repeating {
    /// Calls `work` after each `pause`.
    pub(crate) fn start(
        name: &str,
        pause: Duration,
        mut work: impl FnMut() + Send + 'static,
    ) -> io::Result<Self> {
        let (stop, stopped) = mpsc::channel();
        let thread = JoinOnDrop::spawn(name, move || {
            while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                work();
            }
        })?;
        Ok(Self { _stop: stop, _joined_after_stop: thread })
    }
}
