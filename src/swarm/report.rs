//! The results, for people and as JSON.

use std::collections::BTreeMap;
use std::fmt;
use std::time::{Duration, SystemTime};

use indicatif::{HumanBytes, HumanCount};
use serde::Serialize;

use super::args::Args;
use super::bot::Bot;
use super::crowd::{ANSWER_TIME, Crowd};
use super::layout::mean_in_view;
use super::meter::Times;

/// Beyond this much lateness in milliseconds, the figures say as much about the swarm as the server.
const TOLERABLE_LAG: f64 = 10.0;

/// Its field names are the keys of `--json`, which must stay compatible.
#[derive(Debug, Serialize)]
pub(super) struct Report {
    scenario: &'static str,
    turn_only: bool,
    bots: usize,
    bots_logged_in: usize,
    pub(super) bots_stayed: usize,
    pub(super) bots_unanswered: usize,
    decoders: usize,
    failures: BTreeMap<String, usize>,
    login_seconds: f64,
    window_start_unix: f64,
    window_end_unix: f64,
    seconds: f64,
    mean_in_view: f64,
    steps_sent: u64,
    decoder_steps_sent: u64,
    steps_acked: u64,
    steps_rejected: u64,
    steps_skipped: u64,
    speeches_sent: u64,
    packets_delivered: u64,
    moves_delivered: u64,
    bytes_delivered: u64,
    ack_latency_ms: Option<Percentiles>,
    broadcast_latency_ms: Option<Percentiles>,
    broadcast_watchers: usize,
    send_lag_ms: Option<Percentiles>,
}

#[derive(Debug, Serialize)]
struct Percentiles {
    samples: u64,
    p50: f64,
    p90: f64,
    p99: f64,
    max: f64,
}

impl Percentiles {
    fn of(Times(histogram): &Times) -> Option<Self> {
        let at = |quantile| histogram.value_at_quantile(quantile) as f64 / 1000.0;
        let samples = histogram.len();
        (samples > 0).then(|| Self {
            samples,
            p50: at(0.5),
            p90: at(0.9),
            p99: at(0.99),
            max: at(1.0),
        })
    }
}

impl Report {
    pub(super) fn new(
        args: &Args,
        crowd: &Crowd<'_>,
        login_time: Duration,
        opened: SystemTime,
        window: Duration,
    ) -> Self {
        let (tally, places) = (&crowd.meter.tally, crowd.places());
        let opened = opened.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        Self {
            scenario: args.scenario.name(),
            turn_only: args.turn_only,
            bots: crowd.size(),
            bots_logged_in: crowd.logins.entered,
            bots_stayed: places.len(),
            bots_unanswered: 0,
            decoders: crowd.count(Bot::decodes),
            failures: crowd.logins.failures.clone(),
            login_seconds: login_time.as_secs_f64(),
            window_start_unix: opened.as_secs_f64(),
            window_end_unix: (opened + window).as_secs_f64(),
            seconds: window.as_secs_f64(),
            mean_in_view: mean_in_view(&places),
            steps_sent: tally.steps_sent,
            decoder_steps_sent: tally.decoder_steps,
            steps_acked: tally.acks.0.len(),
            steps_rejected: tally.steps_rejected,
            steps_skipped: tally.steps_skipped,
            speeches_sent: tally.speeches,
            packets_delivered: tally.packets,
            moves_delivered: tally.moves,
            bytes_delivered: tally.bytes,
            ack_latency_ms: Percentiles::of(&tally.acks),
            broadcast_latency_ms: Percentiles::of(&tally.broadcasts),
            broadcast_watchers: crowd.meter.watchers(),
            send_lag_ms: Percentiles::of(&tally.lateness),
        }
    }

    /// Whether every bot got in, stayed and was answered.
    pub(super) fn is_whole(&self) -> bool {
        self.bots_stayed == self.bots && self.bots_unanswered == 0
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scenario, bots, bots_logged_in, bots_stayed, login_seconds, seconds, .. } = self;
        let Self { window_start_unix: start, window_end_unix: end, mean_in_view, .. } = self;
        let turning = if self.turn_only { ", turning only" } else { "" };
        writeln!(
            f,
            "Scenario   {scenario}{turning}, with a mean of {mean_in_view:.1} others in view"
        )?;
        writeln!(
            f,
            "Bots       {bots_logged_in} of {bots} got in (in {login_seconds:.1} s), and {bots_stayed} stayed"
        )?;
        for (fault, count) in &self.failures {
            writeln!(f, "           {count} lost: {fault}")?;
        }
        if let count @ 1.. = self.bots_unanswered {
            writeln!(
                f,
                "           {count} got no answer to their steps, {ANSWER_TIME:?} after the window"
            )?;
        }
        writeln!(f, "Window     {seconds:.1} s, from Unix time {start:.3} to {end:.3}")?;

        let [sent, acked, rejected, skipped] =
            [self.steps_sent, self.steps_acked, self.steps_rejected, self.steps_skipped]
                .map(HumanCount);
        writeln!(
            f,
            "Steps      {sent} sent, {acked} acknowledged, {rejected} rejected, {skipped} skipped"
        )?;
        let (packets, bytes) =
            (HumanCount(self.packets_delivered), HumanBytes(self.bytes_delivered));
        let rate = HumanCount((self.packets_delivered as f64 / seconds) as u64);
        writeln!(f, "Delivered  {packets} packets ({rate} a second), {bytes}")?;

        writeln!(f, "\nLatency, ms      p50      p90      p99      max      samples")?;
        for (name, row) in
            [("ack", &self.ack_latency_ms), ("broadcast", &self.broadcast_latency_ms)]
        {
            let Some(Percentiles { samples, p50, p90, p99, max }) = row else {
                writeln!(f, "{name:11} none arrived")?;
                continue;
            };
            let samples = HumanCount(*samples).to_string();
            writeln!(f, "{name:11} {p50:8.2} {p90:8.2} {p99:8.2} {max:8.2} {samples:>12}")?;
        }
        if self.decoders < *bots_stayed {
            let (decoders, steps) = (self.decoders, HumanCount(self.decoder_steps_sent));
            writeln!(
                f,
                "\nAnswers and packets are counted at the {decoders} bots that decode, which sent {steps} steps."
            )?;
        }
        if self.broadcast_watchers < *bots {
            writeln!(
                f,
                "\nBroadcast latency is sampled, at {} of the bots.",
                self.broadcast_watchers
            )?;
        }
        if let Some(lag) = self.send_lag_ms.as_ref().filter(|lag| lag.p99 > TOLERABLE_LAG) {
            writeln!(
                f,
                "\nThe swarm itself ran late, by {:.0} ms at p99, which adds to the latencies.",
                lag.p99
            )?;
        }
        Ok(())
    }
}
