//! The properties of a character or a creature.

use std::ops::RangeInclusive;

use runewire_core::packet::mobile::Notoriety;
use runewire_core::wire::{Body, Hue, Serial};

use super::{Properties, coordinates, in_hex, in_words, with_coordinate};
use crate::listeners::staff::arguments::{number, yes_or_no};
use crate::{Context, Gauge, Misfit, Misuse, Mobile, Outcome, Position};

/// A name must fit the fields of 30 bytes that carry it, or its owner could not log in by it.
const NAME_BYTES: RangeInclusive<usize> = 1..=29;
const STATS: RangeInclusive<i16> = 1..=9999;
const NOTORIETIES: RangeInclusive<u8> = Notoriety::INNOCENT.0..=Notoriety::INVULNERABLE.0;

pub(super) fn properties(mobile: &Mobile) -> Properties {
    let mut all = vec![
        ("name", mobile.name.clone()),
        ("body", in_hex(mobile.body.0)),
        ("hue", mobile.hue.0.to_string()),
        ("strength", mobile.stats.strength.to_string()),
        ("dexterity", mobile.stats.dexterity.to_string()),
        ("intelligence", mobile.stats.intelligence.to_string()),
        ("hits", mobile.hits.current().to_string()),
        ("mana", mobile.mana.current().to_string()),
        ("stamina", mobile.stamina.current().to_string()),
        ("notoriety", mobile.notoriety.0.to_string()),
        ("hidden", in_words(mobile.is_hidden)),
        ("frozen", in_words(mobile.is_frozen)),
    ];
    all.extend(coordinates(mobile.position.at));
    all
}

pub(super) fn set(cx: &mut Context<'_>, serial: Serial, name: &str, value: &str) -> Outcome {
    let mut mobile = cx.world().mobile(serial).ok_or(Misfit::Missing)?.clone();
    match name {
        "name" if NAME_BYTES.contains(&value.trim().len()) => mobile.name = value.trim().into(),
        "name" => return Err(Misuse.into()),
        "body" => mobile.body = Body(number(value)?),
        "hue" => mobile.hue = Hue(number(value)?),
        "strength" => mobile.stats.strength = within(STATS, value)?,
        "dexterity" => mobile.stats.dexterity = within(STATS, value)?,
        "intelligence" => mobile.stats.intelligence = within(STATS, value)?,
        "hits" => fill_to(&mut mobile.hits, number(value)?),
        "mana" => fill_to(&mut mobile.mana, number(value)?),
        "stamina" => fill_to(&mut mobile.stamina, number(value)?),
        "notoriety" => mobile.notoriety = Notoriety(within(NOTORIETIES, value)?),
        "hidden" => mobile.is_hidden = yes_or_no(value)?,
        "frozen" => mobile.is_frozen = yes_or_no(value)?,
        _ => {
            let Position { facet, at, .. } = mobile.position;
            return Ok(cx.teleport_mobile(serial, facet, with_coordinate(at, name, value)?)?);
        }
    }
    cx.change_mobile(serial, |old| *old = mobile)?;
    Ok(())
}

fn within<T: TryFrom<i64> + PartialOrd>(range: RangeInclusive<T>, word: &str) -> Result<T, Misuse> {
    Some(number(word)?).filter(|number| range.contains(number)).ok_or(Misuse)
}

fn fill_to(gauge: &mut Gauge, level: u16) {
    if level > gauge.max() {
        gauge.set_max(level);
    }
    gauge.set(level);
}
