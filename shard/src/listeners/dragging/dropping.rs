//! Where a held item goes.

use std::ops::RangeInclusive;

use runewire_core::intent::{DropTarget, Equip};
use runewire_core::packet::gump::GumpArt;
use runewire_core::wire::{Layer, Point, Serial};

use super::{NOT_TAKEN, animate, is_fixed};
use crate::{Misfit, Outcome, Place, Player};

pub(super) fn put_down(player: &mut Player<'_>, item: Serial, on: DropTarget) -> Outcome {
    match on {
        DropTarget::Ground(at) => put_on_ground(player, item, at)?,
        DropTarget::Mobile(mobile) => {
            let backpack =
                player.world().worn(mobile, Layer::BACKPACK).ok_or(Misfit::Missing)?.serial;
            player.put_in(item, backpack)?
        }
        DropTarget::Item { item: target, spot } => {
            match (player.reach(target)?.kind.container_gump, spot) {
                (Some(gump), Some((x, y))) => {
                    let within =
                        |at: u16, span: RangeInclusive<u16>| at.clamp(*span.start(), *span.end());
                    let (across, down) = inside_of(gump);
                    let (x, y) = (within(x, across), within(y, down));
                    player.move_item(item, Place::Inside { container: target, x, y })?
                }
                (Some(_), None) => player.put_in(item, target)?,
                (None, _) => player.merge_items(item, target)?,
            }
        }
        _ => return Err(NOT_TAKEN.into()),
    }
    Ok(())
}

/// The pixels of a container's window in which things can lie.
fn inside_of(window: GumpArt) -> (RangeInclusive<u16>, RangeInclusive<u16>) {
    match window.0 {
        0x3C => (44..=186, 65..=159),
        0x3D => (29..=137, 34..=128),
        0x42 | 0x49 | 0x4A => (18..=162, 105..=178),
        // Large enough for any that clients have, which draw nothing outside their own bounds.
        _ => (0..=400, 0..=400),
    }
}

fn put_on_ground(player: &mut Player<'_>, item: Serial, at: Point) -> Outcome {
    let from = player.position();
    let at = player.terrain().land(player.world().scene(from.facet), from.at, at);
    let ground = Place::Ground { facet: from.facet, at: at.ok_or("It cannot rest there.")? };
    player.reach_place(ground)?;
    player.move_item(item, ground)?;
    animate(player, item, Place::Held { mobile: player.serial() }, ground);
    Ok(())
}

pub(super) fn equip(player: &mut Player<'_>, &Equip { item, mobile, .. }: &Equip) -> Outcome {
    if mobile != player.serial() {
        return Err("You can dress only yourself.".into());
    }
    let layer = player.reach(item)?.kind.layer.filter(|layer| !is_fixed(*layer));
    Ok(player.move_item(item, Place::Worn { mobile, layer: layer.ok_or(Misfit::NotWearable)? })?)
}
