//! A shard in this process, on either engine.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use runewire::testing::internals::{Host, Wire};
use runewire_hub::Hub;
use runewire_shard::{
    AccountBook, Config, Context, Error, Handle, Health, Postgres, Role, Rules, SaveStatus, Shard,
};
use tempfile::TempDir;

use crate::postgres::TestDatabase;
use crate::socket::OverTcp;

pub(crate) enum Engine {
    Sqlite(TempDir),
    Postgres(TestDatabase),
}

/// With timeouts that a loaded machine does not meet.
pub(crate) fn patient(name: &str) -> Config {
    let mut config = Config::default();
    config.shard.name = name.into();
    config.cluster.timeout_seconds = NonZeroU32::new(30).unwrap();
    config.cluster.takeover_seconds = NonZeroU32::new(24).unwrap();
    config
}

impl Engine {
    pub(crate) fn sqlite() -> Self {
        Self::Sqlite(TempDir::new().unwrap())
    }

    pub(crate) fn postgres() -> Option<Self> {
        TestDatabase::new().map(Self::Postgres)
    }

    pub(crate) fn accounts(&self) -> AccountBook {
        match self {
            Self::Sqlite(folder) => AccountBook::open(folder),
            Self::Postgres(database) => open(&database.url).accounts(),
        }
        .unwrap()
    }

    pub(crate) fn start(&self) -> Running {
        self.try_start(Rules::standard()).unwrap()
    }

    pub(crate) fn try_start(&self, rules: Rules) -> Result<Running, Error> {
        self.try_start_with(patient("Runewire"), rules)
    }

    pub(crate) fn try_start_with(&self, config: Config, rules: Rules) -> Result<Running, Error> {
        match self {
            Self::Sqlite(folder) => {
                Running::of(|_| Shard::builder(config).rules(rules).open(folder))
            }
            Self::Postgres(database) => Running::join(&database.url, config, rules, Role::Shard),
        }
    }
}

pub(crate) fn open(url: &str) -> Postgres {
    Postgres::open(url, &patient("Any").cluster).unwrap()
}

/// Dropping it is a clean stop.
pub(crate) struct Running {
    pub(crate) address: SocketAddr,
    pub(crate) saving: Arc<SaveStatus>,
    pub(crate) health: Arc<Health>,
    handle: Handle,
    stopper: runewire_smol::Stopper,
    thread: Option<JoinHandle<()>>,
}

impl Running {
    pub(crate) fn shard(url: &str, config: Config) -> Self {
        Self::join(url, config, Rules::standard(), Role::Shard).unwrap()
    }

    pub(crate) fn join(url: &str, config: Config, rules: Rules, role: Role) -> Result<Self, Error> {
        let database = Postgres::open(url, &config.cluster)?;
        Self::of(|address| Shard::builder(config).rules(rules).join(&database, role, address))
    }

    pub(crate) fn of(
        open: impl FnOnce(SocketAddr) -> Result<Hub<Shard>, Error>,
    ) -> Result<Self, Error> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let address = listener.local_addr().unwrap();
        let (hub, server) = (open(address)?, runewire_smol::Server::new(listener).unwrap());
        Ok(Self {
            address,
            saving: hub.game().save_status(),
            health: hub.game().health(),
            handle: hub.game().handle(),
            stopper: server.stopper(),
            thread: Some(thread::spawn(move || drop(server.run(hub).unwrap()))),
        })
    }

    pub(crate) fn act<R: Send + 'static>(
        &self,
        action: impl FnOnce(&mut Context<'_>) -> R + Send + 'static,
    ) -> R {
        self.handle.ask(action).unwrap()
    }

    pub(crate) fn wait_until_saved(&self) {
        // The turn that runs this has noted the lag of all that came before.
        self.act(|_| ());
        crate::socket::wait_until(|| self.saving.lag().is_zero());
    }

    /// Every mobile and item, in full.
    pub(crate) fn contents(&self) -> Vec<String> {
        self.act(|cx| {
            let items = cx.world().items().map(|it| {
                let looks = (&it.kind.key, it.graphic, it.hue, it.amount, it.is_movable);
                format!(
                    "{:?} {looks:?} {:?} {:?} {:?}",
                    it.serial,
                    it.place,
                    it.name(),
                    it.tooltip()
                )
            });
            let mobiles = cx.world().mobiles().map(|it| {
                let state = (it.stats, it.hits, it.hue, it.is_frozen, &it.skills);
                format!(
                    "{:?} {:?} {:?} {:?} {state:?}",
                    it.serial,
                    it.name,
                    it.account(),
                    it.position
                )
            });
            let mut all: Vec<_> = items.chain(mobiles).collect();
            all.sort();
            all
        })
    }
}

impl Host for Running {
    fn dial(&self) -> Box<dyn Wire> {
        OverTcp(self.address).dial()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stopper.stop();
        let outcome = self.thread.take().unwrap().join();
        assert!(outcome.is_ok() || thread::panicking());
    }
}
