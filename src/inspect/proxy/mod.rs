//! `runewire proxy`: relays clients to a shard, and shows what passes.

mod observer;
mod recorder;
mod relay;

use std::net::TcpListener;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{process, thread};

use anyhow::{Context, ensure};
use runewire_core::ClientVersion;

use crate::DEFAULT_ADDRESS;
use crate::client::resolve;
use crate::inspect::logins::Logins;
use crate::inspect::timeline::Timeline;
use crate::inspect::view::View;
use observer::{Observer, Report};
use recorder::Recorder;
use relay::Proxy;

/// How many reads may wait to be printed. Past that they go unprinted, so that no player waits.
const BACKLOG: usize = 4096;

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
    /// The version of clients that do not state theirs, such as 5.0.2b
    #[arg(long, value_name = "V")]
    client_version: Option<ClientVersion>,
    #[command(flatten)]
    view: View,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { listen, upstream, record, client_version, view } = args;
    let addresses = resolve(&upstream)?;
    let listener =
        TcpListener::bind(&listen).with_context(|| format!("cannot listen on {listen}"))?;
    let local = listener.local_addr()?;
    ensure!(
        !addresses.iter().any(|address| relay::leads_to(*address, local)),
        "--upstream {upstream} is the proxy itself: give --listen another port"
    );
    let recorder = record.map(|path| Recorder::create(&path, &upstream, view.secrets()));

    let (reports, to_print) = mpsc::sync_channel(BACKLOG);
    let observer =
        Observer::new(Logins::new(client_version), recorder.transpose()?, reports.clone());
    ctrlc::set_handler(move || {
        let _ = reports.try_send(Report::Stop);
        thread::sleep(LAST_WORDS);
        process::exit(0);
    })?;

    let greeting = format!("listening on {local}");
    // With --json, standard output holds nothing else.
    if view.json {
        eprintln!("{greeting}")
    } else {
        println!("{greeting}")
    }
    let proxy = Arc::new(Proxy::new(addresses, observer));
    thread::spawn(move || proxy.serve(&listener));

    let mut timeline = Timeline::new(view, true);
    for report in to_print {
        // Players stay connected even if nobody reads the output any more.
        let _ = match report {
            Report::Traffic(stamp, events) => timeline.show(stamp, events),
            Report::Trouble(why) => timeline.report(why),
            Report::Stop => break,
        };
    }
    Ok(ExitCode::SUCCESS)
}
