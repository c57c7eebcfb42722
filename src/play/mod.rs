//! `runewire play`: a client for the terminal.

mod entry;
mod game;
mod journal;
mod keys;
mod legs;
mod map;
mod naming;
mod page;
mod screen;
mod terminal;
mod world;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::ensure;
use crossterm::event::Event;

use crate::dialling::{Caller, Target};
use game::Game;
use terminal::{Input, Terminal};

/// The longest that news from the server waits for the keyboard.
const FRAME: Duration = Duration::from_millis(25);
/// Reads for each frame, so that a flood leaves time for keys.
const MOST_READS: usize = 16;

/// Play in the terminal, with no game files
///
/// It asks for whatever it needs, and creates a character if the account has none. Arrows walk,
/// typing speaks, Tab goes to the backpack, and Ctrl-C quits.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  runewire play
  runewire play --account ada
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
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "play needs a terminal for its input and output. To check a login from a script, use \
         `runewire doctor`"
    );
    let (mut caller, mut game) = entry::enter(args)?;
    play(&mut Terminal::take_over()?, &mut caller, &mut game)
}

fn play(terminal: &mut Terminal, caller: &mut Caller, game: &mut Game) -> anyhow::Result<ExitCode> {
    let mut has_changed = true;
    loop {
        game.act(Instant::now(), &mut caller.session().outbox);
        for _ in 0..MOST_READS {
            match caller.exchange(Duration::ZERO, |packet, out| game.receive(packet, out)) {
                Ok(true) => has_changed = true,
                Ok(false) => break,
                Err(fault) => return Err(game.journal.with_last_notice(fault.advised())),
            }
        }
        if std::mem::take(&mut has_changed) {
            game.world.look_from(caller.session().outbox.connection.position());
            terminal.draw(|frame| screen::draw(frame, game))?;
        }
        for input in terminal.inputs(FRAME) {
            has_changed = true;
            match input {
                Input::Event(Event::Key(key)) if keys::is_quit(key) => {
                    return Ok(ExitCode::SUCCESS);
                }
                Input::Event(Event::Key(key)) if !key.is_release() => {
                    keys::press(key, game, &mut caller.session().outbox);
                }
                Input::Event(_) => {}
                Input::Terminated => return Ok(ExitCode::FAILURE),
            }
        }
    }
}
