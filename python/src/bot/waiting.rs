//! Waiting for time, conditions and events. Other threads get their turns meanwhile.

use std::time::{Duration, Instant};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use runewire_client::Error;

use super::Bot;
use crate::arguments::Seconds;
use crate::errors;
use crate::snapshot::Snapshot;

const USUAL_WAIT: Seconds = Seconds(Duration::from_secs(10));

#[pymethods]
impl Bot {
    /// Lets time pass, while what the bot knows stays up to date.
    fn wait(&self, py: Python<'_>, seconds: Seconds) -> PyResult<()> {
        self.poll(py, seconds, || Ok(None::<()>)).map(drop)
    }

    /// Waits until `condition()` gives something true, and returns that. Raises `TimedOut`.
    #[pyo3(signature = (condition, timeout=USUAL_WAIT))]
    fn wait_until<'py>(
        &self,
        condition: &Bound<'py, PyAny>,
        timeout: Seconds,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.poll_in_time(condition.py(), timeout, || {
            let value = condition.call0()?;
            Ok(value.is_truthy()?.then_some(value))
        })
    }

    /// Waits for an event of this kind, or one that this function accepts. Raises `TimedOut`.
    ///
    /// Events count from the start of the last action, and those before the one found are discarded.
    #[pyo3(signature = (wanted, timeout=USUAL_WAIT))]
    fn wait_for<'py>(
        &self,
        wanted: &Bound<'py, PyAny>,
        timeout: Seconds,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = wanted.py();
        let kinds = py.import("runewire.world")?.getattr("EVENT_KINDS")?;
        if !wanted.is_callable() && !kinds.contains(wanted)? {
            let why = format!("expected a function or one of {kinds}, not {wanted:?}");
            return Err(PyValueError::new_err(why));
        }
        let mut first = self.call(py, |bot| match bot.wait_for(Duration::ZERO, Some) {
            Err(Error::TimedOut) => Ok(None),
            outcome => outcome.map(Some),
        })?;
        self.poll_in_time(py, timeout, || {
            while let Some(event) =
                first.take().map_or_else(|| self.take_event(py), |it| Ok(Some(it)))?
            {
                let event = event.snapshot(py)?;
                let is_wanted = match wanted.is_callable() {
                    true => wanted.call1((&event,))?.is_truthy()?,
                    false => wanted.eq(event.getattr("kind")?)?,
                };
                if is_wanted {
                    return Ok(Some(event));
                }
            }
            Ok(None)
        })
    }

    /// The oldest event that has not been taken, or `None` if none comes in time.
    #[pyo3(signature = (timeout=Seconds::ENDLESS))]
    fn next_event<'py>(&self, py: Python<'py>, timeout: Seconds) -> PyResult<Bound<'py, PyAny>> {
        self.poll(py, timeout, || self.take_event(py))?.snapshot(py)
    }
}

impl Bot {
    fn take_event(&self, py: Python<'_>) -> PyResult<Option<runewire_client::Event>> {
        self.call(py, |bot| Ok(bot.session_mut().poll_event()))
    }

    /// Calls `find` between reads, while the bot is free for it to use.
    fn poll<T>(
        &self,
        py: Python<'_>,
        Seconds(timeout): Seconds,
        mut find: impl FnMut() -> PyResult<Option<T>>,
    ) -> PyResult<Option<T>> {
        let (start, mut is_late) = (Instant::now(), false);
        loop {
            let found = find()?;
            if found.is_some() || is_late {
                return Ok(found);
            }
            let (left, mut has_read) = (timeout.saturating_sub(start.elapsed()), false);
            self.call(py, |bot| bot.wait_until(left, |_| std::mem::replace(&mut has_read, true)))?;
            py.check_signals()?;
            is_late = start.elapsed() >= timeout;
        }
    }

    fn poll_in_time<T>(
        &self,
        py: Python<'_>,
        timeout: Seconds,
        find: impl FnMut() -> PyResult<Option<T>>,
    ) -> PyResult<T> {
        self.poll(py, timeout, find)?.ok_or_else(|| errors::of_bot(Error::TimedOut))
    }
}
