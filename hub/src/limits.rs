use std::num::NonZeroU32;
use std::time::Duration;

use runewire_core::connection;
use serde::{Deserialize, Deserializer, de};

/// Limits on connections. Only those in milliseconds can be 0.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Limits {
    /// Connections in all.
    pub total: NonZeroU32,
    /// Connections from one address, an IPv6 /64 counting as one.
    pub per_address: NonZeroU32,
    /// Whether loopback is free of every limit that goes by address.
    pub exempt_loopback: bool,
    /// Time from connecting to sending a whole login packet.
    pub login_seconds: NonZeroU32,
    /// Silence on the shard list, where a client sends nothing until its player chooses.
    pub shard_list_seconds: NonZeroU32,
    /// Silence on the character screens, where a client pings once a minute.
    pub lobby_idle_seconds: NonZeroU32,
    /// Silence in the world.
    pub world_idle_seconds: NonZeroU32,
    /// Time for which a client may take none of what is waiting for it.
    pub stall_seconds: NonZeroU32,
    /// Bytes received and not yet handled. Reading stops there, and a longer packet is refused.
    #[serde(deserialize_with = "buffer_size")]
    pub inbox_bytes: NonZeroU32,
    /// Bytes waiting to be sent.
    #[serde(deserialize_with = "buffer_size")]
    pub outbox_bytes: NonZeroU32,
    /// Packets a second, each KiB of a packet or of its replies counting as one more. The excess waits.
    pub packets_per_second: NonZeroU32,
    /// Packets at once, after a quiet spell.
    pub packet_burst: NonZeroU32,
    /// Speech and chat packets a second. The excess waits.
    pub speech_per_second: NonZeroU32,
    /// Speech and chat packets at once, after a quiet spell.
    pub speech_burst: NonZeroU32,
    /// Bytes a second that one client may cause any other to be sent, however many others there
    /// are. Legal steps and speech are free. Past this, its packets wait.
    pub bystander_bytes_per_second: NonZeroU32,
    /// The same at once, after a quiet spell.
    pub bystander_burst_bytes: NonZeroU32,
    /// Whether steps are held to the speed of an honest client.
    pub legal_speed: bool,
    /// For how long after a trade's offer changes an acceptance does not count.
    pub trade_delay_ms: u32,
    /// How long speech and what happens nearby may wait, so that one write carries many packets.
    pub near_gather_ms: u16,
    /// The same for what happens far away. It is never less than `near_gather_ms`.
    pub far_gather_ms: u16,
}

impl Default for Limits {
    fn default() -> Self {
        let positive = |number| NonZeroU32::new(number).unwrap_or(NonZeroU32::MIN);
        let seconds = |time: Duration| positive(time.as_secs() as u32);
        let core = connection::Config::default();
        Self {
            total: positive(10_000),
            per_address: positive(16),
            exempt_loopback: true,
            login_seconds: seconds(core.login_timeout),
            shard_list_seconds: seconds(core.shard_list_timeout),
            lobby_idle_seconds: seconds(core.lobby_idle_timeout),
            world_idle_seconds: seconds(core.world_idle_timeout),
            stall_seconds: positive(30),
            inbox_bytes: positive(1 << 16),
            outbox_bytes: positive(1 << 20),
            packets_per_second: positive(200),
            packet_burst: positive(1000),
            speech_per_second: positive(5),
            speech_burst: positive(30),
            bystander_bytes_per_second: positive(1024),
            bystander_burst_bytes: positive(8192),
            legal_speed: core.legal_speed,
            trade_delay_ms: core.trade_delay.as_millis() as u32,
            near_gather_ms: 25,
            far_gather_ms: 100,
        }
    }
}

impl Limits {
    pub(crate) fn for_connection(&self) -> connection::Config {
        let mut config = connection::Config::default();
        config.login_timeout = seconds(self.login_seconds);
        config.shard_list_timeout = seconds(self.shard_list_seconds);
        config.lobby_idle_timeout = seconds(self.lobby_idle_seconds);
        config.world_idle_timeout = seconds(self.world_idle_seconds);
        config.legal_speed = self.legal_speed;
        config.trade_delay = Duration::from_millis(self.trade_delay_ms.into());
        config
    }
}

pub(crate) fn seconds(count: NonZeroU32) -> Duration {
    Duration::from_secs(count.get().into())
}

fn buffer_size<'de, D: Deserializer<'de>>(from: D) -> Result<NonZeroU32, D::Error> {
    const SMALLEST: u32 = 4096;
    let bytes = NonZeroU32::new(u32::deserialize(from)?).filter(|bytes| bytes.get() >= SMALLEST);
    bytes.ok_or_else(|| de::Error::custom(format!("a login needs at least {SMALLEST} bytes")))
}
