//! PostgreSQL, the one thing that the processes of a cluster share.

mod accounts;
mod claim;
mod connection;
mod directory;
mod member;
mod schema;
mod statements;
mod transfer;
mod world;

use std::fmt;
use std::sync::Arc;

pub(crate) use member::Member;
pub use transfer::{Copied, Restored};

use crate::accounts::{AccountBook, Cost};
use crate::config::ClusterConfig;
use crate::error::Error;
use accounts::SharedAccounts;
use connection::{Server, Url};

/// A PostgreSQL database that holds one set of accounts and any number of worlds.
///
/// [`Builder::join`](crate::Builder::join) runs a shard on it. Its methods block, and must not be
/// called from an async task. Neither it nor its errors ever show the password.
#[derive(Clone)]
pub struct Postgres(Arc<Server>);

impl Postgres {
    /// Connects to the database at a `postgres://` URL, and makes or migrates its tables.
    ///
    /// As with libpq, what the URL leaves out comes from `PGPASSWORD` and the like, or `~/.pgpass`.
    pub fn open(url: &str, timings: &ClusterConfig) -> Result<Self, Error> {
        let url = Url::parse(url, &|name| std::env::var(name).ok())?;
        let server = Arc::new(Server::new(url, timings)?);
        schema::migrate(&server)?;
        Ok(Self(server))
    }

    /// The accounts that all its shards share.
    pub fn accounts(&self) -> Result<AccountBook, Error> {
        Ok(AccountBook::new(SharedAccounts::new(self.0.link()?.into(), None), Cost::Full))
    }
}

/// Its user, host, port and database.
impl fmt::Display for Postgres {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Postgres {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Postgres").field(&self.0.to_string()).finish()
    }
}

/// Letter case does not tell two names apart, whatever the database's locale.
fn folded(name: &str) -> String {
    name.to_lowercase()
}
