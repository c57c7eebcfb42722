//! `runewire swarm`: a load generator.

mod bot;
mod crowd;
mod gait;
mod layout;
mod meter;
mod report;
mod rota;
mod trail;

use std::io::{self, Write};
use std::net::SocketAddr;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use crate::dialling::{Identity, Reach, Target, seconds};
use crowd::Crowd;
use layout::Scenario;
use report::Report;

/// Descriptors for the standard streams, the poller, and a redirect being followed.
const SPARE_DESCRIPTORS: u64 = 32;
/// How long the bots step together before the window opens, so that it sees a steady state.
const LEAD_IN: Duration = Duration::from_secs(1);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Load a server with bots, and measure how quickly it answers
///
/// The bots log in, go to their places, then step every 200 ms and speak every 30 s. It exits 0
/// if all of them got in and stayed.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  runewire swarm
  runewire swarm --bots 1000 --scenario plaza --seconds 30 --json
  runewire swarm --bots 5000 --scenario spread
  runewire swarm 127.0.0.1:2600 --turn-only --account-prefix bot
  runewire swarm 192.168.1.5 --own-server --password s3cret")]
pub(crate) struct Args {
    #[command(flatten)]
    target: Target,
    /// How many bots
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u16).range(1..))]
    bots: u16,
    /// Where they stand
    #[arg(long, value_enum, default_value_t = Scenario::Plaza)]
    scenario: Scenario,
    /// How long to measure for
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    seconds: Duration,
    /// Turn on the spot instead of stepping, for servers whose players block one another
    #[arg(long)]
    turn_only: bool,
    /// Accounts are this and a number from 0 [default: the scenario's name]
    #[arg(long, value_name = "TEXT")]
    account_prefix: Option<String>,
    /// The password of every account [default: password]
    #[arg(long)]
    password: Option<String>,
    /// How many logins may be under way at once
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u16).range(1..))]
    concurrent_logins: u16,
    /// The most seconds to wait, after the last login, for bots to reach their places
    #[arg(long, value_name = "S", default_value = "90", value_parser = seconds)]
    warm_up: Duration,
    /// Allow addresses other than loopback, because the server is yours. Needs --password
    #[arg(long, requires = "password")]
    own_server: bool,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    fn identity(&self, bot: usize) -> anyhow::Result<Identity> {
        let prefix = self.account_prefix.as_deref().unwrap_or(self.scenario.name());
        let password = self.password.as_deref().unwrap_or("password");
        Identity::new(format!("{prefix}{bot}"), password.into(), self.target.pose)
    }
}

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
    let is_whole = report.bots_stayed == report.bots && !IS_INTERRUPTED.load(Ordering::Relaxed);
    Ok(if is_whole { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn check_may_dial(address: SocketAddr, is_own_server: bool) -> anyhow::Result<()> {
    ensure!(
        is_own_server || Reach::of(address) == Reach::Loopback,
        "{address} is not a loopback address. A swarm can take a server down: if this one is \
         your own, say so with --own-server"
    );
    Ok(())
}

fn measure(args: &Args, crowd: &mut Crowd) -> anyhow::Result<Report> {
    let started = Instant::now();
    phase(crowd, "Logging in", Duration::MAX, Some(Crowd::logins_over))?;
    let login_time = started.elapsed();
    phase(crowd, "Taking places", args.warm_up, Some(Crowd::settled))?;
    crowd.start_pacing();
    phase(crowd, "Warming up", LEAD_IN, None)?;
    ensure!(!IS_INTERRUPTED.load(Ordering::Relaxed), "interrupted before anything was measured");

    crowd.open_window();
    let (opened_at, opened) = (SystemTime::now(), Instant::now());
    phase(crowd, "Measuring", args.seconds, None)?;
    Ok(Report::new(args, crowd, login_time, opened_at, opened.elapsed()))
}

/// Runs the crowd under a progress bar until `limit`, or until `done` counts every bot.
fn phase(
    crowd: &mut Crowd,
    name: &'static str,
    limit: Duration,
    done: Option<fn(&Crowd) -> usize>,
) -> anyhow::Result<()> {
    let (total, unit) = match done {
        Some(_) => (crowd.size() as u64, "bots"),
        None => (limit.as_secs(), "s"),
    };
    let style = ProgressStyle::with_template("{prefix:14} {wide_bar} {pos}/{len} {msg}")?;
    let bar = ProgressBar::new(total).with_style(style).with_prefix(name).with_message(unit);
    let started = Instant::now();
    while let Some(left) = limit.checked_sub(started.elapsed())
        && done.is_none_or(|done| done(crowd) < crowd.size())
        && !crowd.is_gone()
        && !IS_INTERRUPTED.load(Ordering::Relaxed)
    {
        crowd.run_for(left.min(PROGRESS_INTERVAL))?;
        bar.set_position(done.map_or(started.elapsed().as_secs(), |done| done(crowd) as u64));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_may_be_dialled_unless_the_server_is_the_users_own() {
        for address in ["127.0.0.1:1", "127.8.9.10:1", "[::1]:1", "[::ffff:127.0.0.1]:1"] {
            assert!(check_may_dial(address.parse().unwrap(), false).is_ok(), "{address}");
        }
        for address in ["0.0.0.0:1", "10.0.0.1:1", "203.0.113.5:1", "[2001:db8::1]:1"] {
            let refusal = check_may_dial(address.parse().unwrap(), false).unwrap_err();
            assert!(refusal.to_string().contains("--own-server"));
            assert!(check_may_dial(address.parse().unwrap(), true).is_ok());
        }
    }
}
