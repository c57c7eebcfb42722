//! Writes the seeds of every target into `corpus/`, beside whatever earlier runs found.

use std::{fs, io, path::Path};

// Linked for the coverage hooks, which a fuzzing build calls from everywhere.
use libfuzzer_sys as _;

fn main() -> io::Result<()> {
    for target in runewire_fuzz::TARGETS {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target.name);
        fs::create_dir_all(&folder)?;
        for (number, seed) in (target.seeds)().iter().enumerate() {
            fs::write(folder.join(format!("seed-{number}")), seed)?;
        }
    }
    Ok(())
}
