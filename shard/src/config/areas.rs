//! Areas with music, a season or a light of their own.

use runewire_core::packet::world::{Music, Season};
use runewire_core::wire::{Facet, Point};
use serde::{Deserialize, Deserializer, de};

use crate::area::Area;

/// In the order of their numbers on the wire.
const SEASONS: [&str; 5] = ["spring", "summer", "autumn", "winter", "desolation"];
const DARKEST: u8 = 30;

/// An area with music, a season or a light of its own.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AreaConfig {
    /// What [`AreaEntered`](crate::event::AreaEntered) calls it.
    pub name: String,
    /// Where it is.
    pub area: Area,
    /// What plays there.
    #[serde(default, deserialize_with = "read_music")]
    pub music: Option<Music>,
    /// Its season, in place of the shard's.
    #[serde(default, deserialize_with = "read_season")]
    pub season: Option<Season>,
    /// Its light at any hour, from 0 for daylight to 30.
    #[serde(default, deserialize_with = "read_darkness")]
    pub darkness: Option<u8>,
}

impl AreaConfig {
    /// An area with nothing of its own yet.
    pub fn new(name: impl Into<String>, area: Area) -> Self {
        Self { name: name.into(), area, music: None, season: None, darkness: None }
    }

    pub(super) fn start_cities() -> Vec<Self> {
        let city = |name, (west, north), (east, south), music| {
            let area = Area::new(Facet(0), Point::new(west, north, 0), Point::new(east, south, 0));
            Self { music: Some(Music(music)), ..Self::new(name, area) }
        };
        vec![
            city("Yew", (440, 740), (700, 1020), 24),
            city("Minoc", (2400, 360), (2620, 620), 16),
            city("Britain", (1400, 1490), (1740, 1780), 9),
            city("Moonglow", (4280, 920), (4540, 1220), 48),
            city("Trinsic", (1790, 2630), (2120, 2900), 21),
        ]
    }
}

fn read_music<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Music>, D::Error> {
    u16::deserialize(from).map(|number| Some(Music(number)))
}

pub(super) fn read_season<'de, D: Deserializer<'de>, T: From<Season>>(
    from: D,
) -> Result<T, D::Error> {
    let name = String::deserialize(from)?;
    let found = (0..).zip(SEASONS).find(|(_, known)| known.eq_ignore_ascii_case(&name));
    let (number, _) = found.ok_or_else(|| de::Error::unknown_variant(&name, &SEASONS))?;
    Ok(Season(number).into())
}

fn read_darkness<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u8>, D::Error> {
    match u8::deserialize(from)? {
        darkness @ ..=DARKEST => Ok(Some(darkness)),
        _ => Err(de::Error::custom(format!("darkness runs from 0 to {DARKEST}"))),
    }
}
