//! Commands for staff.

use std::num::ParseIntError;

use runewire_core::intent::Picked;
use runewire_core::packet::ServerPacket;
use runewire_core::packet::effect::{Effect, EffectKind, HuedEffect, ParticleEffect};
use runewire_core::packet::menu::MenuEntry;
use runewire_core::packet::target::TargetKind;
use runewire_core::packet::world::{PlaySound, SetWeather, Weather};
use runewire_core::wire::{Facet, Graphic, Layer, Point, Serial, Sound};

use crate::{Command, HealthBar, Misfit, Outcome, Place, Player, Position, Rules};

type Run = fn(&mut Player<'_>, &str) -> Outcome;

const COMMANDS: [(&str, &str, Run); 9] = [
    ("add [KIND|0xGRAPHIC [AMOUNT]]", "Makes an item. With no kind, offers a menu.", add),
    ("remove", "Deletes the item that you pick.", remove),
    ("go [X Y [Z [FACET]]|CITY]", "Takes you there. With no place, offers a menu.", go),
    ("weather rain|storm|snow|clear [DENSITY]", "Sets the weather for everyone online.", weather),
    ("sound NUMBER", "Plays a sound where you stand.", sound),
    ("effect GRAPHIC [HUE [PARTICLES]]", "Plays an effect on you.", effect),
    ("bar blue|green|yellow", "Colours your health bar.", bar),
    ("broadcast TEXT", "Tells everyone online.", broadcast),
    ("kick NAME", "Disconnects a player.", kick),
];

/// The arguments do not fit the command.
#[derive(Debug, thiserror::Error)]
#[error("wrong arguments")]
struct Misuse;

pub(super) fn register(rules: &mut Rules) {
    for (usage, summary, run) in COMMANDS {
        rules.on_command(Command::new(usage, summary).for_staff(), move |player, arguments| {
            tracing::info!(character = ?player.mobile().name, usage, ?arguments, "staff command");
            match run(player, arguments) {
                Err(error) if error.is::<Misuse>() => Err(format!("Usage: .{usage}").into()),
                outcome => outcome,
            }
        });
    }
}

/// A decimal number, or a hexadecimal one after "0x".
fn number<T: TryFrom<i64>>(word: &str) -> Result<T, Misuse> {
    let parsed: Result<i64, ParseIntError> = match word.to_ascii_lowercase().strip_prefix("0x") {
        Some(digits) => i64::from_str_radix(digits, 16),
        None => word.parse(),
    };
    parsed.ok().and_then(|number| number.try_into().ok()).ok_or(Misuse)
}

/// Up to `N` words, which commas may separate too.
fn words<const N: usize>(arguments: &str) -> Result<[Option<&str>; N], Misuse> {
    let mut words = arguments.split([' ', ',']).filter(|word| !word.is_empty());
    let first = std::array::from_fn(|_| words.next());
    words.next().map_or(Ok(first), |_| Err(Misuse))
}

fn add(player: &mut Player<'_>, arguments: &str) -> Outcome {
    let [kind, amount] = words(arguments)?;
    if let Some(kind) = kind {
        return make(player, kind, amount.map_or(Ok(1), number)?);
    }
    let kinds: Vec<_> = player.shard.kinds.defined().take(u8::MAX.into()).cloned().collect();
    let names: Vec<_> = kinds.iter().map(|kind| kind.key.clone()).collect();
    let entries: Vec<_> = kinds
        .iter()
        .map(|kind| MenuEntry {
            graphic: kind.graphic,
            text: kind.key.as_str().into(),
            ..MenuEntry::default()
        })
        .collect();
    player.show_menu("Add what?", &entries, move |player, chosen| {
        chosen.and_then(|index| names.get(index)).map_or(Ok(()), |kind| make(player, kind, 1))
    });
    Ok(())
}

/// What cannot be lifted would be stuck in a backpack, so it goes on the ground.
fn make(player: &mut Player<'_>, key: &str, amount: u16) -> Outcome {
    let shard = &mut *player.shard;
    let kind = shard
        .kinds
        .find(key, &*shard.terrain)
        .ok_or("There is no such kind. Say .add for a menu.")?;
    let Position { facet, at, .. } = player.position();
    let item = match kind.is_movable {
        true => player.give(key, amount)?,
        false => player.create_item(key, amount, Place::Ground { facet, at })?,
    };
    let label = player.world().item(item).ok_or(Misfit::Missing)?.label();
    player.tell(&format!("Added {label}."));
    Ok(())
}

fn remove(player: &mut Player<'_>, arguments: &str) -> Outcome {
    let [] = words(arguments)?;
    player.tell("Remove what?");
    player.target(TargetKind::OBJECT, |player, picked| {
        let Picked::Object(serial) = picked else { return Ok(()) };
        match player.world().item(serial).ok_or("Only items can be removed.")?.place {
            Place::Worn { layer: Layer::BACKPACK, .. } => {
                return Err("A character needs its backpack.".into());
            }
            _ => player.remove_item(serial),
        }
        Ok(())
    });
    Ok(())
}

fn go(player: &mut Player<'_>, arguments: &str) -> Outcome {
    let cities = player.config().cities.clone();
    if arguments.is_empty() {
        let names: Vec<_> = cities.iter().map(|city| city.name.clone()).collect();
        let entries: Vec<_> = names
            .iter()
            .map(|name| MenuEntry { text: name.as_str().into(), ..MenuEntry::default() })
            .collect();
        player.show_menu("Go where?", &entries, move |player, chosen| {
            chosen
                .and_then(|index| cities.get(index))
                .map_or(Ok(()), |city| travel(player, city.facet, city.at))
        });
        return Ok(());
    }
    if let Some(city) = cities.iter().find(|city| city.name.eq_ignore_ascii_case(arguments)) {
        return travel(player, city.facet, city.at);
    }
    let [Some(x), Some(y), z, facet] = words(arguments)? else { return Err(Misuse.into()) };
    let here = player.position();
    let at = Point::new(number(x)?, number(y)?, z.map_or(Ok(here.at.z), number)?);
    travel(player, facet.map_or(Ok(here.facet.0), number).map(Facet)?, at)
}

fn travel(player: &mut Player<'_>, facet: Facet, at: Point) -> Outcome {
    if player.teleport(facet, at) { Ok(()) } else { Err("There is nowhere to stand there.".into()) }
}

fn weather(player: &mut Player<'_>, arguments: &str) -> Outcome {
    let [kind, density] = words(arguments)?;
    let kind = match kind.map(str::to_ascii_lowercase).as_deref() {
        Some("rain") => Weather::RAIN,
        Some("storm") => Weather::STORM,
        Some("snow") => Weather::SNOW,
        Some("clear") => Weather::CLEAR,
        _ => return Err(Misuse.into()),
    };
    let density = density.map_or(Ok(if kind == Weather::CLEAR { 0 } else { 50 }), number)?;
    player.send_to_all(SetWeather { kind, density, ..SetWeather::default() });
    Ok(())
}

fn sound(player: &mut Player<'_>, arguments: &str) -> Outcome {
    let Position { facet, at, .. } = player.position();
    player.send_near(
        facet,
        at,
        PlaySound { sound: Sound(number(arguments)?), at, ..PlaySound::default() },
    );
    Ok(())
}

fn effect(player: &mut Player<'_>, arguments: &str) -> Outcome {
    let [Some(graphic), hue, particles] = words(arguments)? else { return Err(Misuse.into()) };
    let (source, Position { facet, at, .. }) = (player.serial(), player.position());
    let plain = Effect {
        kind: EffectKind::ON_SOURCE,
        source,
        graphic: Graphic(number(graphic)?),
        from: at,
        to: at,
        speed: 10,
        duration: 20,
        fixed_direction: true,
        ..Effect::default()
    };
    let hued = |hue| number(hue).map(|hue| HuedEffect { effect: plain, hue, render_mode: 0 });
    let packet: ServerPacket<'_> = match (hue, particles) {
        (None, _) => plain.into(),
        (Some(hue), None) => hued(hue)?.into(),
        (Some(hue), Some(particles)) => {
            let (effect, particles) = (hued(hue)?, number(particles)?);
            ParticleEffect { effect, particles, attached: source, ..ParticleEffect::default() }
                .into()
        }
    };
    player.send_near(facet, at, packet);
    Ok(())
}

fn bar(player: &mut Player<'_>, colour: &str) -> Outcome {
    let (is_green, is_yellow) = match colour.to_ascii_lowercase().as_str() {
        "blue" => (false, false),
        "green" => (true, false),
        "yellow" => (false, true),
        _ => return Err(Misuse.into()),
    };
    player.set_health_bar(HealthBar { is_green, is_yellow });
    Ok(())
}

fn broadcast(player: &mut Player<'_>, text: &str) -> Outcome {
    if text.is_empty() {
        return Err(Misuse.into());
    }
    player.tell_all(text);
    Ok(())
}

fn kick(player: &mut Player<'_>, name: &str) -> Outcome {
    if name.is_empty() {
        return Err(Misuse.into());
    }
    let (lowercase, serial) = (name.to_lowercase(), number(name).ok().map(Serial));
    let is_named = |other: &Serial| {
        Some(*other) == serial || player.world().played(*other).name.to_lowercase() == lowercase
    };
    let named: Vec<_> = player.online().filter(is_named).collect();
    let mut kicked = match named[..] {
        [] => return Err("Nobody of that name is online.".into()),
        [only] => player.player(only).ok_or(Misfit::Missing)?,
        _ => {
            let serials: Vec<_> = named.iter().map(Serial::to_string).collect();
            return Err(
                format!("Several have that name. Kick one of: {}", serials.join(" ")).into()
            );
        }
    };
    kicked.tell("You have been disconnected by staff.");
    kicked.disconnect();
    player.tell("Kicked.");
    Ok(())
}
