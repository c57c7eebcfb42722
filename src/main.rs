//! The `runewire` command, with the standard rules.

fn main() -> std::process::ExitCode {
    runewire::main(runewire::shard::Rules::standard())
}
