//! `runewire migrate`: copies a data folder into PostgreSQL, or a shard from there to a folder.

use std::process::ExitCode;

use anyhow::bail;

use crate::settings::{DataArgs, Settings};
use crate::storage::Storage;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  runewire migrate --data runewire-data --database postgres://runewire@db/runewire --name Atlantic
  runewire migrate --to folder --data atlantic --database postgres://runewire@db/runewire --name Atlantic

The shard must be stopped. The copy is read back and checked, its source stays as it is, and
nothing is overwritten.")]
pub(crate) struct Args {
    /// Which way to copy
    #[arg(long, value_enum, default_value_t)]
    to: Destination,
    #[command(flatten)]
    pub(crate) data: DataArgs,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Destination {
    /// From the data folder into the database
    #[default]
    #[value(alias = "postgres", alias = "postgresql")]
    Database,
    /// From the database into the data folder, which must be new or empty
    #[value(alias = "sqlite")]
    Folder,
}

pub(crate) fn run(settings: &Settings, args: Args) -> anyhow::Result<ExitCode> {
    let Storage::Postgres(database) = Storage::of(settings)? else {
        bail!(
            "there is no database to migrate to or from; give --database or set RUNEWIRE_DATABASE"
        );
    };
    let (folder, shard) = (&settings.server.data, args.data.shard.as_deref());
    match args.to {
        Destination::Database => {
            let copied = database.import(folder, shard, &settings.shard.name)?;
            println!("Copied and checked {copied}, from {} to {database}.", folder.display());
        }
        Destination::Folder => {
            let copied = database.export(shard, folder)?;
            println!("Copied and checked {copied}, from {database} to {}.", folder.display());
        }
    }
    Ok(ExitCode::SUCCESS)
}
