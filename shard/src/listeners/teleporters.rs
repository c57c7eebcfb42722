//! Items that take a player who steps on them elsewhere.

use crate::event::{Moved, Started};
use crate::fixtures::Destination;
use crate::{Context, Order, Owner, Place, Position, Rules};

/// One that is this much higher or lower is on another storey.
const STOREY: u8 = 16;

pub(super) fn register(rules: &mut Rules) {
    rules.on_use("teleporter", |_, _| Err("Step on it to use it.".into()));
    rules.on_event::<Started>(Order::Normal, |cx, _| report_dead_ends(cx));
    // Arriving is no step, so two that lead to each other cannot loop.
    rules.on_event::<Moved>(Order::Normal, |cx, moved| {
        let found = moved.is_step.then(|| destination_from(cx, moved.to)).flatten();
        let Some(Destination { facet, at }) = found else { return };
        let player = cx.player(moved.mobile).filter(|player| player.position() == moved.to);
        if let Some(mut player) = player
            && !player.free_spot_near(facet, at).is_some_and(|at| player.teleport(facet, at))
        {
            player.tell("There is nowhere to stand at the other end.");
        }
    });
}

fn destination_from(cx: &Context<'_>, here: Position) -> Option<Destination> {
    cx.world().items_near(here.facet, here.at, 0).find_map(|item| match item.place {
        Place::Ground { at, .. } if at.z.abs_diff(here.at.z) < STOREY => {
            cx.saved(item.serial).copied()
        }
        _ => None,
    })
}

fn report_dead_ends(cx: &Context<'_>) {
    for (owner, &Destination { facet, at: to }) in cx.world().all_saved() {
        if let Owner::Object(teleporter) = owner
            && cx.footing(facet, to).is_err()
        {
            let from = cx.world().item(teleporter).and_then(|item| cx.world().locate(item.place));
            tracing::warn!(
                ?from,
                facet = facet.0,
                ?to,
                "a teleporter leads to where nobody can stand"
            );
        }
    }
}
