//! Runs two `runewire` binaries in turns under the same swarm, and prints a table. It reads `/proc`,
//! so it needs Linux.
//!
//! ```sh
//! cargo bench --bench compare -- OLD NEW
//! ```

mod loads;
mod server;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use loads::{Figure, Load};
use server::Contender;

#[derive(Parser)]
struct Args {
    /// The two binaries to compare.
    #[arg(num_args = 2, value_names = ["OLD", "NEW"])]
    binaries: Vec<PathBuf>,
    /// Run only the loads whose names contain this.
    #[arg(long, default_value = "")]
    only: String,
    /// How often each binary runs each load.
    #[arg(long, default_value_t = 5)]
    rounds: usize,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let [old, new] = &args.binaries[..] else {
        println!("compare: skipped; give it two binaries");
        return Ok(());
    };
    let contenders = [Contender::new(old)?, Contender::new(new)?];
    println!("| load | figure | old | new | new over old |\n|---|---|---|---|---|");
    for load in loads::ALL.iter().filter(|load| load.name.contains(&args.only)) {
        let rounds: Result<Vec<_>> =
            (0..args.rounds).map(|n| round(load, &contenders, n)).collect();
        print_rows(load, &rounds?);
    }
    Ok(())
}

/// Each goes first in turn, so that a drift in the machine's speed favours neither.
fn round(load: &Load, [old, new]: &[Contender; 2], number: usize) -> Result<[Vec<Figure>; 2]> {
    match number % 2 {
        0 => Ok([load.run(old)?, load.run(new)?]),
        _ => load.run(new).and_then(|new| Ok([load.run(old)?, new])),
    }
}

fn print_rows(load: &Load, rounds: &[[Vec<Figure>; 2]]) {
    let Some([figures, _]) = rounds.first() else { return };
    for (index, Figure { name, .. }) in figures.iter().enumerate() {
        let pairs = || rounds.iter().map(|[old, new]| (old[index].value, new[index].value));
        let (old, new) = (range(pairs().map(|it| it.0), 1), range(pairs().map(|it| it.1), 1));
        let ratio = range(pairs().map(|(old, new)| new / old), 2);
        println!("| {} | {name} | {old} | {new} | {ratio} |", load.name);
    }
}

/// The median, with the least and the most.
fn range(values: impl Iterator<Item = f64>, decimals: usize) -> String {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    let (least, median, most) = (values[0], values[values.len() / 2], values[values.len() - 1]);
    format!("{median:.decimals$} ({least:.decimals$}–{most:.decimals$})")
}
