//! The arguments that every client tool takes.

use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::Context;
use runewire_client::{ClientVersion, Login, Redirects};

#[derive(Clone, Debug, clap::Args)]
pub(crate) struct Target {
    /// The server, as HOST or HOST:PORT
    #[arg(value_name = "ADDR", default_value = crate::DEFAULT_ADDRESS)]
    address: String,
    #[command(flatten)]
    pub(crate) client: ClientKind,
    /// The shard to pick from the server's list
    #[arg(long, value_name = "NAME")]
    pub(crate) shard: Option<String>,
    /// Return to ADDR for the game, whatever address the server names
    #[arg(long)]
    pub(crate) ignore_redirect: bool,
}

impl Target {
    pub(crate) fn resolve(&self) -> anyhow::Result<SocketAddr> {
        let name = &self.address;
        let addresses = runewire_client::resolve(name).with_context(|| {
            format!("cannot resolve {name:?}: check its spelling, and write it HOST:PORT")
        })?;
        Ok(addresses[0])
    }

    /// A login as these arguments have it. Each tool judges a redirect for itself.
    pub(crate) fn login(&self, account: &str, password: &str) -> anyhow::Result<Login> {
        let redirects = if self.ignore_redirect { Redirects::Ignore } else { Redirects::Follow };
        let mut login = self.client.apply(Login::new(account, password)).redirects(redirects);
        if let Some(name) = &self.shard {
            login = login.shard(name);
        }
        login.check().map_err(anyhow::Error::msg)?;
        Ok(login)
    }
}

/// The kind of client that a tool passes for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::Args)]
pub(crate) struct ClientKind {
    /// The client version to pose as
    #[arg(long = "client-version", id = "client_version", value_name = "VERSION", default_value_t)]
    pub(crate) version: ClientVersion,
    /// Encrypt, as a stock client does
    #[arg(long)]
    pub(crate) encrypt: bool,
}

impl ClientKind {
    pub(crate) fn apply(self, login: Login) -> Login {
        login.version(self.version).encrypted(self.encrypt)
    }
}

impl fmt::Display for ClientKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cipher = if self.encrypt { "encrypted" } else { "unencrypted" };
        write!(f, "client {}, {cipher}", self.version)
    }
}

/// Parses an argument that is a time in seconds.
pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.parse().ok().filter(|number| (0.001..=1e6).contains(number));
    number.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 1000000")
}
