//! `runewire decode`: the packets in any input.

use std::process::ExitCode;

use runewire_inspect::read_from;

use super::input::Input;
use super::output::Output;
use super::view::View;

/// Show the packets in hex, a packet log, a recording, or a pcap or pcapng capture
#[derive(Debug, clap::Args)]
#[command(after_help = "\
The content tells the format. Bare hex is read for the newest client unless --client-version says
otherwise, and needs --from only for an opcode that both sides send.
The exit code is 1 if anything could not be decoded.

Examples:
  echo '02 81 07 00000000' | runewire decode --annotate
  runewire decode --from server --client-version 5.0.2b --json packets.hex
  runewire decode Razor_Packets.log
  runewire decode --from client --opcode 02,AD login.pcapng
  tcpdump -i lo -U -w - port 2593 | runewire decode")]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    view: View,
}

pub(super) fn run(Args { input, view }: Args) -> anyhow::Result<ExitCode> {
    let (options, mut output) = (view.options(), Output::new(view.json, input.is_live()));
    let mut records = read_from(input.open()?, &options).peekable();
    if records.peek().is_none() && options.from.is_none() && options.opcodes.is_empty() {
        eprintln!("the input holds no traffic");
    }
    for record in records {
        output.print_record(&input.blame(record)?)?;
    }
    output.finish()
}
