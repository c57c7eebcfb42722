//! `runewire play`: a client for the terminal.

mod actions;
mod entry;
mod form;
mod game;
mod ground;
mod journal;
mod keys;
mod lists;
mod map;
mod naming;
mod page;
mod screen;
mod terminal;
mod typing;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use crossterm::event::Event;
use runewire_client::Error;

use crate::dialling::{ClientKind, Target, advised};
use game::Game;
use terminal::{Input, Terminal};

/// The longest that a key waits while the server is listened to.
const FRAME: Duration = Duration::from_millis(20);

/// Play in the terminal, with or without the game's files
///
/// It asks for whatever it needs, and creates a character if the account has none. Arrows walk,
/// typing speaks, Tab goes to the backpack, and Ctrl-C quits.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  runewire play
  runewire play --account ada --client-files ~/uo
  runewire play shard.example.org:2593 --account ada --character Iolo --encrypt")]
pub(crate) struct Args {
    #[command(flatten)]
    target: Target,
    /// The account to log in to [default: asked for]
    #[arg(long, value_name = "NAME")]
    account: Option<String>,
    /// Its password [default: asked for]
    #[arg(long)]
    password: Option<String>,
    /// The character to play, or to create [default: the account's own, or one named after it]
    #[arg(long, value_name = "NAME", value_parser = entry::character_name)]
    character: Option<String>,
    /// Your Ultima Online folder, for walls, water, translated messages and speech keywords
    #[arg(long, value_name = "DIR")]
    client_files: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "play needs a terminal for its input and output. To check a login from a script, use \
         `runewire doctor`"
    );
    let mut game = entry::enter(&args)?;
    play(&mut Terminal::take_over()?, &mut game, args.target.client)
}

fn play(terminal: &mut Terminal, game: &mut Game, client: ClientKind) -> anyhow::Result<ExitCode> {
    let mut has_changed = true;
    loop {
        if has_changed {
            terminal.draw(|frame| screen::draw(frame, game))?;
        }
        has_changed = game.run_for(FRAME).map_err(|error| match error {
            Error::Fault(fault) => game.journal.with_last_notice(advised(&fault, client, &[])),
            other => other.into(),
        })?;
        for input in terminal.inputs() {
            has_changed = true;
            match input {
                Input::Event(Event::Key(key)) if keys::is_quit(key) => {
                    return Ok(ExitCode::SUCCESS);
                }
                Input::Event(Event::Key(key)) if !key.is_release() => keys::press(key, game),
                Input::Event(_) => {}
                Input::Terminated => return Ok(ExitCode::FAILURE),
            }
        }
    }
}
