//! The recording format: a header line, then a line of JSON for each read from a socket.

use std::hash::{BuildHasher, RandomState};

use runewire_core::Capabilities;
use runewire_core::packet::login::{GameLogin, ServerRedirect};
use runewire_core::packet::{Side, blank_secrets};
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::follow::event::{Event, compressed, may_be_key, replace_seed};
use crate::record::Stamp;
use crate::secrets::Trust;
use crate::text::{as_text, side_named};

/// One read.
#[derive(Serialize, Deserialize)]
pub(crate) struct Read {
    #[serde(deserialize_with = "milliseconds")]
    t_ms: u64,
    conn: u64,
    #[serde(serialize_with = "as_text", deserialize_with = "side")]
    from: Side,
    #[serde(with = "hex")]
    pub(crate) hex: Vec<u8>,
    /// Why the rest of this side's bytes were left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) lost: Option<String>,
    /// How many packets were left out, since they may be misframed and hold a secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) withheld: Option<u64>,
}

impl Read {
    pub(crate) fn new(Stamp { t_ms, conn, from }: Stamp, hex: Vec<u8>) -> Self {
        Self { t_ms, conn, from, hex, lost: None, withheld: None }
    }

    pub(crate) fn stamp(&self) -> Stamp {
        Stamp { t_ms: self.t_ms, conn: self.conn, from: self.from }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.hex.is_empty() && self.lost.is_none() && self.withheld.is_none()
    }
}

/// Other recorders keep fractions.
fn milliseconds<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
    f64::deserialize(from).map(|t_ms| t_ms as u64)
}

fn side<'de, D: Deserializer<'de>>(from: D) -> Result<Side, D::Error> {
    side_named(&String::deserialize(from)?)
        .ok_or_else(|| de::Error::custom("`from` is neither client nor server"))
}

/// Rebuilds traffic as an unencrypted client with no password would have had it.
///
/// Only whole packets are kept, since there is no telling where in other bytes a password lies.
#[derive(Default)]
pub(crate) struct Redactor(RandomState);

impl Redactor {
    pub(crate) fn read_of(&self, stamp: Stamp, events: &[Event]) -> Read {
        let mut read = Read::new(stamp, Vec::new());
        for event in events {
            match event {
                Event::Seed { bytes, seed, is_key } => {
                    let mut bytes = bytes.clone();
                    if may_be_key(*seed, *is_key) {
                        replace_seed(&mut bytes, *seed, self.stand_in(seed.value()));
                    }
                    read.hex.extend(bytes);
                }
                Event::Frame { bytes, coding, trust: Trust::Whole } => {
                    let frame = self.blanked(stamp.from, bytes, coding.caps);
                    let was_compressed = coding.is_compressed && stamp.from == Side::Server;
                    read.hex.extend(if was_compressed { compressed(&frame) } else { frame });
                }
                Event::Frame { .. } => *read.withheld.get_or_insert(0) += 1,
                Event::Status(bytes) => read.hex.extend(bytes),
                Event::Lost(why) => read.lost = Some(why.clone()),
            }
        }
        read
    }

    fn blanked(&self, from: Side, original: &[u8], caps: Capabilities) -> Vec<u8> {
        let mut frame = original.to_vec();
        blank_secrets(from, &mut frame);
        let key = match from {
            Side::Client => GameLogin::try_parse(original, caps).map(|login| (1, login.key)),
            Side::Server => ServerRedirect::try_parse(original, caps).map(|to| (7, to.key)),
        };
        if let Ok((offset, key)) = key {
            let stand_in = self.stand_in(key.expose()).to_be_bytes();
            frame[offset..][..stand_in.len()].copy_from_slice(&stand_in);
        }
        frame
    }

    /// Still ties a game connection to its redirect, and is always usable as a seed.
    fn stand_in(&self, key: u32) -> u32 {
        0x1000_0000 | (self.0.hash_one(key) as u32 >> 4)
    }
}
