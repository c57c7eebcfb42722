//! `runewire restore`: puts a backup in place of a stopped shard's data.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::settings::DataArgs;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  runewire restore backups/monday --data /var/lib/runewire")]
pub(crate) struct Args {
    /// A folder that `runewire backup` made
    #[arg(value_name = "FROM")]
    from: PathBuf,
    #[command(flatten)]
    pub(crate) data: DataArgs,
}

pub(crate) fn run(data: &Path, Args { from, .. }: Args) -> anyhow::Result<ExitCode> {
    let kept = runewire_shard::restore(&from, data)?;
    println!("Restored {} from {}.", data.display(), from.display());
    if let Some(kept) = kept {
        println!("What it replaced is in {}.", kept.display());
    }
    Ok(ExitCode::SUCCESS)
}
