//! The config file, and the flags that name it.

mod file;
mod url;

use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

pub(crate) use file::{OwnTable, Values};
use runewire_hub::{Limits, transport};
use runewire_shard::{AccountConfig, City, ClusterConfig, ShardConfig, WorldLimits};
use serde::{Deserialize, Deserializer, de};
pub(crate) use url::{DatabaseUrl, folder, without_passwords};

const DEFAULT_DATA: &str = "runewire-data";

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub(crate) server: Server,
    pub(crate) shard: ShardConfig,
    accounts: AccountConfig,
    pub(crate) cluster: ClusterConfig,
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
    pub(crate) io_threads: Option<NonZeroUsize>,
    pub(crate) listen: String,
    pub(crate) data: PathBuf,
    pub(crate) database: Option<DatabaseUrl>,
    pub(crate) standby: bool,
    pub(crate) login_only: bool,
    pub(crate) client_files: Option<PathBuf>,
    pub(crate) starter_town: bool,
    pub(crate) log_packets: bool,
    pub(crate) websocket: bool,
    pub(crate) trusted_proxies: Vec<transport::AddressRange>,
    pub(crate) forwarding_proxies: Vec<transport::AddressRange>,
    pub(crate) metrics: Option<SocketAddr>,
}

impl Default for Server {
    fn default() -> Self {
        Self {
            runtime: Runtime::Smol,
            io_threads: None,
            listen: crate::DEFAULT_ADDRESS.into(),
            data: DEFAULT_DATA.into(),
            database: None,
            standby: false,
            login_only: false,
            client_files: None,
            starter_town: true,
            log_packets: false,
            websocket: true,
            trusted_proxies: Vec::new(),
            forwarding_proxies: Vec::new(),
            metrics: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Runtime {
    /// One thread, or a few, for all connections
    Smol,
    /// Two blocking threads for each connection
    Std,
}

impl Settings {
    /// Makes the paths in a file start from its own folder.
    fn start_paths_from(&mut self, folder: &Path) {
        let Self { server, shard, .. } = self;
        let data_files = [&mut shard.item_files, &mut shard.mobile_files, &mut shard.spawn_files];
        let folders = server.client_files.iter_mut().chain([&mut server.data]);
        for path in folders.chain(data_files.into_iter().flatten()) {
            *path = folder.join(&*path);
        }
    }

    pub(crate) fn for_shard(&self) -> runewire_shard::Config {
        let mut config = runewire_shard::Config::default();
        config.shard = self.shard.clone();
        config.accounts = self.accounts.clone();
        config.cluster = self.cluster.clone();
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
    #[arg(long, value_name = "DIR", global = true, value_parser = folder())]
    data: Option<PathBuf>,
    /// A postgres:// URL, in place of the data folder [env: RUNEWIRE_DATABASE]
    #[arg(long, value_name = "URL", global = true)]
    database: Option<DatabaseUrl>,
    /// The shard's name, which a database also keeps its world under
    #[arg(long = "name", value_name = "NAME", global = true)]
    pub(crate) shard: Option<String>,
    /// A config file; `runewire config` prints one
    #[arg(long, value_name = "FILE", global = true)]
    config: Option<PathBuf>,
}

impl DataArgs {
    /// Our settings, with the flags and the environment in place of the file's, and the game's own.
    pub(crate) fn settings<T: Values>(&self, table: &OwnTable<T>) -> anyhow::Result<(Settings, T)> {
        let (mut settings, own) = self
            .config
            .as_deref()
            .map_or_else(|| Ok(Default::default()), |file| table.read(file))?;
        settings.start_paths_from(
            self.config.as_deref().and_then(Path::parent).unwrap_or(Path::new("")),
        );
        settings.server.data = self.data.clone().unwrap_or(settings.server.data);
        let url = self.database.clone().or_else(DatabaseUrl::from_environment);
        settings.server.database = url.or(settings.server.database).filter(|url| !url.is_empty());
        settings.shard.name = self.shard.clone().unwrap_or(settings.shard.name);
        Ok((settings, own))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DEFAULT_FILE: &str = include_str!("../default.toml");

    #[derive(Debug, Default, PartialEq, serde::Serialize, Deserialize)]
    #[serde(default)]
    struct Dungeon {
        rats: u8,
        bosses: Vec<Boss>,
    }

    #[derive(Debug, PartialEq, serde::Serialize, Deserialize)]
    struct Boss {
        name: String,
    }

    #[test]
    fn a_games_own_table_is_printed_read_and_checked_by_line() {
        let table = OwnTable::<Dungeon>::named("dungeon");
        let printed = table.default_file().unwrap();
        let (settings, own) = table.parse(&printed.replace("rats = 0", "rats = 7")).unwrap();
        assert_eq!((settings.server, own.rats), (Server::default(), 7));
        assert_eq!(table.parse("").unwrap().1, Dungeon::default());

        for (text, cause) in [
            ("[dungeon]\n\nratz = 1", "unknown key `ratz` in [dungeon]"),
            ("[[dungeon.bosses]]\nname = 'a'\nhits = 1", "unknown key `bosses.0.hits`"),
            ("[dungeon]\n\nrats = 300", "expected u8"),
            ("[dungeon]\n[server]\nrats = 1", "unknown field `rats`"),
            ("\n\n[dungeons]", "unknown field `dungeons`"),
        ] {
            let message = table.parse(text).unwrap_err().to_string();
            assert!(message.contains("line 3") && message.contains(cause), "{message}");
        }
        assert!(OwnTable::<Dungeon>::named("world").default_file().is_err());
    }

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
