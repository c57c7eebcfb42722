//! Whether a process is fit to take logins, and whether it can go on at all.

use std::fmt;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use crate::error::Error;
use crate::worker::lock;

/// How a shard's process is doing. Any thread may read it.
#[derive(Default)]
pub struct Health {
    /// Why the database server cannot be used.
    outage: Mutex<Option<String>>,
    outages: AtomicU64,
    is_saving_broken: AtomicBool,
    has_world: AtomicBool,
    is_stopping: AtomicBool,
    players: AtomicUsize,
    ending: Mutex<Ending>,
}

#[derive(Default)]
struct Ending {
    failure: Option<String>,
    stop: Option<Box<dyn FnOnce() + Send>>,
}

impl fmt::Debug for Health {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Health").field("problem", &self.problem()).finish_non_exhaustive()
    }
}

impl Health {
    /// Why logins should be sent elsewhere for now, if they should.
    pub fn problem(&self) -> Option<String> {
        let when = |flag: &AtomicBool, text: &str| flag.load(Relaxed).then(|| text.into());
        self.failure()
            .or_else(|| self.is_database_down().then(|| "the database is unavailable".into()))
            .or_else(|| when(&self.is_saving_broken, "the world cannot be saved"))
            .or_else(|| when(&self.is_stopping, "the server is stopping"))
    }

    /// Whether the database server failed its last check. With a data folder there is none.
    pub fn is_database_down(&self) -> bool {
        lock(&self.outage).is_some()
    }

    /// How often it has gone down.
    pub fn database_outages(&self) -> u64 {
        self.outages.load(Relaxed)
    }

    /// False for a process that only answers logins, and for a standby until it takes over.
    pub fn has_world(&self) -> bool {
        self.has_world.load(Relaxed)
    }

    /// Why the process can never save again, as when another has taken its world.
    pub fn failure(&self) -> Option<String> {
        lock(&self.ending).failure.clone()
    }

    /// Calls `stop`, on any thread, as soon as there is a [`failure`](Self::failure). It should
    /// stop the runtime, or players would go on in a world that nothing keeps.
    pub fn on_failure(&self, stop: impl FnOnce() + Send + 'static) {
        let mut ending = lock(&self.ending);
        if ending.failure.is_none() {
            ending.stop = Some(Box::new(stop));
        } else {
            drop(ending);
            stop();
        }
    }

    /// Fails while it is known that a call to the database would.
    pub(crate) fn check_database(&self) -> Result<(), Error> {
        lock(&self.outage).as_deref().map_or(Ok(()), |why| Err(Error::storage(why)))
    }

    pub(crate) fn set_saving(&self, works: bool) {
        self.is_saving_broken.store(!works, Relaxed);
    }

    pub(crate) fn set_has_world(&self) {
        self.has_world.store(true, Relaxed);
    }

    pub(crate) fn set_stopping(&self) {
        self.is_stopping.store(true, Relaxed);
    }

    #[inline]
    pub(crate) fn set_players(&self, count: usize) {
        self.players.store(count, Relaxed);
    }
}

/// What only a process with a database server has to tell.
#[cfg(feature = "postgres")]
impl Health {
    /// Notes how a check of the database went, and logs any change.
    pub(crate) fn note_database(&self, outcome: Result<(), Error>) {
        let why = outcome.err().map(|error| error.to_string());
        let before = std::mem::replace(&mut *lock(&self.outage), why.clone());
        if before.is_none() && why.is_some() {
            self.outages.fetch_add(1, Relaxed);
        }
        match why {
            _ if why == before => {}
            Some(error) => {
                tracing::error!(%error, "the database is unavailable; logins are refused")
            }
            None => tracing::warn!("the database is back"),
        }
    }

    /// The number of players, while the world is open to more.
    pub(crate) fn players(&self) -> Option<usize> {
        (self.has_world() && !self.is_stopping.load(Relaxed)).then(|| self.players.load(Relaxed))
    }

    pub(crate) fn fail(&self, error: &Error) {
        let stop = {
            let mut ending = lock(&self.ending);
            ending.failure.get_or_insert_with(|| error.to_string());
            ending.stop.take()
        };
        stop.into_iter().for_each(|stop| stop());
    }
}
