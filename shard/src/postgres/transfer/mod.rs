//! Copying accounts and worlds between PostgreSQL and data folders. Every copy is read back.

mod accounts;
mod export;
mod folder;
mod import;
mod tally;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::claim::{Claim, WorldId};
use super::connection::{Columns, Link, Server, Session};
use super::{Postgres, folded, world};
use crate::config::check_name;
use crate::data_folder::{existing, place_for_replaced};
use crate::error::Error;
use crate::worker::Repeating;
use folder::Source;
use import::Overwrite;

/// What was copied for one shard, and then read back and found the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Copied {
    /// The shard's name, or `None` if there were only accounts.
    pub shard: Option<String>,
    /// The data folder that it came from or went to.
    pub folder: PathBuf,
    /// How many accounts.
    pub accounts: usize,
    /// How many characters and creatures.
    pub mobiles: usize,
    /// How many items.
    pub items: usize,
}

impl fmt::Display for Copied {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shard, accounts, mobiles, items, .. } = self;
        match shard {
            Some(shard) => {
                write!(f, "{shard} (accounts: {accounts}, mobiles: {mobiles}, items: {items})")
            }
            None => write!(f, "the accounts ({accounts})"),
        }
    }
}

/// What a restore did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Restored {
    /// The shards that were put back.
    pub shards: Vec<Copied>,
    /// False if other shards use the accounts, so that only missing ones were added.
    pub has_replaced_accounts: bool,
    /// A backup of what was replaced, if anything was.
    pub kept: Option<PathBuf>,
}

impl Postgres {
    /// Copies one moment of the accounts and of one shard, or of all, while they run.
    ///
    /// `to` must be new or empty. With one shard it becomes a data folder, and with several it
    /// holds one for each.
    pub fn back_up(&self, shard: Option<&str>, to: impl AsRef<Path>) -> Result<Vec<Copied>, Error> {
        export::export(&self.0, &|worlds| select(worlds, shard), to.as_ref())
    }

    /// Replaces the shards that a backup holds, or only `shard`, in one transaction. None of them
    /// may be running. A backup of a data folder names no shard, and becomes `shard` or `default`.
    ///
    /// What is replaced is first backed up to a new folder inside `keep_in`.
    pub fn restore(
        &self,
        from: impl AsRef<Path>,
        shard: Option<&str>,
        default: &str,
        keep_in: impl AsRef<Path>,
    ) -> Result<Restored, Error> {
        let mut sources = Source::all_in(from.as_ref(), shard, default)?;
        let holds = sources
            .iter()
            .map(|it| Hold::take(&self.0, &it.shard))
            .collect::<Result<Vec<_>, _>>()?;
        let is_replaced = |world: &World| holds.iter().any(|hold| hold.claim.world == world.id);

        let link = self.0.link()?;
        let db = link.session(self.0.timeout)?;
        let has_data = saved_worlds(&db)?.iter().any(is_replaced) || has_accounts(&db)?;
        let kept = has_data.then(|| place_for_replaced(keep_in.as_ref()));
        if let Some(kept) = &kept {
            export::export(
                &self.0,
                &|all| Ok(all.into_iter().filter(is_replaced).collect()),
                kept,
            )?;
        }
        let has_replaced_accounts = saved_worlds(&db)?.iter().all(is_replaced);
        let overwrite =
            if has_replaced_accounts { Overwrite::Everything } else { Overwrite::Worlds };
        let shards = import::import(&self.0, &mut sources, &holds, overwrite)?;
        Ok(Restored { shards, has_replaced_accounts, kept })
    }

    /// Copies a data folder in, as the shard `shard`, or else the one that it was copied from, or
    /// else `default`. No server may be using the folder, which stays as it is.
    ///
    /// Nothing is copied if that shard exists, or if an account has the name of one in the database.
    pub fn import(
        &self,
        data: impl AsRef<Path>,
        shard: Option<&str>,
        default: &str,
    ) -> Result<Copied, Error> {
        let _lock = existing(data.as_ref())?.lock()?;
        let source = Source::open(data.as_ref(), shard, default)?;
        let hold = Hold::take(&self.0, &source.shard)?;
        Ok(import::import(&self.0, &mut [source], &[hold], Overwrite::Nothing)?.remove(0))
    }

    /// Copies a stopped shard and all accounts out, to a new or empty data folder. The database
    /// stays as it is. `shard` may be left out if there is only one.
    pub fn export(&self, shard: Option<&str>, data: impl AsRef<Path>) -> Result<Copied, Error> {
        let worlds = select(saved_worlds(&self.0.link()?.session(self.0.timeout)?)?, shard)?;
        if worlds.len() > 1 {
            return Err(Error::Invalid(format!("name one of the shards: {}", names(&worlds))));
        }
        let shard = worlds.first().map(|world| &*world.name);
        let _hold = shard.map(|shard| Hold::take(&self.0, shard)).transpose()?;
        Ok(self.back_up(shard, data)?.remove(0))
    }
}

struct World {
    id: WorldId,
    name: String,
}

/// Those that have been saved, and not merely claimed.
fn saved_worlds(db: &Session<'_>) -> Result<Vec<World>, Error> {
    let sql = "SELECT id, name FROM worlds JOIN unused_serials ON world = id ORDER BY folded";
    db.query(sql, &[])?
        .iter()
        .map(|row| Ok(World { id: WorldId(row.column(0)?), name: row.column(1)? }))
        .collect()
}

fn has_accounts(db: &Session<'_>) -> Result<bool, Error> {
    Ok(!db.query("SELECT FROM accounts LIMIT 1", &[])?.is_empty())
}

fn select(mut worlds: Vec<World>, shard: Option<&str>) -> Result<Vec<World>, Error> {
    let Some(shard) = shard else { return Ok(worlds) };
    match worlds.iter().position(|world| folded(&world.name) == folded(shard)) {
        Some(index) => Ok(vec![worlds.swap_remove(index)]),
        None => Err(Error::Invalid(format!(
            "the database has no shard named {shard:?}; it has {}",
            names(&worlds)
        ))),
    }
}

fn names(worlds: &[World]) -> String {
    let names: Vec<_> = worlds.iter().map(|world| format!("{:?}", world.name)).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}

/// A claim that keeps servers off a world while it is copied.
struct Hold {
    _heartbeat: Repeating,
    claim: Arc<Claim>,
}

impl Hold {
    fn take(server: &Arc<Server>, shard: &str) -> Result<Self, Error> {
        check_name(shard).map_err(Error::Invalid)?;
        let claim = Arc::new(Claim::new(server, shard, None)?);
        claim.take().map_err(|error| match error {
            Error::Claimed(shard) => {
                Error::Invalid(format!("a server is running the shard {shard:?}; stop it first"))
            }
            other => other,
        })?;
        let renewed = claim.clone();
        // A claim that is lost fails the fence.
        let heartbeat = Repeating::start("heartbeat", server.beat(), move || drop(renewed.renew()));
        Ok(Self { _heartbeat: heartbeat.map_err(Error::Thread)?, claim })
    }
}

/// A link whose transaction may wait long for the files at the other end of a copy.
fn copying_link(server: &Arc<Server>, holds: &[Hold]) -> Result<Link, Error> {
    let mut setup: String = holds.iter().map(|hold| hold.claim.writer_setup()).collect();
    let milliseconds = server.long_timeout().as_millis().min(i32::MAX as u128);
    setup.push_str(&format!("SET idle_in_transaction_session_timeout = {milliseconds};"));
    world::writer(server, &setup)
}
