//! Copies embedding.md with the pieces of its tutorial joined into one doctest, as a reader would
//! join them into one file.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=embedding.md");
    let page = fs::read_to_string("embedding.md")?.replace("\r\n", "\n");
    let (before, rest) = page.split_once("\n## The dungeon\n").expect("the tutorial's heading");
    let (tutorial, after) = rest.split_once("\n## ").expect("a section after the tutorial");
    let joined = |language| -> String {
        tutorial.split("```").filter_map(|block| block.strip_prefix(language)).collect()
    };

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(out.join("mobiles.toml"), joined("toml\n"))?;
    let game = joined("rust\n");
    fs::write(out.join("embedding.md"), format!("{before}\n```test_harness\n{game}```\n## {after}"))
}
