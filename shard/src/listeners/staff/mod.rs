//! Commands for staff.

mod arguments;
mod building;

use arguments::{number, words};
use building::{add, remove};
use runewire_core::packet::ServerPacket;
use runewire_core::packet::effect::{Effect, EffectKind, HuedEffect, ParticleEffect};
use runewire_core::packet::menu::MenuEntry;
use runewire_core::packet::world::Weather;
use runewire_core::wire::{Facet, Graphic, Point, Serial, Sound};

use crate::{City, Command, HealthBar, Misfit, Misuse, Outcome, Player, Position, Rules};

type Run = fn(&mut Player<'_>, &str) -> Outcome;

const COMMANDS: [(&str, &str, Run); 9] = [
    (
        "add [KIND|0xGRAPHIC [AMOUNT]]",
        "Makes an item or a creature. With no kind, offers a menu.",
        add,
    ),
    ("remove", "Deletes the item or creature that you pick.", remove),
    ("go [X Y [Z [FACET]]|CITY]", "Takes you there. With no place, offers a menu.", go),
    ("weather rain|storm|snow|clear [DENSITY]", "Sets the weather for everyone.", weather),
    ("sound NUMBER", "Plays a sound where you stand.", sound),
    ("effect GRAPHIC [HUE [PARTICLES]]", "Plays an effect on you.", effect),
    ("bar blue|green|yellow", "Colours your health bar.", bar),
    ("broadcast TEXT", "Tells everyone online.", broadcast),
    ("kick NAME", "Disconnects a player.", kick),
];

pub(super) fn register(rules: &mut Rules) {
    for (usage, summary, run) in COMMANDS {
        rules.on_command(Command::new(usage, summary).for_staff(), run);
    }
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
            chosen.and_then(|index| cities.get(index)).map_or(Ok(()), |city| visit(player, city))
        });
        return Ok(());
    }
    if let Some(city) = cities.iter().find(|city| city.name.eq_ignore_ascii_case(arguments)) {
        return visit(player, city);
    }
    let [Some(x), Some(y), z, facet] = words(arguments)? else { return Err(Misuse.into()) };
    let here = player.position();
    let at = Point::new(number(x)?, number(y)?, z.map_or(Ok(here.at.z), number)?);
    travel(player, facet.map_or(Ok(here.facet.0), number).map(Facet)?, at)
}

fn visit(player: &mut Player<'_>, city: &City) -> Outcome {
    travel(player, city.facet, player.free_spot_near(city.facet, city.at).unwrap_or(city.at))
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
    player.change_sky(|sky| (sky.weather, sky.density) = (kind, density));
    Ok(())
}

fn sound(player: &mut Player<'_>, arguments: &str) -> Outcome {
    let Position { facet, at, .. } = player.position();
    player.play_sound(facet, at, Sound(number(arguments)?));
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
        Some(*other) == serial
            || player
                .world()
                .mobile(*other)
                .is_some_and(|other| other.name.to_lowercase() == lowercase)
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
