//! `runewire backup`: copies a shard's data, whether or not a server is running.

use std::path::PathBuf;
use std::process::ExitCode;

use crate::settings::{DataArgs, Settings, folder};
use crate::storage::Storage;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  runewire backup backups/monday
  runewire backup backups/monday --database postgres://runewire@db/runewire
  runewire backup backups/atlantic --database postgres://runewire@db/runewire --name Atlantic

From a database, every shard is copied unless --name picks one.")]
pub(crate) struct Args {
    /// A new or empty folder for the copy
    #[arg(value_name = "TO", value_parser = folder())]
    to: PathBuf,
    #[command(flatten)]
    pub(crate) data: DataArgs,
}

pub(crate) fn run(settings: &Settings, args: Args) -> anyhow::Result<ExitCode> {
    match Storage::of(settings)? {
        Storage::Folder(data) => {
            runewire_shard::back_up(&data, &args.to)?;
            println!("Copied {} to {}.", data.display(), args.to.display());
        }
        #[cfg(feature = "postgres")]
        Storage::Postgres(database) => {
            for copied in database.back_up(args.data.shard.as_deref(), &args.to)? {
                println!("Copied {copied} to {}.", copied.folder.display());
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
