//! Writes the seeds of every target into `corpus/`, beside whatever earlier runs found.

use std::{fs, io, path::Path};

// Linked for the coverage hooks, which a fuzzing build calls from everywhere.
use libfuzzer_sys as _;
use runewire_core::packet::Side;
use runewire_fuzz::{connection, huffman, packets, terrain};

fn main() -> io::Result<()> {
    for (target, seeds) in [
        ("client_packets", packets::seeds(Side::Client)),
        ("server_packets", packets::seeds(Side::Server)),
        ("huffman", huffman::seeds()),
        ("connection", connection::seeds()),
        ("terrain", terrain::seeds()?),
    ] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
        fs::create_dir_all(&folder)?;
        for (number, seed) in seeds.iter().enumerate() {
            fs::write(folder.join(format!("seed-{number}")), seed)?;
        }
    }
    Ok(())
}
