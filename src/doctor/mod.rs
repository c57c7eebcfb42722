//! `runewire doctor`: walks a login, and says what is wrong with it.

mod mismatch;
mod walk;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use crate::dialling::{Identity, Stage, Target, seconds};

/// Walk a login to the character list, and name any fault and its fix
///
/// It shows each step of both connections with its time, and exits 0 only when all is well.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  runewire doctor --account ada
  runewire doctor shard.example.org:2593 --account ada --encrypt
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
    let server = args.target.resolve()?;
    let password = args.password.map_or_else(|| crate::password::read("Password: "), Ok)?;
    let identity = Identity::new(args.account, password, args.target.pose)?;

    let mut out = io::stdout();
    writeln!(out, "Logging in to {server} as {} ({})\n", identity.account, identity.pose)?;
    let outcome = walk::walk(server, &identity, args.timeout, |step| {
        let (verdict, detail) = step.found.map_or(("FAIL", String::new()), |found| ("ok", found));
        let (name, millis) = (name(step.stage), step.took.as_secs_f64() * 1000.0);
        let line = format!("  {verdict:4}  {name:16} {millis:8.1} ms  {detail}");
        // A closed output is reported by the lines that follow.
        let _ = writeln!(io::stdout(), "{}", line.trim_end());
    });
    let Err(fault) = outcome else {
        writeln!(out, "\nAll is well.")?;
        return Ok(ExitCode::SUCCESS);
    };
    writeln!(out, "\nFault: {fault}.")?;
    match mismatch::find(server, &identity, args.timeout, &fault) {
        Some(finding) => writeln!(out, "Cause: {}\nFix:   {}", finding.cause, finding.fix)?,
        None => writeln!(out, "Fix:   {}", fault.fix())?,
    }
    Ok(ExitCode::FAILURE)
}

fn name(stage: Stage) -> &'static str {
    match stage {
        Stage::LoginConnection => "login connection",
        Stage::ShardList => "shard list",
        Stage::Redirect => "redirect",
        Stage::GameConnection => "game connection",
        Stage::CharacterList | Stage::World | Stage::Playing => "character list",
    }
}
