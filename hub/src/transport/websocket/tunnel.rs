//! One WebSocket, after its handshake.

use std::num::NonZeroU32;
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::service::Closed;

use super::incoming::{Control, Fault, Incoming};
use super::outgoing::Outgoing;
use crate::rate::{Debt, Rate, SHORTEST_THROTTLE};

/// Bytes that the service inside never sees, and so cannot charge for: headers, text, pings and
/// pongs. This many are allowed each second, and at once.
const OVERHEAD: NonZeroU32 = NonZeroU32::new(64 * 1024).unwrap();

/// What a read counts as if it brings the service nothing, or is owed a pong.
const IDLE_READ: usize = 256;

pub(super) struct Tunnel {
    incoming: Incoming,
    pub(super) outgoing: Outgoing,
    overhead: Debt,
    /// The socket is not read until its overhead is paid for.
    pub(super) is_resting: bool,
    fault: Option<&'static str>,
}

/// What the transport must do after a read.
#[derive(Default)]
pub(super) struct AfterRead {
    pub(super) owes_reply: bool,
    pub(super) wake_at: Option<Instant>,
}

impl Tunnel {
    pub(super) fn new(response: Vec<u8>) -> Self {
        Self {
            incoming: Incoming::default(),
            outgoing: Outgoing::new(response),
            overhead: Debt::default(),
            is_resting: false,
            fault: None,
        }
    }

    /// Puts the content of binary messages in `payload`, which comes empty.
    pub(super) fn receive(
        &mut self,
        now: Instant,
        bytes: &[u8],
        payload: &mut Vec<u8>,
    ) -> AfterRead {
        let mut after = AfterRead::default();
        if self.fault.is_none() {
            let result = self.incoming.receive(bytes, payload, |control| {
                after.owes_reply = true;
                match control {
                    Control::Ping(data) => self.outgoing.answer_ping(data),
                    Control::Close => self.outgoing.close_when_idle(),
                }
            });
            if let Err(Fault(code, reason)) = result {
                (self.fault, after.owes_reply) = (Some(reason), true);
                self.outgoing.fail(code);
            }
        }
        let least = if payload.is_empty() || after.owes_reply { IDLE_READ } else { 0 };
        let rate = Rate::new(OVERHEAD, Duration::from_secs(1), OVERHEAD);
        self.overhead.spend(now, rate, (bytes.len() - payload.len()).max(least) as u32);
        if let Some(until) = self.overhead.blocked_until(now, rate).filter(|_| !self.is_resting) {
            (self.is_resting, after.wake_at) = (true, Some(until.max(now + SHORTEST_THROTTLE)));
        }
        after
    }

    /// Why it ended, if the client was the cause.
    pub(super) fn ending(&self) -> Option<Closed> {
        self.fault.map(Closed::Refused).or(self.incoming.is_closed().then_some(Closed::ByPeer))
    }
}
