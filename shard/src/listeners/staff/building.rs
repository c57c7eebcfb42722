//! Making and removing things.

use runewire_core::intent::Picked;
use runewire_core::packet::menu::MenuEntry;
use runewire_core::packet::target::TargetKind;
use runewire_core::wire::Layer;

use super::arguments::{number, words};
use crate::{Misfit, Outcome, Place, Player, Position};

/// So many creatures can be made at once.
const MOST_CREATURES: u16 = 100;

pub(super) fn add(player: &mut Player<'_>, arguments: &str) -> Outcome {
    let [kind, amount] = words(arguments)?;
    if let Some(kind) = kind {
        return make(player, kind, amount.map_or(Ok(1), number)?);
    }
    let kinds: Vec<_> = player.item_kinds().take(u8::MAX.into()).cloned().collect();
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
    let Position { facet, at, .. } = player.position();
    let Some(kind) = player.item_kind(key) else { return make_creatures(player, key, amount) };
    let item = match kind.is_movable {
        true => player.give(key, amount)?,
        false => player.create_item(key, amount, Place::Ground { facet, at })?,
    };
    let label = player.world().item(item).ok_or(Misfit::Missing)?.label();
    player.tell(&format!("Added {label}."));
    Ok(())
}

fn make_creatures(player: &mut Player<'_>, key: &str, count: u16) -> Outcome {
    let kind =
        player.mobile_kind(key).ok_or("There is no such kind. Say .add for a menu.")?.clone();
    if !(1..=MOST_CREATURES).contains(&count) {
        return Err(format!("You can make 1 to {MOST_CREATURES} creatures at once.").into());
    }
    let Position { facet, at, .. } = player.position();
    for _ in 0..count {
        player.create_mobile(key, facet, at)?;
    }
    player.tell(&format!("Added {}.", kind.name));
    Ok(())
}

pub(super) fn remove(player: &mut Player<'_>, arguments: &str) -> Outcome {
    let [] = words(arguments)?;
    player.tell("Remove what?");
    player.target(TargetKind::OBJECT, |player, picked| {
        let Picked::Object(serial) = picked else { return Ok(()) };
        match player.world().item(serial).map(|item| item.place) {
            Some(Place::Worn { layer: Layer::BACKPACK, .. }) => {
                return Err("A character needs its backpack.".into());
            }
            Some(_) => player.remove_item(serial),
            None if player.remove_mobile(serial) => {}
            None => return Err("Only items and creatures can be removed.".into()),
        }
        player.log_staff_action(&format!("removed {serial}"));
        Ok(())
    });
    Ok(())
}
