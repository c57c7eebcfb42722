//! The log, written on a thread of its own so that a reader that pauses never holds up the game.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, panic, thread};

use anyhow::Context;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

/// Lines that would take the backlog past this are counted and dropped.
const MOST_WAITING_BYTES: usize = 4 << 20;

/// How long the end of the process waits for a reader to take the last lines.
const PATIENCE: Duration = Duration::from_secs(3);

/// Dropping it waits for the lines so far to be written, and brings back the usual panic hook.
pub(super) struct Log(Arc<Queue>);

pub(super) fn start(log_packets: bool) -> anyhow::Result<Log> {
    let mut filter = EnvFilter::builder()
        .with_default_directive(LevelFilter::INFO.into())
        .from_env()
        .context("RUST_LOG")?;
    if log_packets {
        filter = filter.add_directive(format!("{}=debug", runewire_hub::PACKET_LOG).parse()?);
    }
    let queue = Arc::<Queue>::default();
    let (to_write, for_panics) = (queue.clone(), queue.clone());
    thread::Builder::new().name("log".into()).spawn(move || to_write.write_out())?;
    // A game may have set a subscriber of its own, which then stays.
    let _ = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_target(false)
        .log_internal_errors(false)
        .with_writer(queue.clone())
        .with_ansi(io::stderr().is_terminal())
        .try_init();
    // The game outlives a listener's panic, so that must not wait for the reader either.
    panic::set_hook(Box::new(move |panic| {
        let trace =
            Some(Backtrace::capture()).filter(|it| it.status() == BacktraceStatus::Captured);
        let trace = trace.map(|trace| trace.to_string()).unwrap_or_default();
        for_panics.push(format!("{panic}\n{trace}").as_bytes());
        if cfg!(panic = "abort") {
            for_panics.wait_until_written();
        }
    }));
    Ok(Log(queue))
}

impl Drop for Log {
    fn drop(&mut self) {
        if !thread::panicking() {
            drop(panic::take_hook());
        }
        self.0.wait_until_written();
    }
}

#[derive(Default)]
struct Queue {
    backlog: Mutex<Backlog>,
    changed: Condvar,
}

#[derive(Default)]
struct Backlog {
    lines: Vec<u8>,
    /// How many came after `lines` and found no room.
    lost: u64,
    /// Whether lines are waiting or being written.
    is_busy: bool,
}

impl Queue {
    fn push(&self, line: &[u8]) {
        let mut backlog = self.lock();
        match backlog.lost == 0 && backlog.lines.len() + line.len() <= MOST_WAITING_BYTES {
            true => backlog.lines.extend(line),
            false => backlog.lost += 1,
        }
        if !mem::replace(&mut backlog.is_busy, true) {
            self.changed.notify_all();
        }
    }

    fn write_out(&self) {
        loop {
            let mut backlog = self.lock();
            if backlog.lines.is_empty() && backlog.lost == 0 {
                backlog.is_busy = false;
                self.changed.notify_all();
                drop(self.changed.wait_while(backlog, |backlog| !backlog.is_busy));
                continue;
            }
            let (mut lines, lost) = (mem::take(&mut backlog.lines), mem::take(&mut backlog.lost));
            drop(backlog);
            if lost > 0 {
                lines.extend(
                    format!("WARN {lost} lines were lost while the log's reader paused\n").bytes(),
                );
            }
            // Nobody reading is no reason to stop serving.
            let _ = io::stderr().write_all(&lines);
        }
    }

    fn wait_until_written(&self) {
        drop(self.changed.wait_timeout_while(self.lock(), PATIENCE, |backlog| backlog.is_busy));
    }

    fn lock(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The subscriber writes each line whole.
impl Write for &Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.push(line);
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
