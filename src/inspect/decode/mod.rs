//! `runewire decode`: packets in hex, recordings, and packet captures.

mod capture;
mod conversation;
mod hex_lines;
mod lines;
mod recorded;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use runewire_core::ClientVersion;

use crate::inspect::output::{Output, forgive_closed_pipe};
use crate::inspect::timeline::Timeline;
use crate::inspect::view::View;
use conversation::Conversation;
use hex_lines::HexLines;
use recorded::Header;

/// Show the packets in hex lines, a recording, or a pcap or pcapng capture
#[derive(Debug, clap::Args)]
#[command(after_help = "\
The content tells the format. Hex, one packet to a line, needs --from and --client-version.
The exit code is 1 if anything could not be decoded.

Examples:
  echo '02 81 07 00000000' | runewire decode --from client --client-version 7.0.102.3
  runewire decode --from server --client-version 5.0.2b --json packets.hex
  runewire decode session.jsonl
  runewire decode --from client --opcode 02,AD login.pcapng
  tcpdump -i lo -U -w - port 2593 | runewire decode")]
pub(crate) struct Args {
    /// What to read [default: standard input]
    file: Option<PathBuf>,
    /// Such as 7.0.102.3 or 5.0.2b. In a conversation, for clients that do not state theirs
    #[arg(long, value_name = "V")]
    client_version: Option<ClientVersion>,
    #[command(flatten)]
    view: View,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let understood = decode(args);
    forgive_closed_pipe(
        understood.map(|all| if all { ExitCode::SUCCESS } else { ExitCode::FAILURE }),
    )
}

/// Says whether everything was understood.
fn decode(Args { file, client_version, view }: Args) -> anyhow::Result<bool> {
    let file = file.filter(|path| path != "-");
    // What comes down a pipe may be happening now.
    let live = !file.as_deref().is_some_and(Path::is_file);
    let (magic, rest) = open(file.as_deref()).with_context(|| {
        format!("cannot read {}", file.unwrap_or("standard input".into()).display())
    })?;
    let input = magic.as_slice().chain(rest);
    let begin = |view, assumed| Conversation::new(Timeline::new(view, live), assumed);

    if let Some(format) = capture::Format::of(&magic) {
        let mut conversation = begin(view, client_version);
        capture::follow(format, input, &mut conversation)?;
        return Ok(conversation.finish()?);
    }
    let mut lines = lines::lines(input).peekable();
    let first = lines.peek().and_then(|line| line.as_ref().ok()?.text.as_deref().ok());
    if let Some(first) = first.filter(|line| line.starts_with('{')) {
        let header = Header::parse(first).inspect(|_| drop(lines.next()));
        let mut conversation =
            begin(view, client_version.or(header.and_then(|h| h.client_version)));
        recorded::follow(lines, &mut conversation)?;
        return Ok(conversation.finish()?);
    }
    let (Some(from), Some(version)) = (view.from, client_version) else {
        ensure!(lines.peek().is_some(), "the input is empty");
        bail!(
            "the input is not a recording, pcap or pcapng; to read it as packets in hex, \
             give both --from and --client-version"
        );
    };
    let packets = HexLines { from, caps: version.capabilities(), view: &view };
    Ok(packets.print(lines, &mut Output::new(view.json, live))?)
}

/// The first bytes, which tell a capture, and the rest.
fn open(path: Option<&Path>) -> io::Result<(Vec<u8>, Box<dyn Read>)> {
    let mut input: Box<dyn Read> = match path {
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(io::stdin()),
    };
    let mut magic = Vec::new();
    input.by_ref().take(4).read_to_end(&mut magic)?;
    Ok((magic, input))
}
