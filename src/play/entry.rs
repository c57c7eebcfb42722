//! Getting into the world, asking the player for whatever is missing.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::ensure;
use runewire_core::Capability;
use runewire_core::packet::character::Popup;

use super::Args;
use super::game::Game;
use crate::dialling::{Caller, Fault, Identity, Lobby, Milestone, Symptom, invent_name};

const TIMEOUT: Duration = Duration::from_secs(20);
const LONGEST_NAME: usize = 16;

pub(super) fn enter(args: Args) -> anyhow::Result<(Caller, Game)> {
    let server = args.target.resolve()?;
    let account = args.account.map_or_else(|| ask("Account: "), Ok)?;
    let password = args.password.map_or_else(|| crate::password::read("Password: "), Ok)?;
    let identity = Identity::new(account, password, args.target.pose)?;
    println!("Logging in to {server}...");

    let mut character = args.character;
    loop {
        let fault = match log_in(server, &identity, character.as_deref()) {
            Ok(entered) => return Ok(entered),
            Err(error) => error.downcast::<Fault>()?,
        };
        let Symptom::Popup(Popup::CHARACTER_EXISTS | Popup::INVALID_NAME) = fault.symptom else {
            return Err(fault.advised());
        };
        println!("{fault}");
        character = Some(ask_until("Character name: ", character_name)?);
    }
}

fn log_in(
    server: SocketAddr,
    identity: &Identity,
    character: Option<&str>,
) -> anyhow::Result<(Caller, Game)> {
    let mut caller = Caller::dial(server, identity.clone())?;
    let mut game = Game::default();
    loop {
        match caller.next_milestone(TIMEOUT, |packet, out| game.receive(packet, out))? {
            Milestone::Connected => {}
            Milestone::Shards(shards) => {
                let shard = choose("Shard", &shards, |shard| &shard.name)?;
                caller.session().choose_shard(shard);
            }
            Milestone::Redirected(_) => caller.follow_redirect()?,
            Milestone::Characters(lobby) => {
                game.name = match character {
                    Some(name) => name.into(),
                    None => default_character(&lobby, &identity.account)?,
                };
                let caps = identity.pose.client_version.capabilities();
                game.has_tooltips = lobby.has_tooltips && caps.has(Capability::TOOLTIPS);
                caller.session().enter(&lobby, &game.name, 0)?;
            }
            Milestone::Entered => return Ok((caller, game)),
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
        println!("{number:3}  {}", name(option));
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
