//! `runewire swarm`: a load generator.

mod args;
mod bot;
mod clock;
mod crowd;
mod layout;
mod link;
mod logins;
mod meter;
mod report;
mod route;
mod schedule;
mod steps;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};

pub(crate) use args::Args;
use crowd::{ANSWER_TIME, Crowd};
use logins::check_may_dial;
use report::Report;

/// Descriptors for the standard streams, the poller, and a redirect being followed.
const SPARE_DESCRIPTORS: u64 = 32;
/// How long the bots step together before the window opens, so that it sees a steady state.
const LEAD_IN: Duration = Duration::from_secs(1);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let server = args.target.resolve()?;
    check_may_dial(server, args.own_server)?;
    let needed = u64::from(args.bots) + SPARE_DESCRIPTORS;
    let allowed = rlimit::increase_nofile_limit(needed).context("cannot raise the file limit")?;
    ensure!(
        allowed >= needed,
        "{} bots need {needed} open files and the limit is {allowed}: raise `ulimit -Hn`",
        args.bots
    );
    crate::signals::on_stop(|| IS_INTERRUPTED.store(true, Ordering::Relaxed))?;

    let report = measure(&args, &mut Crowd::new(server, &args)?)?;
    match args.json {
        true => writeln!(io::stdout(), "{}", serde_json::to_string(&report)?)?,
        false => write!(io::stdout(), "{report}")?,
    }
    let is_whole = report.is_whole() && !IS_INTERRUPTED.load(Ordering::Relaxed);
    Ok(if is_whole { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn measure(args: &Args, crowd: &mut Crowd<'_>) -> anyhow::Result<Report> {
    let started = Instant::now();
    phase(
        crowd,
        "Logging in",
        Duration::MAX,
        Some(|crowd| crowd.size() - crowd.logins.finished()),
    )?;
    let login_time = started.elapsed();
    phase(crowd, "Taking places", args.warm_up, Some(|crowd| crowd.unready()))?;
    crowd.start_pacing();
    phase(crowd, "Warming up", LEAD_IN, None)?;
    ensure!(!IS_INTERRUPTED.load(Ordering::Relaxed), "interrupted before anything was measured");

    crowd.open_window();
    let (opened_at, opened) = (SystemTime::now(), Instant::now());
    phase(crowd, "Measuring", args.seconds, None)?;
    let window = opened.elapsed();
    crowd.close_window();
    let mut report = Report::new(args, crowd, login_time, opened_at, window);

    phase(crowd, "Last answers", ANSWER_TIME, Some(|crowd| crowd.unanswered()))?;
    if !IS_INTERRUPTED.load(Ordering::Relaxed) {
        report.bots_unanswered = report.bots_stayed - crowd.count(|_| true) + crowd.unanswered();
    }
    Ok(report)
}

/// Runs the crowd under a progress bar until `limit`, or until `pending` counts no bot.
fn phase(
    crowd: &mut Crowd<'_>,
    name: &'static str,
    limit: Duration,
    pending: Option<fn(&Crowd<'_>) -> usize>,
) -> anyhow::Result<()> {
    let (total, unit) = match pending {
        Some(_) => (crowd.size() as u64, "bots"),
        None => (limit.as_secs(), "s"),
    };
    let style = ProgressStyle::with_template("{prefix:14} {wide_bar} {pos}/{len} {msg}")?;
    let bar = ProgressBar::new(total).with_style(style).with_prefix(name).with_message(unit);
    let started = Instant::now();
    while let Some(left) = limit.checked_sub(started.elapsed())
        && pending.is_none_or(|pending| pending(crowd) > 0)
        && !crowd.is_gone()
        && !IS_INTERRUPTED.load(Ordering::Relaxed)
    {
        crowd.run_for(left.min(PROGRESS_INTERVAL))?;
        let done = pending.map(|pending| total - pending(crowd) as u64);
        bar.set_position(done.unwrap_or(started.elapsed().as_secs()));
    }
    Ok(())
}
