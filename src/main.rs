//! The `runewire` command: arguments and wiring, with a module for each subcommand.

mod account;
mod backup;
mod client;
mod doctor;
mod inspect;
mod password;
mod play;
mod restore;
mod serve;
mod settings;
mod swarm;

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
    /// Run a shard
    Serve(serve::Args),
    Play(play::Args),
    Doctor(doctor::Args),
    Swarm(swarm::Args),
    /// Add, list or ban accounts, or change a password
    Account(account::Args),
    /// Print the default config file, with comments
    #[command(after_help = "Example:\n  runewire config > shard.toml")]
    Config,
    /// Copy a shard's data, even while it runs
    Backup(backup::Args),
    /// Put a backup in place of a stopped shard's data, keeping what it replaces
    Restore(restore::Args),
    #[command(flatten)]
    Inspect(inspect::Command),
}

fn main() -> ExitCode {
    let outcome: anyhow::Result<ExitCode> = match Cli::parse().command {
        Some(Command::Inspect(command)) => command.run(),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Doctor(args)) => doctor::run(args),
        Some(Command::Swarm(args)) => swarm::run(args),
        Some(Command::Serve(args)) => serve::run(args),
        Some(Command::Account(args)) => account::run(args),
        Some(Command::Config) => settings::print_default(),
        Some(Command::Backup(args)) => backup::run(args),
        Some(Command::Restore(args)) => restore::run(args),
        None => serve::run(serve::Args::default()),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
