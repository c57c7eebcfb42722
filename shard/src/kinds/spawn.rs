use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::area::Area;

/// Keeps some creatures of one kind in an area. It is also the form of a table in a spawn file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SpawnPoint {
    /// The key of the mobile kind.
    pub kind: String,
    /// How many it keeps alive, up to [`MOST`](Self::MOST).
    #[serde(default = "one")]
    pub count: u16,
    /// Where they appear.
    pub area: Area,
    /// They appear at the height nearest to this.
    #[serde(default)]
    pub z: i8,
    /// How long after one has gone the next appears.
    #[serde(default = "a_minute")]
    pub delay_seconds: u32,
    /// Whether they wander about the area.
    #[serde(default)]
    pub wanders: bool,
}

fn one() -> u16 {
    1
}

fn a_minute() -> u32 {
    60
}

impl SpawnPoint {
    /// The largest `count`.
    pub const MOST: u16 = 1000;

    /// One creature that stands still, and is back a minute after it has gone.
    pub fn new(kind: &str, area: Area) -> Self {
        let kind = kind.into();
        Self { kind, count: one(), area, z: 0, delay_seconds: a_minute(), wanders: false }
    }

    /// `delay_seconds` as a duration.
    pub fn delay(&self) -> Duration {
        Duration::from_secs(self.delay_seconds.into())
    }
}
