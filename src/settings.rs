//! The config file, and the `config` command that prints its default.

use std::fs;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use runewire_hub::{Limits, transport};
use runewire_shard::{AccountConfig, City, ShardConfig, WorldLimits};
use serde::{Deserialize, Deserializer, de};

const DEFAULT_DATA: &str = "runewire-data";

const DEFAULT_FILE: &str = include_str!("default.toml");

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub(crate) server: Server,
    shard: ShardConfig,
    accounts: AccountConfig,
    connections: Limits,
    world: WorldLimits,
    #[serde(deserialize_with = "cities")]
    city: Option<Vec<City>>,
}

fn cities<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Vec<City>>, D::Error> {
    let cities = Some(Vec::deserialize(from)?).filter(|cities| !cities.is_empty());
    cities.map(Some).ok_or_else(|| de::Error::custom("there must be a start city"))
}

/// What is the binary's business and not the shard's.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Server {
    pub(crate) runtime: Runtime,
    pub(crate) listen: String,
    pub(crate) data: PathBuf,
    pub(crate) client_files: Option<PathBuf>,
    pub(crate) log_packets: bool,
    pub(crate) websocket: bool,
    pub(crate) trusted_proxies: Vec<transport::AddressRange>,
    pub(crate) metrics: Option<SocketAddr>,
}

impl Default for Server {
    fn default() -> Self {
        Self {
            runtime: Runtime::Smol,
            listen: crate::DEFAULT_ADDRESS.into(),
            data: DEFAULT_DATA.into(),
            client_files: None,
            log_packets: false,
            websocket: true,
            trusted_proxies: Vec::new(),
            metrics: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Runtime {
    /// One thread for every connection
    Smol,
    /// Two blocking threads for each connection
    Std,
}

impl Settings {
    /// Reads a config file, or gives the defaults. Paths in a file start from its own folder.
    pub(crate) fn load(file: Option<&Path>) -> anyhow::Result<Self> {
        let Some(file) = file else { return Ok(Self::default()) };
        let text = fs::read_to_string(file)
            .with_context(|| format!("cannot read {} as UTF-8 text", file.display()))?;
        let mut settings: Self =
            toml::from_str(&text).with_context(|| file.display().to_string())?;
        let Self { server, shard, .. } = &mut settings;
        for path in
            server.client_files.iter_mut().chain([&mut server.data]).chain(&mut shard.item_files)
        {
            *path = file.parent().unwrap_or(Path::new("")).join(&*path);
        }
        Ok(settings)
    }

    pub(crate) fn for_shard(&self) -> runewire_shard::Config {
        let mut config = runewire_shard::Config::default();
        config.shard = self.shard.clone();
        config.accounts = self.accounts.clone();
        config.connections = self.connections.clone();
        config.world = self.world.clone();
        config.cities = self.city.clone().unwrap_or(config.cities);
        config
    }
}

/// Where a shard's data is.
#[derive(Debug, Default, clap::Args)]
pub(crate) struct DataArgs {
    /// The data folder [default: runewire-data]
    #[arg(long, value_name = "DIR", global = true)]
    data: Option<PathBuf>,
    /// A config file; `runewire config` prints one
    #[arg(long, value_name = "FILE", global = true)]
    config: Option<PathBuf>,
}

impl DataArgs {
    /// The settings, with `--data` in place of the file's folder.
    pub(crate) fn settings(self) -> anyhow::Result<Settings> {
        let mut settings = Settings::load(self.config.as_deref())?;
        settings.server.data = self.data.unwrap_or(settings.server.data);
        Ok(settings)
    }
}

pub(crate) fn print_default() -> anyhow::Result<ExitCode> {
    io::stdout().write_all(DEFAULT_FILE.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_printed_default_is_the_default() {
        let printed: Settings = toml::from_str(DEFAULT_FILE).unwrap();
        assert_eq!(printed.server, Server::default());
        assert_eq!(printed.for_shard(), runewire_shard::Config::default());
    }

    #[test]
    fn its_commented_examples_are_valid() {
        let uncommented = |line: &'static str| {
            line.strip_prefix('#').filter(|key| key.starts_with(char::is_lowercase))
        };
        let text: Vec<_> =
            DEFAULT_FILE.lines().map(|line| uncommented(line).unwrap_or(line)).collect();
        let settings: Settings = toml::from_str(&text.join("\n")).unwrap();
        assert!(settings.server.metrics.is_some() && settings.shard.public_address.is_some());
    }
}
