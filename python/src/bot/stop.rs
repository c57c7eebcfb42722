//! Reasons to end a call early: Ctrl-C, an exception in an observer, or `close`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use pyo3::prelude::*;

/// Looking for signals takes the GIL, so it is not done for every read.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct Stop {
    raised: Mutex<Option<PyErr>>,
    is_closed: AtomicBool,
}

impl Stop {
    /// What the Rust bot asks while it waits.
    pub(super) fn hook(self: Arc<Self>) -> impl FnMut() -> bool + Send {
        let mut checked = Instant::now();
        move || {
            if checked.elapsed() >= SIGNAL_INTERVAL {
                self.run(check_signals);
                checked = Instant::now();
            }
            self.is_closed() || self.raised.lock().is_some()
        }
    }

    /// Runs Python code in the midst of a call, which ends with whatever that raises.
    pub(super) fn run(&self, code: impl FnOnce() -> PyResult<()>) {
        if self.raised.lock().is_none() {
            let raised = code().err();
            *self.raised.lock() = raised;
        }
    }

    pub(super) fn close(&self) {
        self.is_closed.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }

    /// What was raised in the midst of the last call, once.
    pub(super) fn check(&self) -> PyResult<()> {
        self.raised.lock().take().map_or(Ok(()), Err)
    }
}

/// Runs Python's signal handlers. A daemon thread may get here while the interpreter exits.
pub(super) fn check_signals() -> PyResult<()> {
    Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))
}
