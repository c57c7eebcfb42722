//! Reading and changing an item or a mobile by the names of its properties.

mod item;
mod mobile;

use runewire_core::wire::{Point, Serial};

use super::arguments::{number, words};
use super::picking::{described, pick_thing};
use crate::gump::{Button, Gump, Html, Rect};
use crate::{Misfit, Misuse, Outcome, Player, World};

/// Each property that a thing has, with its value as it would be typed.
type Properties = Vec<(&'static str, String)>;

fn properties_of(world: &World, serial: Serial) -> Result<Properties, Misfit> {
    let of_item = || world.item(serial).map(|found| item::properties(world, found));
    world.mobile(serial).map(mobile::properties).or_else(of_item).ok_or(Misfit::Missing)
}

pub(super) fn set(player: &mut Player<'_>, arguments: &str) -> Outcome {
    let (name, value) = arguments.split_once(' ').ok_or(Misuse)?;
    let value = value.trim();
    let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let (name, value) = (name.to_lowercase(), unquoted.unwrap_or(value).to_owned());
    pick_thing(player, "Set it on what?", move |player, serial| {
        let name = find(&properties_of(player.world(), serial)?, &name)?;
        change(player, serial, name, &value)?;
        player.tell(&format!("Its {name} is set."));
        Ok(())
    })
}

/// The property of that name, or the only one whose name begins so.
fn find(properties: &Properties, wanted: &str) -> Result<&'static str, String> {
    let names: Vec<_> = properties.iter().map(|(name, _)| *name).collect();
    match names.iter().filter(|name| name.starts_with(wanted)).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        _ => Err(format!("That has no such property. It has {}.", names.join(", "))),
    }
}

fn change(player: &mut Player<'_>, serial: Serial, name: &str, value: &str) -> Outcome {
    let thing = described(player.world(), serial);
    let set = if serial.is_mobile() { mobile::set } else { item::set };
    set(player, serial, name, value).map_err(|error| match error.is::<Misuse>() {
        true => format!("Its {name} cannot be \"{value}\".").into(),
        false => error,
    })?;
    player.log_staff_action(&format!("set the {name} of {thing} to {value}"));
    Ok(())
}

pub(super) fn show(player: &mut Player<'_>, arguments: &str) -> Outcome {
    let [] = words(arguments)?;
    pick_thing(player, "Show the properties of what?", show_form)
}

/// Only what was edited is set, so that the form does not undo what has happened since it opened.
fn show_form(player: &mut Player<'_>, serial: Serial) -> Outcome {
    let shown = properties_of(player.world(), serial)?;
    let form = form(&title(player.world(), serial), &shown);
    Ok(player.show_gump(&form, move |player, answer| {
        let edited: Vec<_> = ((1..).zip(&shown))
            .filter(|(id, (_, was))| answer.button().is_some() && answer.text(*id) != was)
            .map(|(id, (name, _))| (*name, answer.text(id).trim()))
            .collect();
        for (name, value) in &edited {
            let outcome = change(player, serial, name, value);
            player.report(outcome);
        }
        if edited.is_empty() { Ok(()) } else { show_form(player, serial) }
    })?)
}

fn title(world: &World, serial: Serial) -> String {
    let creature = || world.mobile(serial)?.kind().map(|kind| &kind.key);
    let kind = world.item(serial).map(|item| &item.kind.key).or_else(creature);
    format!("{} {serial}", kind.map_or("character", String::as_str))
}

fn form(title: &str, properties: &Properties) -> Gump {
    const ROW_HEIGHT: u16 = 24;

    let top_of = |row: u16| 44 + row * ROW_HEIGHT;
    let foot = top_of(properties.len() as u16);
    let mut gump = Gump::titled(title, 420, foot + 46)
        .button(265, foot as i16 + 8, Button::CANCEL, 0)
        .button(337, foot as i16 + 8, Button::OKAY, 1);
    for (row, (name, value)) in (0..).zip(properties) {
        let y = top_of(row) as i16;
        gump = gump.html(Rect::new(20, y, 100, 22), &Html::new().text(name));
        gump = gump.text_box(Rect::new(120, y, 280, 22), row + 1, value);
    }
    gump
}

fn in_words(is_so: bool) -> String {
    if is_so { "yes" } else { "no" }.into()
}

fn in_hex(number: u16) -> String {
    format!("{number:#06X}")
}

fn coordinates(at: Point) -> Properties {
    vec![("x", at.x.to_string()), ("y", at.y.to_string()), ("z", at.z.to_string())]
}

fn with_coordinate(at: Point, name: &str, value: &str) -> Result<Point, Misuse> {
    match name {
        "x" => Ok(Point { x: number(value)?, ..at }),
        "y" => Ok(Point { y: number(value)?, ..at }),
        "z" => Ok(Point { z: number(value)?, ..at }),
        _ => Err(Misuse),
    }
}
