//! `runewire backup`: copies a shard's data, whether or not a server is running.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::settings::DataArgs;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  runewire backup backups/monday")]
pub(crate) struct Args {
    /// A new or empty folder for the copy
    #[arg(value_name = "TO")]
    to: PathBuf,
    #[command(flatten)]
    pub(crate) data: DataArgs,
}

pub(crate) fn run(data: &Path, Args { to, .. }: Args) -> anyhow::Result<ExitCode> {
    runewire_shard::back_up(data, &to)?;
    println!("Copied {} to {}.", data.display(), to.display());
    Ok(ExitCode::SUCCESS)
}
