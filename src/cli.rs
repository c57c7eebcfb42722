//! The arguments, and which subcommand they run.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use runewire_shard::Rules;

use crate::settings::{DataArgs, OwnTable, Values, without_passwords};
use crate::{account, backup, restore, serve, world};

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
    #[cfg(feature = "play")]
    Play(crate::play::Args),
    #[cfg(feature = "tools")]
    Doctor(crate::doctor::Args),
    #[cfg(feature = "tools")]
    Swarm(crate::swarm::Args),
    /// Add, list or ban accounts, or change a password
    Account(account::Args),
    /// Export or import fixtures and spawn points, or add the starter town
    World(world::Args),
    /// Print the default config file, with comments
    #[command(after_help = "Example:\n  runewire config > shard.toml")]
    Config,
    /// Copy a shard's data, even while it runs
    Backup(backup::Args),
    /// Put a backup in place of a stopped shard's data, keeping what it replaces
    Restore(restore::Args),
    /// Copy a data folder into PostgreSQL, or a shard from there back to a folder
    #[cfg(feature = "postgres")]
    Migrate(crate::migrate::Args),
    #[cfg(feature = "tools")]
    #[command(flatten)]
    Inspect(crate::inspect::Command),
}

pub(crate) fn run<T: Values>(table: OwnTable<T>, rules: impl FnOnce(T) -> Rules) -> ExitCode {
    let command = parse().command.unwrap_or_else(|| Command::Serve(serve::Args::default()));
    command.run(&table, rules).unwrap_or_else(|error| {
        eprintln!("error: {}", without_passwords(&format!("{error:#}")));
        ExitCode::FAILURE
    })
}

/// A complaint about an argument quotes it, and that may be a URL with its password.
fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let (said, safe) = (error.to_string(), without_passwords(&error.to_string()));
        if said == safe {
            error.exit();
        }
        eprint!("{safe}");
        std::process::exit(error.exit_code())
    })
}

impl Command {
    fn run<T: Values>(
        self,
        table: &OwnTable<T>,
        rules: impl FnOnce(T) -> Rules,
    ) -> anyhow::Result<ExitCode> {
        // Made for every subcommand, so that an author hears at once of a table that cannot work.
        let default_file = table.default_file()?;
        let settings = |data: &DataArgs| data.settings(table).map(|(ours, _)| ours);
        match self {
            Self::Serve(args) => {
                let (settings, own) = args.data.settings(table)?;
                serve::run(args, settings, || rules(own))
            }
            Self::World(args) => {
                let (settings, own) = args.data.settings(table)?;
                world::run(args, settings, || rules(own))
            }
            Self::Account(args) => account::run(&settings(&args.data)?, args),
            Self::Backup(args) => backup::run(&settings(&args.data)?, args),
            Self::Restore(args) => restore::run(&settings(&args.data)?, args),
            #[cfg(feature = "postgres")]
            Self::Migrate(args) => crate::migrate::run(&settings(&args.data)?, args),
            Self::Config => {
                io::stdout().write_all(default_file.as_bytes())?;
                Ok(ExitCode::SUCCESS)
            }
            #[cfg(feature = "play")]
            Self::Play(args) => crate::play::run(args),
            #[cfg(feature = "tools")]
            Self::Doctor(args) => crate::doctor::run(args),
            #[cfg(feature = "tools")]
            Self::Swarm(args) => crate::swarm::run(args),
            #[cfg(feature = "tools")]
            Self::Inspect(command) => command.run(),
        }
    }
}
