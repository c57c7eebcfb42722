//! The class `Bot`, and how Python's threads and signals share the Rust bot inside it.

mod actions;
mod knowledge;
mod login;
mod packets;
mod stop;
mod waiting;

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{ReentrantMutex, ReentrantMutexGuard};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use runewire_client::{self as client, Error, FaultKind};
use runewire_core::ClientVersion;

use crate::errors;
use stop::Stop;

/// How long a thread waits for its turn before it looks for Ctrl-C.
const TURN_WAIT: Duration = Duration::from_millis(50);

/// One player, who is in the world once this returns. Leaving a `with` block logs out.
///
/// `address` is `HOST[:PORT]` or a `ws://` URL. `character` is created if the account lacks it. It
/// and `shard` may be functions that choose from a list of names. Raises `LoginRefused` or another
/// `SessionError`.
///
/// A bot hears the server only during a call, so pause with `wait`, not with `time.sleep`.
#[pyclass(frozen, weakref, module = "runewire")]
pub(crate) struct Bot {
    /// A signal handler or an observer runs in the midst of a call. If it calls the bot in turn,
    /// it finds the cell borrowed, where a plain mutex would hang.
    inner: ReentrantMutex<RefCell<client::Bot>>,
    stop: Arc<Stop>,
    version: ClientVersion,
}

type Turn<'a> = ReentrantMutexGuard<'a, RefCell<client::Bot>>;

#[pymethods]
impl Bot {
    /// Logs out, and ends any call that is under way. What the bot knew can still be read.
    fn close(&self, py: Python<'_>) {
        self.stop.close();
        py.detach(|| {
            // If it is borrowed, the call beneath this one will log out.
            if let Ok(mut bot) = self.inner.lock().try_borrow_mut() {
                bot.log_out();
            }
        });
    }

    fn __enter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __exit__(
        &self,
        kind: &Bound<'_, PyAny>,
        _error: &Bound<'_, PyAny>,
        _traceback: &Bound<'_, PyAny>,
    ) {
        self.close(kind.py());
    }
}

impl Bot {
    /// Does `work` with the GIL released, once it is this thread's turn.
    fn call<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut client::Bot) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        py.detach(|| {
            let turn = self.wait_for_turn()?;
            let mut bot = turn.try_borrow_mut().map_err(|_| busy())?;
            let mut outcome = work(&mut bot);
            if self.stop.is_closed() {
                bot.log_out();
                outcome = Err(bot.session_mut().fail(FaultKind::LoggedOut).into());
            }
            self.stop.check().and_then(|()| outcome.map_err(errors::of_bot))
        })
    }

    /// Looks at the bot, which may be closed.
    fn look<T: Send>(
        &self,
        py: Python<'_>,
        look: impl FnOnce(&client::Bot) -> T + Send,
    ) -> PyResult<T> {
        let look = |turn: Turn<'_>| turn.try_borrow().map(|bot| look(&bot)).map_err(|_| busy());
        // Taking back the GIL from a busy thread costs far more than the look.
        match self.inner.try_lock() {
            Some(turn) => look(turn),
            None => py.detach(|| look(self.wait_for_turn()?)),
        }
    }

    fn wait_for_turn(&self) -> PyResult<Turn<'_>> {
        loop {
            match self.inner.try_lock_for(TURN_WAIT) {
                Some(turn) => return Ok(turn),
                None => stop::check_signals()?,
            }
        }
    }
}

fn busy() -> PyErr {
    PyRuntimeError::new_err(
        "a bot cannot be used from on_packet, or by a signal handler in mid-call",
    )
}
