//! Going to places and to characters, and fetching characters.

use runewire_core::packet::menu::MenuEntry;
use runewire_core::wire::{Facet, Point, Serial};

use super::arguments::spot;
use super::choosing::with_character;
use super::picking::described;
use crate::{City, Context, Misfit, Misuse, Outcome, Player, Position};

pub(super) fn go(player: &mut Player<'_>, arguments: &str) -> Outcome {
    let cities = player.config().cities.clone();
    if arguments.is_empty() {
        let names: Vec<_> = cities.iter().map(|city| city.name.clone()).collect();
        let entries: Vec<_> = names
            .iter()
            .map(|name| MenuEntry { text: name.as_str().into(), ..MenuEntry::default() })
            .collect();
        player.show_menu("Go where?", &entries, move |player, chosen| {
            let Some(city) = chosen.and_then(|index| cities.get(index)) else { return Ok(()) };
            visit(player, city)?;
            player.log_staff_action(&format!("went to {}", city.name));
            Ok(())
        });
        return Ok(());
    }
    if let Some(city) = cities.iter().find(|city| city.name.eq_ignore_ascii_case(arguments)) {
        return visit(player, city);
    }
    let (facet, at) = spot(arguments, player.position())?;
    if player.teleport(facet, at) { Ok(()) } else { Err(Misfit::NoFooting.into()) }
}

fn visit(player: &mut Player<'_>, city: &City) -> Outcome {
    let serial = player.serial();
    Ok(put_near(player, serial, city.facet, city.at)?)
}

pub(super) fn go_to(player: &mut Player<'_>, name: &str) -> Outcome {
    if name.is_empty() {
        return Err(Misuse.into());
    }
    with_character(player, name, |player, character| {
        let (serial, Position { facet, at, .. }) = (player.serial(), character.position);
        put_near(player, serial, facet, at)?;
        let whom = described(player.world(), character.serial);
        player.log_staff_action(&format!("went to {whom}"));
        if !character.is_present() {
            player.tell(&format!("{} is offline, and was last here.", character.name));
        }
        Ok(())
    })
}

pub(super) fn summon(player: &mut Player<'_>, name: &str) -> Outcome {
    with_character(player, name, |player, character| {
        let whom = described(player.world(), character.serial);
        let Position { facet, at, .. } = player.position();
        put_near(player, character.serial, facet, at)?;
        player.log_staff_action(&format!("summoned {whom}"));
        match player.player(character.serial) {
            Some(mut summoned) => summoned.tell("You have been summoned by staff."),
            None => player.tell(&format!("{} is offline, and will log in here.", character.name)),
        }
        Ok(())
    })
}

fn put_near(cx: &mut Context<'_>, mobile: Serial, facet: Facet, at: Point) -> Result<(), Misfit> {
    cx.teleport_mobile(mobile, facet, cx.free_spot_near(facet, at).ok_or(Misfit::NoFooting)?)
}
