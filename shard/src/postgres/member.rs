//! One process's part in a cluster, and the thread that keeps it in touch with the database.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::Postgres;
use super::accounts::SharedAccounts;
use super::claim::{Claim, Entry, Watch};
use super::connection::{Link, Server};
use super::directory::{self, SharedDirectory};
use super::world::SharedWorld;
use crate::accounts::{AccountBook, Cost};
use crate::address::Addresses;
use crate::config::Config;
use crate::directory::Directory;
use crate::error::Error;
use crate::health::Health;
use crate::store::WorldStore;
use crate::worker::Repeating;

/// Expired keys are cleared away once in so many heartbeats.
const BEATS_PER_TIDYING: u32 = 8;

pub(crate) struct Member {
    server: Arc<Server>,
    /// What all logins share.
    logins: Arc<Link>,
    /// `None` for a process that only answers logins.
    claim: Option<Arc<Claim>>,
    directory: Arc<SharedDirectory>,
    pub(crate) health: Arc<Health>,
}

impl Member {
    /// `listening` is where its shard will take players, if it is to have one.
    pub(crate) fn new(
        Postgres(server): &Postgres,
        config: &Config,
        listening: Option<SocketAddr>,
    ) -> Result<Self, Error> {
        let (health, addresses) = (Arc::<Health>::default(), Addresses::resolve(&config.shard)?);
        let claim = listening.map(|bound| {
            let entry = Entry {
                addresses,
                bound,
                capacity: config.connections.total,
                health: health.clone(),
            };
            Claim::new(server, &config.shard.name, Some(entry)).map(Arc::new)
        });
        let (claim, logins) =
            (claim.transpose()?, Arc::new(server.link()?.heeding(health.clone())));
        let directory = Arc::new(SharedDirectory {
            link: logins.clone(),
            claim: claim.clone(),
            limits: config.accounts.clone(),
            monitor: OnceLock::new(),
        });
        Ok(Self { server: server.clone(), logins, claim, directory, health })
    }

    pub(crate) fn accounts(&self) -> AccountBook {
        let world = self.claim.as_ref().map(|claim| claim.world);
        AccountBook::new(SharedAccounts::new(self.logins.clone(), world), Cost::Full)
    }

    pub(crate) fn directory(&self) -> Arc<dyn Directory> {
        self.directory.clone()
    }

    /// Takes the world, or fails if a live process holds it.
    pub(crate) fn take_world(&self) -> Result<(), Error> {
        self.claim.as_deref().map_or(Ok(()), Claim::take)
    }

    /// Takes the world only if nobody holds it.
    pub(crate) fn take_free_world(&self) -> Result<bool, Error> {
        self.claim
            .as_ref()
            .map_or(Ok(false), |claim| claim.look(&mut Watch::default(), Duration::MAX))
    }

    /// The world's store, which may be used once the world has been taken.
    pub(crate) fn store(&self) -> Result<Option<Box<dyn WorldStore>>, Error> {
        let Some(claim) = self.claim.clone() else { return Ok(None) };
        Ok(Some(Box::new(SharedWorld::new(&self.server, claim, self.health.clone())?)))
    }

    /// Starts the heartbeats, which go on for as long as the directory is in use. A world that is
    /// not held yet is watched, and `taken` is called when it has been taken over.
    pub(crate) fn start(&self, taken: impl FnOnce() + Send + 'static) -> Result<(), Error> {
        let mut monitor = Monitor {
            link: self.server.link()?,
            claim: self.claim.clone(),
            watch: Watch::default(),
            beats: 0,
        };
        let (health, mut taken) = (self.health.clone(), Some(taken));
        let check = move || match monitor.check() {
            Err(lost @ Error::ClaimLost(_)) => health.fail(&lost),
            outcome => {
                // First, as a world cannot be loaded while the database counts as down.
                health.note_database(outcome);
                taken.take_if(|_| monitor.is_holding()).into_iter().for_each(|taken| taken());
            }
        };
        let thread =
            Repeating::start("heartbeat", self.server.beat(), check).map_err(Error::Thread)?;
        self.directory.monitor.get_or_init(|| thread);
        Ok(())
    }
}

struct Monitor {
    /// It connects only in a process that has no claim, whose link would serve.
    link: Link,
    claim: Option<Arc<Claim>>,
    watch: Watch,
    beats: u32,
}

impl Monitor {
    fn is_holding(&self) -> bool {
        self.claim.as_deref().is_some_and(Claim::is_held)
    }

    fn check(&mut self) -> Result<(), Error> {
        let Some(claim) = &self.claim else { return directory::tidy(&self.link) };
        if claim.is_held() {
            claim.renew()?;
        } else {
            claim.look(&mut self.watch, Duration::MAX)?;
        }
        self.beats = (self.beats + 1) % BEATS_PER_TIDYING;
        if self.beats == 0 { directory::tidy(&claim.link) } else { Ok(()) }
    }
}
