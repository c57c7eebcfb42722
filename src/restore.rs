//! `runewire restore`: puts a backup in place of a stopped shard's data.

use std::path::PathBuf;
use std::process::ExitCode;

use crate::settings::{DataArgs, Settings, folder};
use crate::storage::Storage;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  runewire restore backups/monday --data /var/lib/runewire
  runewire restore backups/monday --database postgres://runewire@db/runewire --name Atlantic

What it replaces is kept in a new folder inside the data folder, with a database too.")]
pub(crate) struct Args {
    /// A folder that `runewire backup` made
    #[arg(value_name = "FROM", value_parser = folder())]
    from: PathBuf,
    #[command(flatten)]
    pub(crate) data: DataArgs,
}

pub(crate) fn run(settings: &Settings, args: Args) -> anyhow::Result<ExitCode> {
    let kept = match Storage::of(settings)? {
        Storage::Folder(data) => {
            let kept = runewire_shard::restore(&args.from, &data)?;
            println!("Restored {} from {}.", data.display(), args.from.display());
            kept
        }
        #[cfg(feature = "postgres")]
        Storage::Postgres(database) => {
            let (shard, default) = (args.data.shard.as_deref(), &settings.shard.name);
            let restored = database.restore(&args.from, shard, default, &settings.server.data)?;
            for copied in &restored.shards {
                println!("Restored {copied} from {}.", copied.folder.display());
            }
            if !restored.has_replaced_accounts {
                println!(
                    "Other shards use the accounts, so only those that were missing were put back."
                );
            }
            restored.kept
        }
    };
    if let Some(kept) = kept {
        println!("What it replaced is in {}.", kept.display());
    }
    Ok(ExitCode::SUCCESS)
}
