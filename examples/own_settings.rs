//! A server with a table of its own in the config file. Try its `config` and `serve` subcommands.

use runewire::shard::{Command, Rules};

#[derive(Default, serde::Serialize, serde::Deserialize)]
#[serde(default)] // So that any key may be left out.
struct Settings {
    news: String,
}

fn main() -> std::process::ExitCode {
    runewire::main_with_table("herald", |Settings { news }| {
        let mut rules = Rules::standard();
        rules.on_command(Command::new("news", "Tells the news."), move |player, _| {
            player.tell(&news);
            Ok(())
        });
        rules
    })
}
