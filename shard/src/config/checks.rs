//! Refusing settings that would not fit the packets which carry them.
//!
//! A file's values are checked as they are read, so that a fault is reported with its line.

use runewire_core::wire::Text;
use serde::{Deserialize, Deserializer, de};
use unicode_normalization::UnicodeNormalization;

use super::Config;

/// One packet lists a container's items or a board's posts, in 20 bytes each.
const LONGEST_LISTING: u16 = 3000;

impl Config {
    pub(crate) fn check(&self) -> Result<(), String> {
        name(&self.shard.name)?;
        self.cities.iter().try_for_each(|city| name(&city.name))?;
        if !(1..=255).contains(&self.cities.len()) {
            return Err("there must be 1 to 255 start cities".into());
        }
        listing(self.world.container_items).and(listing(self.world.board_posts))
    }
}

pub(crate) fn name(name: &str) -> Result<(), String> {
    match (1..=30).contains(&name.chars().count()) && Text::new(name).is_narrow() {
        true => Ok(()),
        false => Err(format!("the name {name:?} must be 1 to 30 Windows-1252 characters")),
    }
}

fn listing(count: u16) -> Result<(), String> {
    match count <= LONGEST_LISTING {
        true => Ok(()),
        false => Err(format!("a container or a board can list at most {LONGEST_LISTING} things")),
    }
}

pub(super) fn read_name<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    // macOS writes an accent apart from its letter, and Windows-1252 has only the two together.
    let text: String = String::deserialize(from)?.nfc().collect();
    name(&text).map(|()| text).map_err(de::Error::custom)
}

pub(super) fn read_listing<'de, D: Deserializer<'de>>(from: D) -> Result<u16, D::Error> {
    let count = u16::deserialize(from)?;
    listing(count).map(|()| count).map_err(de::Error::custom)
}

pub(super) fn read_host<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    match String::deserialize(from)? {
        host if host.is_empty() || host.contains([':', '/', ' ']) => Err(de::Error::custom(
            "expected an IPv4 address or a host name; a port goes in advertised_port",
        )),
        host => Ok(Some(host)),
    }
}
