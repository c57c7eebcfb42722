//! `runewire encode`: lines of JSON to lines of hex.

use std::process::ExitCode;

use runewire_core::ClientVersion;
use runewire_core::packet::Side;
use runewire_core::wire::Bytes;
use runewire_inspect::encode_lines;

use super::input::Input;
use super::output::Output;
use super::view::side_parser;

/// Turn lines of JSON, as `decode --json` prints them, into lines of hex
#[derive(Debug, clap::Args)]
#[command(
    after_help = r#"Each line needs only `name` and `fields`. The exit code is 1 if any could not be encoded.

Examples:
  echo '{"name": "Ping", "fields": {"sequence": 5}}' | runewire encode
  runewire decode --json --from server new.hex | runewire encode --client-version 5.0.9.1"#
)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// Who sends the packets. Lines that name the other side as their sender are passed over
    #[arg(long, value_parser = side_parser(), ignore_case = true)]
    from: Option<Side>,
    /// The client to lay them out for
    #[arg(long, value_name = "V", default_value_t)]
    client_version: ClientVersion,
}

pub(super) fn run(Args { input, from, client_version }: Args) -> anyhow::Result<ExitCode> {
    let mut output = Output::new(false, input.is_live());
    for line in encode_lines(input.open()?, from, client_version) {
        match input.blame(line)? {
            Ok(bytes) => output.print(&Bytes(&bytes))?,
            Err(fault) => output.complain(format_args!("error: {fault}"))?,
        }
    }
    output.finish()
}
