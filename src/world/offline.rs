//! A world that is opened as `serve` opens it, but that nobody can connect to.

use std::io;
use std::sync::Arc;
use std::task::{Wake, Waker};
use std::thread::{self, Thread};

use anyhow::{bail, ensure};
use runewire_core::Instant;
use runewire_core::service::{Output, Service};
use runewire_hub::Hub;
use runewire_shard::terrain::ClientFiles;
use runewire_shard::{AccountBook, Builder, Context, Error, Rules, Shard};
use tracing::Level;

use crate::settings::Settings;
use crate::storage::Storage;

/// Nothing is written until [`save`](Self::save), so dropping it leaves the world as it was.
pub(super) struct OfflineWorld(Hub<Shard>);

impl OfflineWorld {
    pub(super) fn open(settings: &Settings, rules: Rules) -> anyhow::Result<Self> {
        Self::open_at(&Storage::of(settings)?, settings, rules)
    }

    fn open_at(storage: &Storage, settings: &Settings, rules: Rules) -> anyhow::Result<Self> {
        // A game may have set a subscriber of its own, which then stays.
        let log = tracing_subscriber::fmt().with_max_level(Level::WARN).with_writer(io::stderr);
        let _ = log.without_time().with_target(false).with_ansi(false).try_init();

        let mut builder = Shard::builder(settings.for_shard()).rules(rules).defer_first_save();
        if let Some(folder) = &settings.server.client_files {
            builder = builder.terrain(ClientFiles::open(folder)?);
        }
        match open_in(storage, builder) {
            Err(Error::InUse(_) | Error::Claimed(_)) => {
                bail!("the world in {storage} is being served; stop that server first")
            }
            opened => Ok(Self(opened?)),
        }
    }

    pub(super) fn open_existing(settings: &Settings, rules: Rules) -> anyhow::Result<Self> {
        let storage = &Storage::of(settings)?;
        // First, so that a mistyped folder is not created.
        if settings.server.database.is_none() {
            AccountBook::open_existing(&settings.server.data)?;
        }
        let world = Self::open_at(storage, settings, rules)?;
        ensure!(!world.0.game().world().is_new(), "no world of that shard is saved in {storage}");
        Ok(world)
    }

    pub(super) fn act<R>(&mut self, action: impl FnOnce(&mut Context<'_>) -> R) -> R {
        let (shard, network) = self.0.parts();
        shard.act(network, action)
    }

    /// Shuts the shard down, which saves every change in one transaction.
    pub(super) fn save(self) -> anyhow::Result<()> {
        let (Self(mut hub), started) = (self, std::time::Instant::now());
        let now = || Instant::START + started.elapsed();
        let waker = Waker::from(Arc::new(Unpark(thread::current())));
        hub.handle_shutdown(now());
        loop {
            match hub.poll(now(), &waker) {
                Output::Finished => break,
                Output::Wait(Some(until)) => thread::park_timeout(until - now()),
                Output::Wait(None) => thread::park(),
                Output::Ready(_) | Output::Abort(_) => {}
            }
        }
        if let Some(failure) = hub.game().health().failure() {
            bail!(failure);
        }
        let is_saved = hub.game().save_status().lag().is_zero();
        ensure!(is_saved, "the world could not be saved, so nothing was changed");
        Ok(())
    }
}

fn open_in(storage: &Storage, builder: Builder) -> Result<Hub<Shard>, Error> {
    match storage {
        Storage::Folder(data) => builder.open(data),
        // The shard is never listed, so nobody is sent to its address.
        #[cfg(feature = "postgres")]
        Storage::Postgres(database) => {
            builder.join(database, runewire_shard::Role::Shard, ([127, 0, 0, 1], 0).into())
        }
    }
}

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}
