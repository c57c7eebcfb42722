//! Joining a teleporter to where it leads.

use runewire_core::wire::{Facet, Point, Serial};

use super::arguments::{spot, written};
use super::picking::{described, pick_spot, pick_thing};
use crate::fixtures::Destination;
use crate::{Context, Misfit, Outcome, Place, Player};

pub(super) fn link(player: &mut Player<'_>, arguments: &str) -> Outcome {
    if !arguments.is_empty() {
        let (facet, at) = spot(arguments, player.position())?;
        return pick_thing(player, "Link which teleporter?", move |player, teleporter| {
            link_one_way(player, teleporter, facet, at)
        });
    }
    pick_thing(player, "Link which teleporter?", |player, first| {
        check_teleporter(player, first)?;
        pick_spot(player, "To which teleporter or spot?", move |player, facet, at, picked| {
            match picked.filter(|second| check_teleporter(player, *second).is_ok()) {
                Some(second) => link_both_ways(player, first, second),
                None => link_one_way(player, first, facet, at),
            }
        })
    })
}

fn check_teleporter(cx: &Context<'_>, serial: Serial) -> Result<(Facet, Point), &'static str> {
    match cx.world().item(serial).map(|item| (item.kind.behaviour.as_str(), item.place)) {
        Some(("teleporter", Place::Ground { facet, at })) => Ok((facet, at)),
        _ => Err("That is not a teleporter."),
    }
}

/// Where a player would arrive, if one can stand there.
pub(super) fn destination(
    cx: &Context<'_>,
    facet: Facet,
    at: Point,
) -> Result<Destination, Misfit> {
    Ok(Destination { facet, at: cx.footing(facet, at)? })
}

fn link_one_way(player: &mut Player<'_>, teleporter: Serial, facet: Facet, at: Point) -> Outcome {
    check_teleporter(player, teleporter)?;
    lead(player, teleporter, destination(player, facet, at)?);
    player.tell("Linked, one way.");
    Ok(())
}

fn link_both_ways(player: &mut Player<'_>, first: Serial, second: Serial) -> Outcome {
    if first == second {
        return Err("A teleporter cannot lead to itself.".into());
    }
    let (one, other) = (check_teleporter(player, first)?, check_teleporter(player, second)?);
    let (back, there) =
        (destination(player, one.0, one.1)?, destination(player, other.0, other.1)?);
    lead(player, first, there);
    lead(player, second, back);
    player.tell("Linked, both ways.");
    Ok(())
}

fn lead(player: &mut Player<'_>, teleporter: Serial, to: Destination) {
    player.set_saved(teleporter, to);
    let teleporter = described(player.world(), teleporter);
    player.log_staff_action(&format!("linked {teleporter} to {}", written(to.facet, to.at)));
}
