//! The properties of an item.

use runewire_core::wire::{Direction, Graphic, Hue, Serial};

use super::{Properties, coordinates, in_hex, in_words, with_coordinate};
use crate::fixtures::{Destination, Key, Lock};
use crate::listeners::staff::arguments::{number, spot, written, yes_or_no};
use crate::listeners::staff::linking::destination;
use crate::{Context, Item, Misfit, Outcome, Place, Position, World};

/// What a key, a lock or a destination reads as if there is none.
const NONE: &str = "none";

pub(super) fn properties(world: &World, item: &Item) -> Properties {
    let mut all = vec![
        ("name", item.name().unwrap_or_default().into()),
        ("graphic", in_hex(item.graphic.0)),
        ("hue", item.hue.0.to_string()),
        ("amount", item.amount.to_string()),
        ("movable", in_words(item.is_movable)),
    ];
    if let Place::Ground { at, .. } = item.place {
        all.extend(coordinates(at));
    }
    let cut = |key: Option<&Key>| key.map_or(NONE.into(), |key| key.0.to_string());
    match item.kind.behaviour.as_str() {
        "key" => all.push(("key", cut(world.saved(item.serial)))),
        "door" => {
            let lock = world.saved::<Lock>(item.serial);
            all.push(("key", cut(lock.map(|lock| &lock.key))));
            all.push(("locked", in_words(lock.is_some_and(|lock| lock.is_locked))));
        }
        "teleporter" => {
            let to = world.saved::<Destination>(item.serial);
            all.push(("destination", to.map_or(NONE.into(), |to| written(to.facet, to.at))));
        }
        _ => {}
    }
    all
}

pub(super) fn set(cx: &mut Context<'_>, serial: Serial, name: &str, value: &str) -> Outcome {
    let mut item = cx.world().item(serial).ok_or(Misfit::Missing)?.clone();
    match name {
        "name" => item.set_name(value),
        "graphic" => item.graphic = Graphic(number(value)?),
        "hue" => item.hue = Hue(number(value)?),
        "amount" => item.amount = number(value)?,
        "movable" => item.is_movable = yes_or_no(value)?,
        "key" => return set_key(cx, &item, value),
        "locked" => return set_locked(cx, serial, yes_or_no(value)?),
        "destination" => return set_destination(cx, &item, value),
        _ => {
            let Place::Ground { facet, at } = item.place else {
                return Err("That is not on the ground.".into());
            };
            let at = with_coordinate(at, name, value)?;
            return Ok(cx.move_item(serial, Place::Ground { facet, at })?);
        }
    }
    cx.change_item(serial, |old| *old = item)?;
    Ok(())
}

fn is_none(value: &str) -> bool {
    value.is_empty() || value.eq_ignore_ascii_case(NONE)
}

fn set_key(cx: &mut Context<'_>, item: &Item, value: &str) -> Outcome {
    let key = if is_none(value) { None } else { Some(Key(number(value)?)) };
    let is_locked = cx.saved::<Lock>(item.serial).is_some_and(|lock| lock.is_locked);
    match (item.kind.behaviour == "door", key) {
        (true, Some(key)) => cx.set_saved(item.serial, Lock { key, is_locked }),
        (true, None) => _ = cx.remove_saved::<Lock>(item.serial),
        (false, Some(key)) => cx.set_saved(item.serial, key),
        (false, None) => _ = cx.remove_saved::<Key>(item.serial),
    }
    Ok(())
}

fn set_locked(cx: &mut Context<'_>, door: Serial, is_locked: bool) -> Outcome {
    let key = cx.saved::<Lock>(door).map(|lock| lock.key);
    if let Some(key) = key.or_else(|| is_locked.then(|| Key(cx.random().bits() as u32))) {
        cx.set_saved(door, Lock { key, is_locked });
    }
    Ok(())
}

fn set_destination(cx: &mut Context<'_>, teleporter: &Item, value: &str) -> Outcome {
    if is_none(value) {
        cx.remove_saved::<Destination>(teleporter.serial);
        return Ok(());
    }
    let (facet, at) = cx.world().locate(teleporter.place).ok_or(Misfit::Missing)?;
    let (facet, at) = spot(value, Position { facet, at, direction: Direction::NORTH })?;
    cx.set_saved(teleporter.serial, destination(cx, facet, at)?);
    Ok(())
}
