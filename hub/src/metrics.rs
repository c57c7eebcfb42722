use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use runewire_core::packet::{Opcode, Side};

/// A hub's running counts. Any thread may read them.
#[derive(Debug)]
pub struct Metrics {
    open: AtomicU64,
    accepted: AtomicU64,
    from_clients: [Counts; 256],
    from_server: [Counts; 256],
    refusals: Mutex<BTreeMap<&'static str, u64>>,
}

#[derive(Debug, Default)]
struct Counts {
    packets: AtomicU64,
    bytes: AtomicU64,
}

/// All packets so far with one opcode, in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// Who sent them.
    pub from: Side,
    /// Their opcode.
    pub opcode: Opcode,
    /// How many there were, a broadcast counting once for each recipient.
    pub packets: u64,
    /// Their size before compression.
    pub bytes: u64,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        Self {
            open: AtomicU64::new(0),
            accepted: AtomicU64::new(0),
            from_clients: std::array::from_fn(|_| Counts::default()),
            from_server: std::array::from_fn(|_| Counts::default()),
            refusals: Mutex::default(),
        }
    }

    /// Connections open now.
    pub fn open_connections(&self) -> u64 {
        self.open.load(Relaxed)
    }

    /// Connections accepted so far.
    pub fn accepted_connections(&self) -> u64 {
        self.accepted.load(Relaxed)
    }

    /// The counts of every opcode that has been seen.
    pub fn traffic(&self) -> impl Iterator<Item = Traffic> {
        let all = [Side::Client, Side::Server]
            .into_iter()
            .flat_map(|from| (0..=255).map(move |code| (from, code)));
        all.map(|(from, code)| {
            let Counts { packets, bytes } = self.counts(from, Opcode(code));
            Traffic {
                from,
                opcode: Opcode(code),
                packets: packets.load(Relaxed),
                bytes: bytes.load(Relaxed),
            }
        })
        .filter(|traffic| traffic.packets > 0)
    }

    /// How often each reason for a refusal has come up.
    pub fn refusals(&self) -> BTreeMap<&'static str, u64> {
        self.refusals.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn count_open(&self) {
        self.open.fetch_add(1, Relaxed);
        self.accepted.fetch_add(1, Relaxed);
    }

    pub(crate) fn count_close(&self) {
        self.open.fetch_sub(1, Relaxed);
    }

    pub(crate) fn count_packets(&self, from: Side, frame: &[u8], copies: u64) {
        let Some(&opcode) = frame.first() else { return };
        let counts = self.counts(from, Opcode(opcode));
        counts.packets.fetch_add(copies, Relaxed);
        counts.bytes.fetch_add(copies * frame.len() as u64, Relaxed);
    }

    pub(crate) fn count_refusal(&self, reason: &'static str) {
        *self.refusals.lock().unwrap_or_else(PoisonError::into_inner).entry(reason).or_default() +=
            1;
    }

    fn counts(&self, from: Side, opcode: Opcode) -> &Counts {
        let table = if from == Side::Client { &self.from_clients } else { &self.from_server };
        &table[usize::from(opcode.0)]
    }
}
