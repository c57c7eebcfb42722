//! The `runewire` command.

fn main() {}
