//! `runewire decode`: packets in hex.

mod hex_lines;
mod lines;

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use runewire_core::ClientVersion;
use runewire_core::packet::Side;

use crate::inspect::description::Secrets;
use crate::inspect::output::{Output, forgive_closed_pipe};
use crate::inspect::side_parser;
use hex_lines::HexLines;

/// Show the fields of packets written in hex, one to a line
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  echo '02 81 07 00000000' | runewire decode --from client --client-version 7.0.102.3
  runewire decode --from server --client-version 5.0.2b --json packets.hex")]
pub(crate) struct Args {
    /// What to read [default: standard input]
    file: Option<PathBuf>,
    /// Who sent the packets
    #[arg(long, value_parser = side_parser(), ignore_case = true)]
    from: Side,
    /// The client's version, such as 7.0.102.3 or 5.0.2b
    #[arg(long, value_name = "V")]
    client_version: ClientVersion,
    /// Print one JSON object per line
    #[arg(long)]
    json: bool,
    /// Show passwords and keys
    #[arg(long)]
    reveal: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    forgive_closed_pipe(decode(args))
}

fn decode(args: Args) -> anyhow::Result<ExitCode> {
    let input: Box<dyn Read> = match &args.file {
        Some(path) => {
            Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?)
        }
        None => Box::new(io::stdin()),
    };
    let (caps, secrets) = (args.client_version.capabilities(), Secrets::revealed_if(args.reveal));
    let packets = HexLines { from: args.from, caps, secrets, opcodes: &[] };
    let all_parsed = packets.print(lines::lines(input), &mut Output::new(args.json, true))?;
    Ok(if all_parsed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
