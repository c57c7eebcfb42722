//! The commands that show traffic: arguments and printing around `runewire-inspect`.

mod decode;
mod encode;
mod input;
pub(crate) mod output;
mod packets;
mod proxy;
mod view;

use std::process::ExitCode;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Decode(decode::Args),
    Encode(encode::Args),
    Packets(packets::Args),
    Proxy(proxy::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let outcome = match self {
            Self::Decode(args) => decode::run(args),
            Self::Encode(args) => encode::run(args),
            Self::Packets(args) => packets::run(args),
            Self::Proxy(args) => proxy::run(args),
        };
        output::forgive_closed_pipe(outcome)
    }
}
