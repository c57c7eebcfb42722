//! The two logs that peers can drive: packets and refusals.

use std::collections::HashMap;
use std::fmt::Display;
use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::packet::{Opcode, Side, blank_secrets, descriptor_of};
use runewire_core::service::ConnectionId;
use runewire_core::wire::Bytes;
use tracing::Level;

use crate::rate::{Debt, Rate};

/// The `tracing` target on which each packet is logged, at debug level, with secrets blanked.
pub const PACKET_LOG: &str = "runewire::packets";

#[inline]
pub(crate) fn wants_packets() -> bool {
    tracing::enabled!(target: PACKET_LOG, Level::DEBUG)
}

pub(crate) fn packet(id: ConnectionId, from: Side, frame: &[u8]) {
    let Some(opcode) = frame.first().copied().map(Opcode) else { return };
    let name = descriptor_of(from, opcode).map_or("Untyped", |packet| packet.name());
    let mut shown = frame.to_vec();
    blank_secrets(from, &mut shown);
    tracing::debug!(target: PACKET_LOG, "#{id} {from} {opcode} {name} {}", Bytes(&shown));
}

/// Logs each reason at most once a second, after a first few.
#[derive(Debug, Default)]
pub(crate) struct RefusalLog(HashMap<&'static str, Unlogged>);

#[derive(Debug, Default)]
struct Unlogged {
    debt: Debt,
    count: u64,
}

impl RefusalLog {
    const BURST: NonZeroU32 = NonZeroU32::new(5).unwrap();

    pub(crate) fn note(
        &mut self,
        now: Instant,
        peer: SocketAddr,
        reason: &'static str,
        detail: Option<&dyn Display>,
    ) {
        let unlogged = self.0.entry(reason).or_default();
        if !unlogged
            .debt
            .try_spend(now, Rate::new(NonZeroU32::MIN, Duration::from_secs(1), Self::BURST))
        {
            unlogged.count += 1;
            return;
        }
        let unlogged_before = Some(std::mem::take(&mut unlogged.count)).filter(|count| *count > 0);
        let detail = detail.map(tracing::field::display);
        tracing::warn!(%peer, reason, detail, unlogged_before, "refused");
    }
}
