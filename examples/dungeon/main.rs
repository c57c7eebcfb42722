//! A whole small game. `.hunt` sets a rat on you, and `.kills` counts those that you have killed.
//!
//! Run it with `cargo run --example dungeon -- serve`. docs/embedding.md builds it step by step.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::process::ExitCode;
use std::time::Duration;

use runewire::core::intent::{Attack, SetWarMode};
use runewire::core::wire::Serial;
use runewire::serde::{Deserialize, Serialize};
use runewire::shard::event::{Entered, Left, Started};
use runewire::shard::{
    Command, Context, Motion, Order::Normal, Outcome, Owner, Player, Position, Rules, Saved,
};

const RAT_STEP: Duration = Duration::from_millis(400);
const RAT_BITE: Duration = Duration::from_millis(1500);
const PLAYER_SWING: Duration = Duration::from_secs(1);
/// How many tiles away a rat can smell its prey.
const SCENT: u16 = 18;
const LARGEST_PACK: usize = 8;

/// Saved with a rat: the player that it is after.
#[derive(Serialize, Deserialize, PartialEq)]
#[serde(crate = "runewire::serde")]
struct Prey(Serial);

impl Saved for Prey {
    const KEY: &str = "prey";
}

/// Saved with a character.
#[derive(Default, Serialize, Deserialize)]
#[serde(crate = "runewire::serde")]
struct Kills(u32);

impl Saved for Kills {
    const KEY: &str = "kills";
}

/// Whom each player is attacking. All listeners share it, and it is not saved.
#[derive(Default)]
struct Targets(HashMap<Serial, Serial>);

fn main() -> ExitCode {
    runewire::main(rules())
}

fn rules() -> Rules {
    let mut rules = Rules::standard();
    rules.add_mobile_kinds(include_str!("mobiles.toml"));
    rules.on_command(Command::new("hunt", "Sets a rat on you."), hunt);
    rules.on_command(Command::new("kills", "Counts the rats that you have killed."), tell_kills);
    rules.on_intent::<Attack>(Normal, |player, attack| aim(player, Some(attack.target)));
    rules.on_intent::<SetWarMode>(Normal, |player, mode| {
        if !mode.is_at_war {
            aim(player, None);
        }
    });
    rules.on_event::<Started>(Normal, |cx, _| wake_rats(cx));
    rules.on_event::<Entered>(Normal, |cx, &Entered { mobile, .. }| {
        cx.every_for(mobile, PLAYER_SWING, move |cx| swing(cx, mobile));
    });
    rules.on_event::<Left>(Normal, |cx, left| {
        cx.shared_mut::<Targets>().0.remove(&left.mobile);
    });
    rules
}

fn hunt(player: &mut Player<'_>, _arguments: &str) -> Outcome {
    let (prey, Position { facet, at, .. }) = (player.serial(), player.position());
    let near = player.world().mobiles_near(facet, at, SCENT);
    if near.filter(|rat| player.saved(rat.serial) == Some(&Prey(prey))).count() >= LARGEST_PACK {
        return Err("You have rats enough.".into());
    }
    // Five steps away, so that it never starts behind a wall.
    let way = player.random().direction();
    let hole = (0..5).fold(at, |at, _| player.step_from(facet, at, way).unwrap_or(at));
    let rat = player.create_mobile("rat", facet, hole)?;
    player.set_saved(rat, Prey(prey));
    player.say(rat, "Squeak!");
    chase(player, rat, prey);
    Ok(())
}

/// These timers end when the rat does.
fn chase(cx: &mut Context<'_>, rat: Serial, prey: Serial) {
    cx.every_for(rat, RAT_STEP, move |cx| {
        if cx.distance(rat, prey).is_some_and(|tiles| tiles <= SCENT) {
            cx.follow(rat, prey);
        }
    });
    cx.every_for(rat, RAT_BITE, move |cx| bite(cx, rat, prey));
}

/// Rats are saved, but timers are not.
fn wake_rats(cx: &mut Context<'_>) {
    let hunts: Vec<_> = cx.world().all_saved().map(|(rat, &Prey(prey))| (rat, prey)).collect();
    for (owner, prey) in hunts {
        if let Owner::Object(rat) = owner {
            chase(cx, rat, prey);
        }
    }
}

/// Takes hit points from a victim that is in reach, and says whether they were its last.
fn strike(cx: &mut Context<'_>, attacker: Serial, victim: Serial, how: Motion, harm: u16) -> bool {
    if !cx.are_adjacent(attacker, victim) {
        return false;
    }
    cx.animate(attacker, how);
    cx.show_damage(victim, harm);
    cx.change_mobile(victim, |it| it.hits.lower(harm)).is_ok_and(|it| it.hits.is_empty())
}

fn bite(cx: &mut Context<'_>, rat: Serial, prey: Serial) {
    let harm = cx.random().between(1..=3);
    if strike(cx, rat, prey, Motion::ANIMAL_ATTACK, harm)
        && let Some(mut player) = cx.player(prey)
    {
        player.tell("You faint. When you wake, the rat has gone.");
        player.change_character(|it| it.hits.fill());
        player.remove_mobile(rat);
    }
}

/// A client can name any serial, so this takes only a rat that the player sees.
fn aim(player: &mut Player<'_>, target: Option<Serial>) {
    let kind = target.and_then(|target| player.see_mobile(target)?.kind());
    let (me, rat) = (player.serial(), target.filter(|_| kind.is_some_and(|it| it.key == "rat")));
    player.show_opponent(rat);
    let Targets(targets) = player.shared_mut();
    match rat {
        Some(rat) => targets.insert(me, rat),
        None => targets.remove(&me),
    };
}

fn swing(cx: &mut Context<'_>, me: Serial) {
    let Some(&rat) = cx.shared_mut::<Targets>().0.get(&me) else { return };
    let harm = cx.random().between(4..=6);
    if strike(cx, me, rat, Motion::PUNCH, harm)
        && let Some(mut player) = cx.player(me)
    {
        let outcome = kill(&mut player, rat);
        player.report(outcome);
    }
}

/// What one listener changes is saved together: no crash leaves the gold without the kill.
fn kill(player: &mut Player<'_>, rat: Serial) -> Outcome {
    let Position { facet, at, .. } = player.world().mobile(rat).ok_or("It got away.")?.position;
    player.slay(rat);
    player.saved_mut::<Kills>(player.serial()).0 += 1;
    aim(player, None);
    let ground = player.free_ground_near(facet, at).ok_or("There is no room for its gold.")?;
    let coins = player.random().between(10..=30);
    player.create_item("gold", coins, ground)?;
    Ok(())
}

fn tell_kills(player: &mut Player<'_>, _arguments: &str) -> Outcome {
    let kills = player.saved(player.serial()).map_or(0, |&Kills(kills)| kills);
    player.tell(&format!("Kills: {kills}"));
    Ok(())
}
