//! Asking staff to point at a thing, a spot or an area. A cancelled cursor ends the command.

use runewire_core::intent::Picked;
use runewire_core::packet::target::TargetKind;
use runewire_core::wire::{Facet, Point, Serial};

use super::arguments::written;
use crate::{Area, Misfit, Outcome, Player, World};

/// The largest area that one command works on.
const MOST_TILES: usize = 1024;

pub(super) fn pick_thing(
    player: &mut Player<'_>,
    question: &str,
    then: impl FnOnce(&mut Player<'_>, Serial) -> Outcome + Send + 'static,
) -> Outcome {
    player.tell(question);
    player.target(TargetKind::OBJECT, |player, picked| match picked {
        Picked::Object(serial) => then(player, serial),
        _ => Ok(()),
    });
    Ok(())
}

/// `then` is also given what was picked at that spot, if it was not the ground.
pub(super) fn pick_spot(
    player: &mut Player<'_>,
    question: &str,
    then: impl FnOnce(&mut Player<'_>, Facet, Point, Option<Serial>) -> Outcome + Send + 'static,
) -> Outcome {
    player.tell(question);
    player.target(TargetKind::GROUND, |player, picked| match picked {
        Picked::Ground { at, .. } => then(player, player.position().facet, at, None),
        Picked::Object(serial) => {
            let (facet, at) = spot_of(player.world(), serial).ok_or(Misfit::Missing)?;
            then(player, facet, at, Some(serial))
        }
        _ => Ok(()),
    });
    Ok(())
}

/// `then` is also given the height of the first corner.
pub(super) fn pick_area(
    player: &mut Player<'_>,
    then: impl FnOnce(&mut Player<'_>, Area, i8) -> Outcome + Send + 'static,
) -> Outcome {
    pick_spot(player, "Pick one corner.", |player, _, first, _| {
        pick_spot(player, "Pick the opposite corner.", move |player, facet, second, _| {
            let area = Area::new(facet, first, second);
            if area.tiles().nth(MOST_TILES).is_some() {
                return Err(format!("An area can have at most {MOST_TILES} tiles.").into());
            }
            then(player, area, first.z)
        })
    })
}

fn spot_of(world: &World, serial: Serial) -> Option<(Facet, Point)> {
    match world.mobile(serial) {
        Some(mobile) => Some((mobile.position.facet, mobile.position.at)),
        None => world.locate(world.item(serial)?.place),
    }
}

/// An item or a mobile, for the log.
pub(super) fn described(world: &World, serial: Serial) -> String {
    let name = world.mobile(serial).map(|mobile| mobile.name.clone());
    let name = name.or_else(|| world.item(serial).map(|item| item.label())).unwrap_or_default();
    let spot = spot_of(world, serial).map(|(facet, at)| written(facet, at)).unwrap_or_default();
    format!("{name} ({serial} at {spot})")
}

/// An area, for the log.
pub(super) fn described_area(area: Area) -> String {
    let (first, last) = area.corners();
    format!("{} {} to {} {} on facet {}", first.x, first.y, last.x, last.y, area.facet().0)
}
