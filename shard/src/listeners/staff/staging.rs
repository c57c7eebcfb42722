//! Weather, sounds, effects and announcements.

use runewire_core::packet::ServerPacket;
use runewire_core::packet::effect::{Effect, EffectKind, HuedEffect, ParticleEffect};
use runewire_core::packet::world::Weather;
use runewire_core::wire::{Graphic, Sound};

use super::arguments::{number, words};
use crate::{HealthBar, Misuse, Outcome, Player, Position};

pub(super) fn weather(player: &mut Player<'_>, arguments: &str) -> Outcome {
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

pub(super) fn sound(player: &mut Player<'_>, arguments: &str) -> Outcome {
    let Position { facet, at, .. } = player.position();
    player.play_sound(facet, at, Sound(number(arguments)?));
    Ok(())
}

pub(super) fn effect(player: &mut Player<'_>, arguments: &str) -> Outcome {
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

pub(super) fn bar(player: &mut Player<'_>, colour: &str) -> Outcome {
    let (is_green, is_yellow) = match colour.to_ascii_lowercase().as_str() {
        "blue" => (false, false),
        "green" => (true, false),
        "yellow" => (false, true),
        _ => return Err(Misuse.into()),
    };
    player.set_health_bar(HealthBar { is_green, is_yellow });
    Ok(())
}

pub(super) fn broadcast(player: &mut Player<'_>, text: &str) -> Outcome {
    if text.is_empty() {
        return Err(Misuse.into());
    }
    player.tell_all(text);
    Ok(())
}
