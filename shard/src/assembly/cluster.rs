//! Puts together a process that shares its database with others.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::SystemTime;

use runewire_hub::Hub;

use super::Builder;
use super::builder::Surroundings;
use crate::accounts::Cost;
use crate::api::{Context, NotRun, Shard};
use crate::directory::Keys;
use crate::error::Error;
use crate::health::Health;
use crate::postgres::{Member, Postgres};
use crate::store::WorldStore;
use crate::worker::Threading;

/// What a process does in a cluster besides answering logins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It runs the world of its name, and does not start if a live process has that.
    Shard,
    /// It runs that world as soon as no live process does.
    Standby,
    /// Nothing.
    LoginOnly,
}

impl Builder {
    /// Joins the shards that share a database. Other processes send players to `listening`, unless
    /// the config gives other addresses.
    ///
    /// Stop the runtime [on a failure](crate::Health::on_failure), such as losing the world to a
    /// standby. Dropping the hub gives the world up.
    pub fn join(
        self,
        database: &Postgres,
        role: Role,
        listening: SocketAddr,
    ) -> Result<Hub<Shard>, Error> {
        self.config.check().map_err(Error::Invalid)?;
        if self.store.is_some() {
            return Err(Error::Invalid("in a cluster, a world is kept in the database".into()));
        }
        let member =
            Member::new(database, &self.config, (role != Role::LoginOnly).then_some(listening))?;
        let is_waiting = match role {
            Role::Standby => !member.take_free_world()?,
            _ => member.take_world().map(|()| false)?,
        };
        let mut store = member.store()?;
        let awaited = store.take_if(|_| is_waiting);
        if !is_waiting {
            // Loading may take longer than a holder may be silent.
            member.start(|| ())?;
        }
        let hub = self.assemble(Surroundings {
            accounts: Arc::new(member.accounts()),
            keys: Arc::new(Keys::new(member.directory(), rand::make_rng())),
            cost: Cost::Full,
            store,
            health: member.health.clone(),
            threading: Threading::Threads,
            started: SystemTime::now(),
            seed: rand::random(),
            lock: None,
        })?;
        if let Some(store) = awaited {
            let (handle, health) = (hub.game().handle(), member.health.clone());
            member.start(move || report(&health, handle.act(|cx| take_over(cx, store))))?;
        }
        Ok(hub)
    }
}

fn take_over(cx: &mut Context<'_>, store: Box<dyn WorldStore>) {
    tracing::warn!(shard = cx.config().shard.name, "taking over, as no live process has the shard");
    if let Err(error) = cx.load_world(store) {
        return cx.shard.health.fail(&error);
    }
    // As an action of its own, so that the listeners have heard of the world by then.
    let sent = cx.handle().act(|cx| match cx.open_world() {
        Ok(()) => tracing::info!("took over; the world is open"),
        Err(error) => cx.shard.health.fail(&error),
    });
    report(&cx.shard.health, sent);
}

/// A process that holds a world and cannot open it must end, so that another can.
fn report(health: &Health, sent: Result<(), NotRun>) {
    if sent == Err(NotRun::Busy) {
        health.fail(&Error::storage("too many actions were waiting to open the world"));
    }
}
