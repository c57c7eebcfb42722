//! Counting and timing what the bots send and receive.

use std::collections::HashMap;
use std::time::Duration;

use hdrhistogram::Histogram;
use runewire_core::Instant;
use runewire_core::packet::ServerPacket;
use runewire_core::packet::mobile::MobileMoving;
use runewire_core::wire::Serial;

use super::route::Placement;
use super::steps::{StepLog, StepNumber};

/// A histogram of times, in microseconds to three figures.
#[derive(Debug)]
pub(super) struct Times(pub(super) Histogram<u64>);

impl Default for Times {
    fn default() -> Self {
        const HOUR: u64 = 3_600_000_000;
        Self(Histogram::new_with_max(HOUR, 3).expect("the bounds are valid"))
    }
}

impl Times {
    pub(super) fn record(&mut self, time: Duration) {
        self.0.saturating_record(time.as_micros() as u64);
    }
}

/// All that one window measures.
#[derive(Debug, Default)]
pub(super) struct Tally {
    pub(super) steps_sent: u64,
    /// Those of them that were sent by bots which read the answers.
    pub(super) decoder_steps: u64,
    pub(super) steps_rejected: u64,
    pub(super) steps_skipped: u64,
    pub(super) speeches: u64,
    pub(super) packets: u64,
    pub(super) moves: u64,
    pub(super) bytes: u64,
    pub(super) acks: Times,
    pub(super) broadcasts: Times,
    pub(super) lateness: Times,
}

/// The step at which a watcher last saw each other bot.
type Sightings = HashMap<usize, StepNumber>;

#[derive(Debug)]
pub(super) struct Meter {
    pub(super) tally: Tally,
    logs: Vec<StepLog>,
    bots_by_serial: HashMap<Serial, usize>,
    /// Only watchers have sightings, and time the broadcasts that reach them.
    sightings: Vec<Option<Sightings>>,
}

impl Meter {
    pub(super) fn new(bots: usize, watchers: impl Iterator<Item = usize>) -> Self {
        let mut sightings = vec![None; bots];
        watchers.for_each(|bot| sightings[bot] = Some(Sightings::new()));
        Self {
            tally: Tally::default(),
            logs: (0..bots).map(|_| StepLog::default()).collect(),
            bots_by_serial: HashMap::new(),
            sightings,
        }
    }

    pub(super) fn watchers(&self) -> usize {
        self.sightings.iter().flatten().count()
    }

    pub(super) fn entered(&mut self, bot: usize, serial: Serial) {
        self.bots_by_serial.insert(serial, bot);
    }

    pub(super) fn stepped(&mut self, now: Instant, bot: usize, sequence: u8, outcome: Placement) {
        self.tally.steps_sent += 1;
        self.logs[bot].sent(now, sequence, outcome);
    }

    #[inline]
    pub(super) fn received(&mut self, now: Instant, bot: usize, packet: &ServerPacket<'_>) {
        self.tally.packets += 1;
        match packet {
            ServerPacket::MobileMoving(mobile) => {
                self.tally.moves += 1;
                if self.sightings[bot].is_some() {
                    self.time_broadcast(now, bot, mobile);
                }
            }
            other => self.received_other(now, bot, other),
        }
    }

    fn received_other(&mut self, now: Instant, bot: usize, packet: &ServerPacket<'_>) {
        match packet {
            ServerPacket::MoveAck(ack) => {
                if let Some(sent) = self.logs[bot].acknowledged(ack.sequence) {
                    self.tally.acks.record(now - sent);
                }
            }
            ServerPacket::MoveReject(_) => {
                self.tally.steps_rejected += 1;
                self.logs[bot].reset();
            }
            ServerPacket::PlayerUpdate(it) if self.bots_by_serial.get(&it.serial) == Some(&bot) => {
                self.logs[bot].reset();
            }
            // It has taken steps out of view, which the watcher will never be shown.
            ServerPacket::MobileIncoming(incoming) => {
                if let Some(sightings) = &mut self.sightings[bot]
                    && let Some(mover) = self.bots_by_serial.get(&incoming.mobile.serial)
                {
                    sightings.remove(mover);
                }
            }
            _ => {}
        }
    }

    fn time_broadcast(&mut self, now: Instant, watcher: usize, mobile: &MobileMoving) {
        let seen = Placement { at: mobile.at, facing: mobile.direction };
        if let Some(sightings) = &mut self.sightings[watcher]
            && let Some(&mover) = self.bots_by_serial.get(&mobile.serial)
            && mover != watcher
            && let Some((step, sent)) = self.logs[mover].find(seen, sightings.get(&mover).copied())
        {
            sightings.insert(mover, step);
            self.tally.broadcasts.record(now - sent);
        }
    }
}
