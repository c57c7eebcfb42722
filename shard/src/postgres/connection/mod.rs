//! Reaching the server, with a timeout on every call.

mod link;
mod password_file;
mod session;
mod tls;
mod url;
mod values;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

pub(super) use link::Link;
pub(super) use session::{Session, Statement, sql_state};
use tokio_postgres_rustls::MakeRustlsConnect;
pub(super) use url::Url;
pub(super) use values::{Columns, Parameter};

use crate::config::ClusterConfig;
use crate::error::Error;

/// Where the database is, and how long to wait for it.
pub(crate) struct Server {
    url: Url,
    tls: MakeRustlsConnect,
    pub(super) timeout: Duration,
    pub(super) takeover: Duration,
}

impl Server {
    pub(super) fn new(url: Url, timings: &ClusterConfig) -> Result<Self, Error> {
        Ok(Self {
            tls: MakeRustlsConnect::new(url.tls.client_config()?),
            timeout: Duration::from_secs(timings.timeout_seconds.get().into()),
            takeover: Duration::from_secs(timings.takeover_seconds.get().into()),
            url,
        })
    }

    /// The time between two heartbeats.
    pub(super) fn beat(&self) -> Duration {
        self.takeover / 8
    }

    /// The timeout for work that no player waits for.
    pub(super) fn long_timeout(&self) -> Duration {
        self.timeout * 20
    }

    pub(super) fn link(self: &Arc<Self>) -> Result<Link, Error> {
        Link::new(self.clone())
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.url.without_password)
    }
}
