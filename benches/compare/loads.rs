//! What is asked of each server, and what is measured meanwhile.

use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::server::{Contender, Runtime, Server, Usage};

const SECONDS: &str = "5";

pub(crate) struct Load {
    pub(crate) name: &'static str,
    runtime: Runtime,
    work: Work,
}

#[derive(Clone, Copy)]
enum Work {
    /// So many bots in a scenario, with these further arguments of `swarm`.
    Steps(&'static str, u16, &'static [&'static str]),
    /// So many new accounts, whose passwords are hashed at full strength.
    Logins(u16),
}

pub(crate) const ALL: [Load; 9] = {
    const fn load(name: &'static str, runtime: Runtime, work: Work) -> Load {
        Load { name, runtime, work }
    }
    let (few, many) = (Work::Steps("spread", 500, &[]), Work::Steps("spread", 2000, &[]));
    [
        load("500 spread, smol", Runtime::Smol(1), few),
        load("2,000 spread, smol", Runtime::Smol(1), many),
        load("500 spread, std", Runtime::Std, few),
        load("2,000 spread, std", Runtime::Std, many),
        load("500 spread, 2 I/O threads", Runtime::Smol(2), few),
        load("2,000 spread, 2 I/O threads", Runtime::Smol(2), many),
        load("1,000 in view, plain", Runtime::Smol(1), Work::Steps("plaza", 1000, &[])),
        load(
            "1,000 in view, encrypted",
            Runtime::Smol(1),
            Work::Steps("plaza", 1000, &["--encrypt"]),
        ),
        load("200 logins", Runtime::Smol(1), Work::Logins(200)),
    ]
};

pub(crate) struct Figure {
    pub(crate) name: &'static str,
    pub(crate) value: f64,
}

/// The part of `swarm --json` that is used.
#[derive(Deserialize)]
struct Report {
    login_seconds: f64,
    window_start_unix: f64,
    window_end_unix: f64,
    steps_sent: f64,
    ack_latency_ms: Latency,
}

#[derive(Deserialize)]
struct Latency {
    p99: f64,
}

impl Load {
    pub(crate) fn run(&self, contender: &Contender) -> Result<Vec<Figure>> {
        let figures = match self.work {
            Work::Steps(scenario, bots, flags) => {
                let server = contender.serve(self.runtime, &format!("{scenario}{bots}"), bots)?;
                self.steps(&server, scenario, bots, flags)?
            }
            Work::Logins(bots) => logins(&contender.serve_afresh(self.runtime)?, bots)?,
        };
        Ok(figures.into_iter().map(|(name, value)| Figure { name, value }).collect())
    }

    fn steps(
        &self,
        server: &Server,
        scenario: &str,
        bots: u16,
        flags: &[&str],
    ) -> Result<Vec<(&'static str, f64)>> {
        let mut command = swarm(server, bots, SECONDS);
        command.args(["--scenario", scenario, "--account-prefix", "bot", "--decoders", "50"]);
        let (mut running, mut samples) = (command.args(flags).spawn()?, Vec::new());
        while running.try_wait()?.is_none() {
            samples.push(server.usage()?);
            thread::sleep(Duration::from_millis(100));
        }
        samples.push(server.usage()?);
        let report = finish(running)?;
        let start = Usage::at(&samples, report.window_start_unix)?;
        let end = Usage::at(&samples, report.window_end_unix)?;
        let per_step = |seconds: f64| seconds * 1e6 / report.steps_sent;
        let mut figures = vec![
            ("CPU per step, µs", per_step(end.cpu_seconds - start.cpu_seconds)),
            ("p99 ack, ms", report.ack_latency_ms.p99),
            (
                "memory per player, KiB",
                (end.resident_kib - samples[0].resident_kib) / f64::from(bots),
            ),
        ];
        if matches!(self.runtime, Runtime::Smol(2..)) {
            let own = per_step(end.main_thread_seconds - start.main_thread_seconds);
            figures.insert(1, ("the service's thread, µs", own));
        }
        Ok(figures)
    }
}

/// Some who are in the world already walk throughout.
fn logins(server: &Server, bots: u16) -> Result<Vec<(&'static str, f64)>> {
    let walkers =
        swarm(server, 10, "3").args(["--scenario", "spread", "--warm-up", "0.1"]).spawn()?;
    thread::sleep(Duration::from_secs(1));
    let newcomers = finish(swarm(server, bots, "0.3").arg("--turn-only").spawn()?)?;
    Ok(vec![
        ("logins a second", f64::from(bots) / newcomers.login_seconds),
        ("a walker's p99 ack, ms", finish(walkers)?.ack_latency_ms.p99),
    ])
}

/// This checkout's swarm, for both servers.
fn swarm(server: &Server, bots: u16, seconds: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_runewire"));
    command.args(["swarm", &server.address.to_string(), "--json", "--seconds", seconds]);
    command.args(["--bots", &bots.to_string()]).stdout(Stdio::piped());
    command
}

fn finish(swarm: Child) -> Result<Report> {
    let output = swarm.wait_with_output()?;
    let text = String::from_utf8_lossy(&output.stdout);
    ensure!(output.status.success(), "the swarm lost bots: {text}");
    serde_json::from_str(&text).context("cannot read the swarm's report")
}
