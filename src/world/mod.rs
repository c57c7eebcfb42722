//! `runewire world`: writes and reads an area's fixtures and spawn points.

mod export;
mod import;
mod offline;
mod plan;
mod source;
pub(crate) mod starter;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use runewire_core::wire::Facet;
use runewire_shard::Rules;

use self::export::{Corners, Extent};
use self::offline::OfflineWorld;
use self::source::Source;
use crate::settings::{DataArgs, Settings};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
The server must be stopped. Give the same --config and --client-files as to serve.

Examples:
  runewire world export britain.toml --area 1400,1500,1700,1800 --facet 0
  runewire world import britain.toml
  runewire world import --starter")]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    pub(crate) data: DataArgs,
    /// Your Ultima Online folder, for walls, water and heights [default: open ground]
    #[arg(long, value_name = "DIR", global = true)]
    client_files: Option<PathBuf>,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Write the items that are fixed in place, and the spawn points, as TOML
    Export {
        /// Where to write [default: standard output]
        file: Option<PathBuf>,
        /// Only what is between these two corners [default: everywhere]
        #[arg(long, value_name = "X1,Y1,X2,Y2")]
        area: Option<Corners>,
        /// Only what is on this facet [default: all]
        #[arg(long, value_name = "NUMBER", value_parser = clap::value_parser!(u8).range(..=5))]
        facet: Option<u8>,
    },
    /// Add what a file lists, all or nothing; what is there already is not doubled
    Import {
        /// A file as `export` writes it
        #[arg(required_unless_present = "starter", conflicts_with = "starter")]
        file: Option<PathBuf>,
        /// Add a banker, a shopkeeper, a door and a sign at each start city that lacks them
        #[arg(long)]
        starter: bool,
    },
}

pub(crate) fn run(
    args: Args,
    mut settings: Settings,
    rules: impl FnOnce() -> Rules,
) -> anyhow::Result<ExitCode> {
    settings.server.client_files = args.client_files.or(settings.server.client_files);
    match args.action {
        Action::Export { file, area, facet } => {
            let world = OfflineWorld::open_existing(&settings, rules())?;
            export(world, Extent { corners: area, facet: facet.map(Facet) }, file.as_deref())?;
        }
        Action::Import { file, .. } => {
            let source = file.as_deref().map(Source::read).transpose()?;
            import(OfflineWorld::open(&settings, rules())?, source)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn export(mut world: OfflineWorld, extent: Extent, file: Option<&Path>) -> anyhow::Result<()> {
    let plan = world.act(|cx| export::plan_of(cx, extent));
    let text = toml::to_string(&plan)?;
    let Some(file) = file else { return Ok(io::stdout().write_all(text.as_bytes())?) };
    std::fs::write(file, text).with_context(|| format!("cannot write {}", file.display()))?;
    let (fixtures, spawns, file) = (plan.fixtures.len(), plan.spawns.len(), file.display());
    Ok(writeln!(io::stdout(), "Wrote {file}. Fixtures: {fixtures}. Spawn points: {spawns}.")?)
}

/// With no source, the starter town.
fn import(mut world: OfflineWorld, source: Option<Source>) -> anyhow::Result<()> {
    let tally = match &source {
        Some(source) => {
            let outcome = world.act(|cx| import::apply(cx, &source.plan));
            outcome.map_err(|fault| source.explain(&fault))?
        }
        None => {
            let (tally, is_whole) = world.act(starter::build);
            ensure!(is_whole, "the starter town does not fit, so nothing was changed");
            tally
        }
    };
    world.save()?;
    Ok(writeln!(io::stdout(), "{tally}")?)
}
