//! `runewire doctor`: walks a login, and says what is wrong with it.

mod attempt;
mod mismatch;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use runewire_client::{FaultKind, Stage};

use crate::dialling::{Target, describe_queue, fix, seconds};
use attempt::{Attempt, Setback, Step};

/// Walk a login to the character list, and name any fault and its fix
///
/// It shows each step of both connections with its time, and exits 0 only when all is well.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  runewire doctor --account ada
  runewire doctor shard.example.org:2593 --account ada --encrypt
  runewire doctor 192.168.1.5 --account ada --shard Britannia --ignore-redirect
  runewire doctor --account ada --password s3cret --client-version 5.0.9.1 --timeout 3")]
pub(crate) struct Args {
    #[command(flatten)]
    target: Target,
    /// The account to log in to
    #[arg(long, value_name = "NAME")]
    account: String,
    /// Its password [default: asked for, or read from standard input]
    #[arg(long)]
    password: Option<String>,
    /// How many seconds to wait at each step
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    timeout: Duration,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { target, account, password, timeout } = args;
    let server = target.resolve()?;
    let password = password.map_or_else(|| crate::password::read("Password: "), Ok)?;
    let login = target.login(&account, &password)?;

    let mut out = io::stdout();
    writeln!(out, "Logging in to {server} as {account} ({})\n", target.client)?;
    let (ignores_redirect, last_stage) = (target.ignore_redirect, Stage::CharacterList);
    let attempt = Attempt { server, timeout, ignores_redirect, last_stage };
    let Some(Setback { fault, queue, shards }) = attempt.run(login.clone(), show)? else {
        writeln!(out, "\nAll is well.")?;
        return Ok(ExitCode::SUCCESS);
    };
    if let (Some(wait), FaultKind::Stalled(_)) = (queue, &fault.kind) {
        writeln!(out, "\nFault: the login is in a queue, with {}.", describe_queue(wait))?;
        writeln!(out, "Fix:   Try again later, or wait for your turn with a longer --timeout.")?;
        return Ok(ExitCode::FAILURE);
    }
    writeln!(out, "\nFault: {fault}.")?;
    // A server that queues a login has understood it.
    match queue.is_none().then(|| mismatch::find(attempt, &login, target.client, &fault)).flatten()
    {
        Some(finding) => writeln!(out, "Cause: {}\nFix:   {}", finding.cause, finding.fix)?,
        None => writeln!(out, "Fix:   {}", fix(&fault, target.client, &shards))?,
    }
    Ok(ExitCode::FAILURE)
}

fn show(step: Step, took: Duration) {
    let (verdict, name, detail) = match step {
        Step::Passed(stage, found) => ("ok", name(stage), found),
        Step::Queued(wait) => ("wait", "login queue", describe_queue(wait)),
        Step::Failed(stage) => ("FAIL", name(stage), String::new()),
    };
    let millis = took.as_secs_f64() * 1000.0;
    let line = format!("  {verdict:4}  {name:16} {millis:8.1} ms  {detail}");
    // A closed output is reported by the lines that follow.
    let _ = writeln!(io::stdout(), "{}", line.trim_end());
}

fn name(stage: Stage) -> &'static str {
    match stage {
        Stage::LoginConnection => "login connection",
        Stage::ShardList => "shard list",
        Stage::ShardChoice => "choice of shard",
        Stage::Redirect => "redirect",
        Stage::GameConnection => "game connection",
        _ => "character list",
    }
}
