//! The arguments that every client tool takes.

use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::ensure;
use runewire_core::wire::{Secret, Text};
use runewire_core::{Capability, ClientVersion};

/// The size of the login packets' name and password fields.
const LONGEST_FIELD: usize = 30;

#[derive(Debug, clap::Args)]
pub(crate) struct Target {
    /// The server, as HOST or HOST:PORT
    #[arg(value_name = "ADDR", default_value = crate::DEFAULT_ADDRESS)]
    address: String,
    #[command(flatten)]
    pub(crate) pose: Pose,
}

impl Target {
    pub(crate) fn resolve(&self) -> anyhow::Result<SocketAddr> {
        Ok(super::resolve(&self.address)?[0])
    }
}

/// The kind of client that a tool passes for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::Args)]
pub(crate) struct Pose {
    /// The client version to pose as
    #[arg(long, value_name = "VERSION", default_value_t)]
    pub(crate) client_version: ClientVersion,
    /// Encrypt, as a stock client does
    #[arg(long)]
    pub(crate) encrypt: bool,
}

impl fmt::Display for Pose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cipher = if self.encrypt { "encrypted" } else { "unencrypted" };
        write!(f, "client {}, {cipher}", self.client_version)
    }
}

/// Who logs in, and as what kind of client.
#[derive(Clone, Debug)]
pub(crate) struct Identity {
    pub(crate) account: String,
    pub(super) password: Secret<String>,
    pub(crate) pose: Pose,
}

impl Identity {
    /// Refuses what the login packets could not carry unchanged.
    pub(crate) fn new(account: String, password: String, pose: Pose) -> anyhow::Result<Self> {
        for (what, text) in [("an account name", &account), ("a password", &password)] {
            ensure!(
                (1..=LONGEST_FIELD).contains(&text.chars().count())
                    && Text::new(text).is_narrow()
                    && !text.contains(char::is_control),
                "{what} must be 1 to {LONGEST_FIELD} printable Windows-1252 characters"
            );
        }
        ensure!(
            !pose.encrypt || pose.client_version.capabilities().has(Capability::TWOFISH),
            "clients before 2.0.4 encrypt with Blowfish, which is not supported"
        );
        Ok(Self { account, password: Secret::new(password), pose })
    }
}

/// Parses an argument that is a time in seconds.
pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.parse().ok().filter(|number| (0.001..=1e6).contains(number));
    number.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 1000000")
}
