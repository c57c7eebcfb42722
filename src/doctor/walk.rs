//! One timed login, as far as the character list.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use crate::dialling::{Caller, Fault, Identity, Milestone, Reach, Stage, Symptom};

#[derive(Debug)]
pub(super) struct Step {
    pub(super) stage: Stage,
    pub(super) took: Duration,
    /// What it found, or `None` if it failed.
    pub(super) found: Option<String>,
}

pub(super) fn walk(
    server: SocketAddr,
    identity: &Identity,
    timeout: Duration,
    mut on_step: impl FnMut(Step),
) -> Result<(), Fault> {
    let mut started = Instant::now();
    let mut report = |stage, found| {
        on_step(Step { stage, took: started.elapsed(), found });
        started = Instant::now();
    };
    let outcome = Caller::dial(server, identity.clone()).and_then(|mut caller| {
        follow(&mut caller, server, timeout, |stage, found| report(stage, Some(found)))
    });
    outcome.inspect_err(|fault| report(fault.stage, None))
}

fn follow(
    caller: &mut Caller,
    server: SocketAddr,
    timeout: Duration,
    mut passed: impl FnMut(Stage, String),
) -> Result<(), Fault> {
    let mut dialling = (Stage::LoginConnection, server);
    loop {
        let milestone = caller.next_milestone(timeout, |_, _| {});
        // A server can accept and hang up within one read.
        if milestone.is_err()
            && matches!(caller.session().poll_milestone(), Some(Milestone::Connected))
        {
            passed(dialling.0, dialling.1.to_string());
        }
        match milestone? {
            Milestone::Connected => passed(dialling.0, dialling.1.to_string()),
            Milestone::Shards(shards) => {
                passed(Stage::ShardList, listed(shards.iter().map(|shard| shard.name.as_str())));
                caller.session().choose_shard(&shards[0]);
            }
            Milestone::Redirected(to) => {
                let narrowed = Reach::narrowed(server, to);
                let caveat = match narrowed {
                    Some(Reach::Private) => ", a private address that outsiders cannot use",
                    _ => "",
                };
                passed(Stage::Redirect, format!("to {to}{caveat}"));
                // Whatever listens there is on this machine, and must not be given the password.
                if narrowed == Some(Reach::Loopback) {
                    return Err(caller.session().fault(Symptom::Misdirected));
                }
                dialling = (Stage::GameConnection, to);
                caller.follow_redirect()?;
            }
            Milestone::Characters(lobby) if lobby.cities.is_empty() => {
                return Err(caller.session().fault(Symptom::NoCities));
            }
            Milestone::Characters(lobby) => {
                let (characters, cities) = (listed(lobby.characters()), lobby.cities.len());
                passed(
                    Stage::CharacterList,
                    format!("characters: {characters}; start cities: {cities}"),
                );
                return Ok(());
            }
            Milestone::Entered => return Ok(()),
        }
    }
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names = Vec::from_iter(names);
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
