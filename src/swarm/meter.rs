//! Counting and timing what the bots send and receive.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use hdrhistogram::Histogram;
use runewire_core::packet::ServerPacket;
use runewire_core::packet::mobile::MobileMoving;
use runewire_core::wire::Serial;

use super::gait::Stance;
use super::trail::{StepNumber, Trail};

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
    trails: Vec<Trail>,
    bots_by_serial: HashMap<Serial, usize>,
    /// Only watchers have sightings, and time the broadcasts that reach them.
    sightings: Vec<Option<Sightings>>,
}

impl Meter {
    /// Spaces at most `watchers` evenly among the bots.
    pub(super) fn new(bots: usize, watchers: usize) -> Self {
        let spacing = bots.div_ceil(watchers);
        Self {
            tally: Tally::default(),
            trails: (0..bots).map(|_| Trail::default()).collect(),
            bots_by_serial: HashMap::new(),
            sightings: (0..bots).map(|bot| (bot % spacing == 0).then(HashMap::new)).collect(),
        }
    }

    pub(super) fn watchers(&self) -> usize {
        self.sightings.iter().flatten().count()
    }

    pub(super) fn entered(&mut self, bot: usize, serial: Serial) {
        self.bots_by_serial.insert(serial, bot);
    }

    pub(super) fn stepped(&mut self, now: Instant, bot: usize, sequence: u8, outcome: Stance) {
        self.tally.steps_sent += 1;
        self.trails[bot].sent(now, sequence, outcome);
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
                if let Some(sent) = self.trails[bot].acknowledged(ack.sequence) {
                    self.tally.acks.record(now - sent);
                }
            }
            ServerPacket::MoveReject(_) => {
                self.tally.steps_rejected += 1;
                self.trails[bot].reset();
            }
            ServerPacket::PlayerUpdate(it) if self.bots_by_serial.get(&it.serial) == Some(&bot) => {
                self.trails[bot].reset();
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
        let seen = Stance { at: mobile.at, facing: mobile.direction };
        if let Some(sightings) = &mut self.sightings[watcher]
            && let Some(&mover) = self.bots_by_serial.get(&mobile.serial)
            && mover != watcher
            && let Some((step, sent)) =
                self.trails[mover].find(seen, sightings.get(&mover).copied())
        {
            sightings.insert(mover, step);
            self.tally.broadcasts.record(now - sent);
        }
    }
}
