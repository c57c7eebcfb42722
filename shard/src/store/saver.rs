//! When to save, and what to do when that fails.

use std::io;
use std::mem::take;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::task::Waker;
use std::time::Duration;

use runewire_core::Instant;

use super::batch::{Batch, Unsaved};
use super::{Nowhere, WorldStore};
use crate::error::{Error, catch_panic};
use crate::health::Health;
use crate::worker::{Mailbox, Threading, Worker};
use crate::world::{Change, Reservation, World};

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

/// `W` is whatever waits for a save, and is handed back with its outcome.
pub(crate) struct Saver<W> {
    worker: Worker<Box<dyn WorldStore>>,
    outcomes: Mailbox<Result<(), (Error, Batch)>>,
    unsaved: Unsaved,
    status: Arc<SaveStatus>,
    health: Arc<Health>,
    waiters: Vec<W>,
    /// When the oldest change that no batch carries was noticed.
    changed: Option<Instant>,
    writing: Option<Writing<W>>,
    not_before: Instant,
    stage: Stage,
}

/// The batch that the worker has.
struct Writing<W> {
    changed: Instant,
    reservation: Reservation,
    waiters: Vec<W>,
    is_last: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Running,
    Closing { attempts_left: u8 },
    Closed,
}

impl<W> Saver<W> {
    /// It saves nowhere until it is given a store.
    pub(crate) fn start(health: Arc<Health>, threading: Threading) -> io::Result<Self> {
        Ok(Self {
            worker: Worker::start("store", Box::new(Nowhere) as Box<dyn WorldStore>, threading)?,
            health,
            outcomes: Mailbox::default(),
            unsaved: Unsaved::default(),
            status: Arc::default(),
            waiters: Vec::new(),
            changed: None,
            writing: None,
            not_before: Instant::START,
            stage: Stage::Running,
        })
    }

    pub(crate) fn save_to(&mut self, store: Box<dyn WorldStore>) {
        self.worker.run(&Mailbox::default(), move |held| *held = store);
    }

    pub(crate) fn status(&self) -> &Arc<SaveStatus> {
        &self.status
    }

    #[inline]
    pub(crate) fn note(&mut self, change: &Change) {
        self.unsaved.note(change);
    }

    /// Saves without waiting for more changes.
    pub(crate) fn save_for(&mut self, waiter: W) {
        self.waiters.push(waiter);
    }

    /// Saves and waits for the result, which only start-up can afford.
    pub(crate) fn save_now(&mut self, world: &mut World) -> Result<(), Error> {
        let reservation = world.serials.reserve();
        let batch = self.unsaved.take(world, reservation.unused);
        let (reply, outcome) = mpsc::channel();
        self.worker.run(&Mailbox::default(), move |store| drop(reply.send(store.write(&batch))));
        outcome.recv().map_err(|gone| Error::Thread(io::Error::other(gone)))??;
        world.serials.saved(reservation);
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
        if !self.unsaved.is_empty() {
            self.changed.get_or_insert(now);
        }
        let oldest = self.writing.as_ref().map(|writing| writing.changed).or(self.changed);
        // Zero says that all is saved, so a change of this very moment must not give it.
        let lag_micros = oldest.map_or(0, |since| ((now - since).as_micros() as u64).max(1));
        self.status.lag_micros.store(lag_micros, Relaxed);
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
        self.write(now, world);
        Some(now + RETRY)
    }

    /// Who waited for a save that has ended, and whether it succeeded. If one is still under way,
    /// its end wakes `waker`.
    pub(crate) fn poll_outcome(
        &mut self,
        now: Instant,
        world: &mut World,
        waker: &Waker,
    ) -> Option<(Vec<W>, bool)> {
        self.writing.as_ref()?;
        let outcome = self.outcomes.take(waker)?;
        let Writing { changed, reservation, waiters, is_last } = self.writing.take()?;
        match &outcome {
            Ok(()) => {
                world.serials.saved(reservation);
                self.succeeded(is_last);
            }
            Err((error, batch)) => {
                self.unsaved.keep(batch);
                self.changed = Some(changed);
                self.failed(now, error);
            }
        }
        Some((waiters, outcome.is_ok()))
    }

    fn write(&mut self, now: Instant, world: &mut World) {
        let is_last = self.stage != Stage::Running;
        let reservation = if is_last { world.serials.close() } else { world.serials.reserve() };
        let (changed, waiters) = (self.changed.take().unwrap_or(now), take(&mut self.waiters));
        self.writing = Some(Writing { changed, reservation, waiters, is_last });
        if let (true, Err(outage)) = (self.health.has_world(), self.health.check_database()) {
            // Copying out all that a long outage has gathered, at each retry, would pause play.
            let nothing = Batch { updates: Vec::new(), unused: reservation.unused };
            return self.outcomes.keep(Err((outage, nothing)));
        }
        let batch = self.unsaved.take(world, reservation.unused);
        // A saved batch is dropped on the worker, so a large one does not pause play.
        self.worker.run(&self.outcomes, move |store| {
            catch_panic(|| store.write(&batch)).map_err(|error| (error, batch))
        });
    }

    fn succeeded(&mut self, was_last: bool) {
        if take(&mut self.not_before) != Instant::START {
            tracing::warn!("saving works again, and nothing was lost");
        }
        self.health.set_saving(true);
        if was_last {
            self.stage = Stage::Closed;
        }
    }

    fn failed(&mut self, now: Instant, error: &Error) {
        self.status.failures.fetch_add(1, Relaxed);
        self.health.set_saving(false);
        if self.health.failure().is_some() {
            self.stage = Stage::Closed;
            return;
        }
        tracing::error!(%error, "cannot save the world; its changes are kept and will be retried");
        self.not_before = now + RETRY;
        self.stage = match self.stage {
            Stage::Closing { attempts_left: 1 } => Stage::Closed,
            Stage::Closing { attempts_left } => Stage::Closing { attempts_left: attempts_left - 1 },
            stage => stage,
        };
    }
}
