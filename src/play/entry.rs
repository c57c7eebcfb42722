//! Getting into the world, asking the player for whatever is missing.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::ensure;
use runewire_client::{Fault, FaultKind, GameFiles, Lobby, Progress};
use runewire_core::packet::character::Popup;

use super::Args;
use super::game::Game;
use crate::dialling::{Dialler, advised, describe_queue, invent_name, printable};

const LOGIN_TIMEOUT: Duration = Duration::from_secs(20);
/// A large shard is silent for minutes while it saves.
const WORLD_TIMEOUT: Duration = Duration::from_secs(600);
const LONGEST_NAME: usize = 16;

pub(super) fn enter(args: &Args) -> anyhow::Result<Game> {
    let server = args.target.resolve()?;
    let files = args.client_files.as_ref().map(GameFiles::open).transpose()?.unwrap_or_default();
    let account = args.account.clone().map_or_else(|| ask("Account: "), Ok)?;
    let password = args.password.clone().map_or_else(|| crate::password::read("Password: "), Ok)?;
    let login = args.target.login(&account, &password)?;
    let mut login = login.stop_at_characters().files(files.clone()).timeout(WORLD_TIMEOUT);
    let asks_shard = args.target.shard.is_none();
    if asks_shard {
        login = login.stop_at_shards();
    }
    println!("Logging in to {server}...");

    let mut character = args.character.clone();
    loop {
        let mut dialler = Dialler::new(server, login.clone())?;
        let fault = match log_in(&mut dialler, asks_shard, &account, character.as_deref()) {
            Ok(name) => return Ok(Game::new(dialler.bot, name, files)),
            Err(error) => error.downcast::<Fault>()?,
        };
        let FaultKind::Popup(Popup::CHARACTER_EXISTS | Popup::INVALID_NAME) = fault.kind else {
            return Err(advised(&fault, args.target.client, &dialler.shards));
        };
        println!("{fault}");
        character = Some(ask_until("Character name: ", character_name)?);
    }
}

/// Gives the name of the character that has entered.
fn log_in(
    dialler: &mut Dialler,
    asks_shard: bool,
    account: &str,
    character: Option<&str>,
) -> anyhow::Result<String> {
    let (mut name, mut queue) = (String::new(), Duration::ZERO);
    loop {
        match dialler.next(Instant::now(), LOGIN_TIMEOUT + std::mem::take(&mut queue))? {
            Progress::Queued(wait) => {
                println!("In the server's queue, with {}...", describe_queue(wait));
                queue = wait;
            }
            Progress::Shards(shards) if asks_shard => {
                let shard = choose("Shard", &shards, |shard| &shard.name)?;
                let now = dialler.bot.now();
                dialler.bot.session_mut().choose_shard(now, shard);
            }
            Progress::Characters(lobby) if name.is_empty() => {
                name = match character {
                    Some(name) => name.into(),
                    None => default_character(&lobby, account)?,
                };
                let now = dialler.bot.now();
                dialler.bot.session_mut().play(now, &name)?;
            }
            Progress::Entered => return Ok(printable(name)),
            _ => {}
        }
    }
}

fn default_character(lobby: &Lobby, account: &str) -> anyhow::Result<String> {
    let existing = Vec::from_iter(lobby.characters());
    if !existing.is_empty() {
        return Ok(choose("Character", &existing, |name| name)?.to_string());
    }
    let mut name: String =
        account.chars().filter(char::is_ascii_alphabetic).take(LONGEST_NAME).collect();
    if name.len() < 2 {
        name = invent_name(&name, 3);
    }
    name[..1].make_ascii_uppercase();
    Ok(name)
}

pub(super) fn character_name(text: &str) -> Result<String, &'static str> {
    let is_allowed = |letter: char| letter.is_ascii_alphabetic() || " -.'".contains(letter);
    let is_valid = (2..=LONGEST_NAME).contains(&text.len()) && text.chars().all(is_allowed);
    is_valid.then(|| text.into()).ok_or("a name is 2 to 16 letters")
}

/// The only one of `options`, or the one that the player picks.
fn choose<'a, T>(what: &str, options: &'a [T], name: impl Fn(&T) -> &str) -> anyhow::Result<&'a T> {
    if let [only] = options {
        return Ok(only);
    }
    for (number, option) in (1..).zip(options) {
        println!("{number:3}  {}", printable(name(option)));
    }
    ask_until(&format!("{what} number: "), |answer| {
        let index = answer.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        index.and_then(|index| options.get(index)).ok_or("type one of the numbers above")
    })
}

fn ask_until<T>(
    prompt: &str,
    parse: impl Fn(&str) -> Result<T, &'static str>,
) -> anyhow::Result<T> {
    loop {
        match parse(&ask(prompt)?) {
            Ok(answer) => return Ok(answer),
            Err(advice) => println!("{advice}"),
        }
    }
}

fn ask(prompt: &str) -> anyhow::Result<String> {
    print!("{prompt}");
    io::stdout().flush()?;
    let mut answer = String::new();
    ensure!(io::stdin().read_line(&mut answer)? > 0, "no answer was given");
    Ok(answer.trim().into())
}
