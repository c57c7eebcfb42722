//! The `runewire` command: arguments and wiring, with a module for each subcommand.

mod decode;
mod inspect;
mod packets;
mod proxy;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Where the server listens, and the tools dial, unless told otherwise.
const DEFAULT_ADDRESS: &str = "127.0.0.1:2593";

/// An Ultima Online shard, and tools for the protocol. With no command, it serves.
#[derive(Debug, Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    Decode(decode::Args),
    Packets(packets::Args),
    Proxy(proxy::Args),
}

fn main() -> ExitCode {
    let outcome: anyhow::Result<ExitCode> = match Cli::parse().command {
        Some(Command::Decode(args)) => decode::run(args),
        Some(Command::Packets(args)) => packets::run(args),
        Some(Command::Proxy(args)) => proxy::run(args),
        None => Err(anyhow::anyhow!("nothing serves {DEFAULT_ADDRESS} yet")),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
