//! When to save, and what to do when that fails.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use runewire_core::Instant;

use super::WorldStore;
use crate::worker::Worker;
use crate::world::World;
use crate::{Context, Error};

/// Changes gather this long, which leaves the disk the rest of the promised second.
const GATHER: Duration = Duration::from_millis(500);
const RETRY: Duration = Duration::from_secs(1);
const ATTEMPTS_AT_SHUTDOWN: u8 = 5;

/// How saving is going. Any thread may read it.
#[derive(Debug, Default)]
pub struct SaveStatus {
    lag_micros: AtomicU64,
    failures: AtomicU64,
}

impl SaveStatus {
    /// The age of the oldest change that is not on disk, or zero if there is none.
    pub fn lag(&self) -> Duration {
        Duration::from_micros(self.lag_micros.load(Relaxed))
    }

    /// How many saves have failed.
    pub fn failures(&self) -> u64 {
        self.failures.load(Relaxed)
    }
}

/// Told whether the save that it waited for succeeded.
type Waiter = Box<dyn FnOnce(&mut Context<'_>, bool) + Send>;

pub(crate) struct Saver {
    worker: Worker<Box<dyn WorldStore>>,
    status: Arc<SaveStatus>,
    waiters: Vec<Waiter>,
    /// When the oldest change that no batch carries was noticed.
    changed: Option<Instant>,
    /// The same for the batch being written, if there is one.
    writing: Option<Instant>,
    not_before: Instant,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Running,
    Closing { attempts_left: u8 },
    Closed,
}

impl Saver {
    pub(crate) fn new(worker: Worker<Box<dyn WorldStore>>) -> Self {
        Self {
            worker,
            status: Arc::default(),
            waiters: Vec::new(),
            changed: None,
            writing: None,
            not_before: Instant::START,
            stage: Stage::Running,
        }
    }

    pub(crate) fn status(&self) -> &Arc<SaveStatus> {
        &self.status
    }

    /// Saves without waiting for more changes, then calls `waiter`.
    pub(crate) fn save_then(
        &mut self,
        waiter: impl FnOnce(&mut Context<'_>, bool) + Send + 'static,
    ) {
        self.waiters.push(Box::new(waiter));
    }

    /// Saves and waits for the result, which only start-up can afford.
    pub(crate) fn save_now(&mut self, world: &mut World) -> Result<(), Error> {
        let unused = world.serials.with_reserve();
        let batch = world.take_changes(unused);
        let (reply, outcome) = mpsc::channel();
        self.worker.run(move |store| drop(reply.send(store.save(&batch))), |_, ()| {});
        outcome.recv().map_err(|gone| Error::Thread(io::Error::other(gone)))??;
        world.serials.saved(unused);
        Ok(())
    }

    /// Makes the next save the last. Nothing may change the world afterwards.
    pub(crate) fn close(&mut self) {
        if self.stage == Stage::Running {
            self.stage = Stage::Closing { attempts_left: ATTEMPTS_AT_SHUTDOWN };
        }
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.stage == Stage::Closed
    }

    /// Starts a save if one is due, and says when to ask again.
    pub(crate) fn poll(&mut self, now: Instant, world: &mut World) -> Option<Instant> {
        if world.has_changes() {
            self.changed.get_or_insert(now);
        }
        let lag = self.writing.or(self.changed).map_or(Duration::ZERO, |since| now - since);
        self.status.lag_micros.store(lag.as_micros() as u64, Relaxed);
        if self.writing.is_some() {
            // Only so that the lag keeps rising while a disk hangs.
            return Some(now + RETRY);
        }
        let due = match self.stage {
            Stage::Closed => return None,
            Stage::Running if self.waiters.is_empty() => self.changed? + GATHER,
            _ => now,
        };
        if now < due.max(self.not_before) {
            return Some(due.max(self.not_before));
        }
        self.start(now, world);
        Some(now + RETRY)
    }

    fn start(&mut self, now: Instant, world: &mut World) {
        let is_last = self.stage != Stage::Running;
        let unused = if is_last { world.serials.close() } else { world.serials.with_reserve() };
        let batch = world.take_changes(unused);
        let waiters = std::mem::take(&mut self.waiters);
        self.writing = Some(self.changed.take().unwrap_or(now));
        self.worker.run(
            // A saved batch is dropped on the worker, so a large one does not pause play.
            move |store| store.save(&batch).map_err(|error| (error, batch)),
            move |cx, result| {
                let (saver, world) = (&mut cx.shard.saver, &mut cx.shard.world);
                match &result {
                    Ok(()) => {
                        world.serials.saved(unused);
                        saver.succeeded(is_last);
                    }
                    Err((error, batch)) => {
                        world.keep_changes(batch);
                        saver.failed(cx.network.now(), error);
                    }
                }
                waiters.into_iter().for_each(|waiter| waiter(cx, result.is_ok()));
            },
        );
    }

    fn succeeded(&mut self, was_last: bool) {
        self.writing = None;
        if std::mem::take(&mut self.not_before) != Instant::START {
            tracing::warn!("saving works again, and nothing was lost");
        }
        if was_last {
            self.stage = Stage::Closed;
        }
    }

    fn failed(&mut self, now: Instant, error: &Error) {
        tracing::error!(%error, "cannot save the world; its changes are kept and will be retried");
        self.status.failures.fetch_add(1, Relaxed);
        self.changed = self.writing.take();
        self.not_before = now + RETRY;
        self.stage = match self.stage {
            Stage::Closing { attempts_left: 1 } => Stage::Closed,
            Stage::Closing { attempts_left } => Stage::Closing { attempts_left: attempts_left - 1 },
            stage => stage,
        };
    }
}
