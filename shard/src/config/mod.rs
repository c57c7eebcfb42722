//! What an operator can set.

mod areas;
mod checks;

use std::num::{NonZeroU16, NonZeroU32};
use std::path::PathBuf;

pub use areas::AreaConfig;
#[cfg(feature = "postgres")]
pub(crate) use checks::name as check_name;
use runewire_core::packet::world::Season;
use runewire_core::wire::{Cliloc, Facet, Point};
use serde::Deserialize;

/// Every setting of a shard.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Config {
    /// Its name, and how clients find it.
    pub shard: ShardConfig,
    /// Who may log in, and how often.
    pub accounts: AccountConfig,
    /// How long processes that share a database wait for it and for one another.
    pub cluster: ClusterConfig,
    /// Limits on connections.
    pub connections: runewire_hub::Limits,
    /// Limits on what players can pile up.
    pub world: WorldLimits,
    /// Where new characters may start. There must be at least one.
    pub cities: Vec<City>,
}

impl Default for Config {
    fn default() -> Self {
        let city = |name, x, y, z, description| City {
            description: Cliloc(description),
            ..City::new(name, Facet(0), Point::new(x, y, z))
        };
        Self {
            shard: ShardConfig::default(),
            accounts: AccountConfig::default(),
            cluster: ClusterConfig::default(),
            connections: runewire_hub::Limits::default(),
            world: WorldLimits::default(),
            // In the order in which clients before 7.0.13 draw them on their map.
            cities: vec![
                city("Yew", 633, 858, 0, 1_075_072),
                city("Minoc", 2476, 413, 15, 1_075_073),
                city("Britain", 1496, 1628, 10, 1_075_074),
                city("Moonglow", 4408, 1168, 0, 1_075_075),
                city("Trinsic", 1845, 2745, 0, 1_075_076),
            ],
        }
    }
}

/// A shard's name, and how clients find it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ShardConfig {
    /// The name in the client's list, of up to 30 characters.
    #[serde(deserialize_with = "checks::read_name")]
    pub name: String,
    /// The IPv4 address or host name that private peers are sent to. By default, the address that
    /// each dialled.
    #[serde(deserialize_with = "checks::read_host")]
    pub lan_address: Option<String>,
    /// The IPv4 address or host name that public peers are sent to. By default, the address that
    /// each dialled.
    #[serde(deserialize_with = "checks::read_host")]
    pub public_address: Option<String>,
    /// The port that clients are sent to. By default, the one that each dialled.
    pub advertised_port: Option<NonZeroU16>,
    /// TOML files of item kinds, each adding to the built-in ones or replacing them.
    pub item_files: Vec<PathBuf>,
    /// TOML files of mobile kinds, likewise.
    pub mobile_files: Vec<PathBuf>,
    /// TOML files of spawn points.
    pub spawn_files: Vec<PathBuf>,
    /// What a player is told on entering the world, a message for each line.
    pub welcome: String,
    /// The length of a day with its night. With 0 it is always day.
    pub day_minutes: u32,
    /// How the trees and the ground look.
    #[serde(deserialize_with = "areas::read_season")]
    pub season: Season,
    /// Areas with music, a season or a light of their own. Where they overlap, the later counts.
    #[serde(rename = "area")]
    pub areas: Vec<AreaConfig>,
}

impl Default for ShardConfig {
    fn default() -> Self {
        Self {
            name: "Runewire".into(),
            lan_address: None,
            public_address: None,
            advertised_port: None,
            item_files: Vec::new(),
            mobile_files: Vec::new(),
            spawn_files: Vec::new(),
            welcome: "Welcome! Say .help for a list of commands.".into(),
            day_minutes: 120,
            season: Season::SUMMER,
            areas: AreaConfig::start_cities(),
        }
    }
}

/// Who may log in, and how often.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AccountConfig {
    /// Whether an unknown account is created at its first login.
    pub auto_create: bool,
    /// Login attempts a minute from one address.
    pub logins_per_minute: NonZeroU32,
    /// New accounts an hour from one address.
    pub new_accounts_per_hour: NonZeroU32,
    /// Logins that may wait for their password to be hashed.
    pub queued_hashes: NonZeroU32,
    /// How long a redirect key lasts.
    pub key_seconds: NonZeroU32,
}

pub(crate) const fn positive(number: u32) -> NonZeroU32 {
    NonZeroU32::new(number).unwrap()
}

impl Default for AccountConfig {
    fn default() -> Self {
        Self {
            auto_create: true,
            logins_per_minute: positive(20),
            new_accounts_per_hour: positive(5),
            queued_hashes: positive(10_000),
            key_seconds: positive(30),
        }
    }
}

/// How long processes that share a database wait for it and for one another.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ClusterConfig {
    /// How long a shard may be silent before it leaves the list and a standby takes it over. It
    /// sends eight heartbeats in that time.
    pub takeover_seconds: NonZeroU32,
    /// How long to wait for one answer from the database.
    pub timeout_seconds: NonZeroU32,
}

impl Default for ClusterConfig {
    fn default() -> Self {
        Self { takeover_seconds: positive(8), timeout_seconds: positive(3) }
    }
}

/// Limits on what players can pile up.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WorldLimits {
    /// Items in a container, those in nested containers included. At most 3,000.
    #[serde(deserialize_with = "checks::read_listing")]
    pub container_items: u16,
    /// Containers around an item.
    pub container_depth: u8,
    /// Items on one tile of the ground.
    pub tile_items: u16,
    /// Items on the ground in one 16x16 sector, which bounds what a player can have in view.
    pub sector_items: u32,
    /// Posts on one bulletin board. At most 3,000.
    #[serde(deserialize_with = "checks::read_listing")]
    pub board_posts: u16,
    /// Posts by one account on one bulletin board.
    pub board_posts_per_author: u16,
    /// Chat channels.
    pub chat_channels: u16,
    /// A gump's layout and text together, in bytes before compression.
    pub gump_bytes: u32,
    /// How long what a player drops on the ground lasts there. With 0, for ever.
    pub decay_minutes: u32,
}

impl Default for WorldLimits {
    fn default() -> Self {
        Self {
            container_items: 125,
            container_depth: 8,
            tile_items: 50,
            sector_items: 1500,
            board_posts: 250,
            board_posts_per_author: 50,
            chat_channels: 100,
            gump_bytes: 262_144,
            decay_minutes: 60,
        }
    }
}

/// A place where new characters may start.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "CityEntry")]
#[non_exhaustive]
pub struct City {
    /// The name shown at character creation, of up to 30 characters.
    pub name: String,
    /// Its facet.
    pub facet: Facet,
    /// Where characters appear.
    pub at: Point,
    /// The client's text about it, shown beside the map.
    pub description: Cliloc,
}

impl City {
    /// A city at this spot.
    pub fn new(name: impl Into<String>, facet: Facet, at: Point) -> Self {
        Self { name: name.into(), facet, at, description: Cliloc::default() }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CityEntry {
    #[serde(deserialize_with = "checks::read_name")]
    name: String,
    facet: u8,
    at: (u16, u16, i8),
    #[serde(default)]
    description: u32,
}

impl TryFrom<CityEntry> for City {
    type Error = String;

    fn try_from(
        CityEntry { name, facet, at: (x, y, z), description }: CityEntry,
    ) -> Result<Self, String> {
        match facet {
            0..=5 => Ok(Self {
                name,
                facet: Facet(facet),
                at: Point::new(x, y, z),
                description: Cliloc(description),
            }),
            _ => Err(format!("{name} is on facet {facet}, but facets run from 0 to 5")),
        }
    }
}
