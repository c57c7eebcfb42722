//! `runewire proxy`: relays clients to a shard, and shows what passes.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;
use std::{process, thread};

use anyhow::Context;
use runewire_inspect::Proxy;

use super::output::Output;
use super::view::View;
use crate::DEFAULT_ADDRESS;
use crate::client::resolve;

/// How long the backlog gets to drain after Ctrl-C.
const LAST_WORDS: Duration = Duration::from_secs(2);

/// Sit between clients and a shard, and show their packets as they pass
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Point the client at the --listen address. Stop with Ctrl-C.

Examples:
  runewire proxy --listen 127.0.0.1:2594 --upstream 127.0.0.1:2593
  runewire proxy --upstream shard.example.com:2593 --record session.jsonl
  runewire proxy --from client --opcode 02,22")]
pub(crate) struct Args {
    /// Where clients connect; port 0 takes any free port
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:2594")]
    listen: String,
    /// The shard's login server, as HOST or HOST:PORT
    #[arg(long, value_name = "ADDR", default_value = DEFAULT_ADDRESS)]
    upstream: String,
    /// Also write the traffic to this file, for `runewire decode`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    view: View,
}

pub(super) fn run(Args { listen, upstream, record, view }: Args) -> anyhow::Result<ExitCode> {
    let mut proxy = Proxy::bind(&listen, &resolve(&upstream)?[..], &view.options())
        .with_context(|| format!("cannot listen on {listen} for --upstream {upstream}"))?;
    if let Some(path) = record {
        let recording = proxy.record(&path, &upstream);
        proxy = recording.with_context(|| format!("cannot record to {}", path.display()))?;
    }
    let greeting = format!("listening on {}", proxy.local_addr()?);
    let traffic = proxy.start()?;
    let stopper = traffic.stopper();
    crate::signals::on_stop(move || {
        stopper.stop();
        thread::sleep(LAST_WORDS);
        process::exit(0);
    })?;

    // With --json, standard output holds nothing else.
    if view.json {
        eprintln!("{greeting}")
    } else {
        println!("{greeting}")
    }
    let mut output = Output::new(view.json, true);
    for record in traffic {
        // Players stay connected even if nobody reads the output any more.
        let _ = output.print_record(&record);
    }
    Ok(ExitCode::SUCCESS)
}
