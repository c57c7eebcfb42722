//! Lifting, dropping and wearing. Whatever is refused goes back, on the screen too.

mod dropping;
mod lifting;
mod offering;

use dropping::{equip, put_down};
use lifting::{NoLift, try_lift};
use offering::offer;
use runewire_core::Capability;
use runewire_core::connection::Refusal;
use runewire_core::intent::{DropTarget, Equip, Lift, PutDown};
use runewire_core::packet::item::{DragEffect, DropAccepted, LiftRefusal, LiftRejected};
use runewire_core::wire::{Layer, Serial};

use crate::{Item, Order, Outcome, Place, Player, Rules};

const NOT_TAKEN: &str = "You cannot give things that way. Put it on the ground.";

pub(super) fn register(rules: &mut Rules) {
    rules.on_intent::<Lift>(Order::Normal, |player, lift| {
        if let Err(NoLift(reason, message)) = try_lift(player, lift) {
            refuse_lift(player, lift.item, reason);
            message.into_iter().for_each(|message| player.tell(message));
        }
    });
    rules.on_intent::<PutDown>(Order::Normal, |player, &PutDown { item, on, .. }| match on {
        DropTarget::Mobile(to) if to != player.serial() && player.held() == Some(item) => {
            offer(player, item, to)
        }
        _ => release(player, item, |player| put_down(player, item, on)),
    });
    rules.on_intent::<Equip>(Order::Normal, |player, wear| {
        release(player, wear.item, |player| equip(player, wear))
    });
    rules.on_refusal(Order::Normal, |player, refusal| match *refusal {
        Refusal::HandFull { item, .. } => refuse_lift(player, item, LiftRefusal::ALREADY_HOLDING),
        Refusal::NotHeld { item, .. } => refuse_lift(player, item, LiftRefusal::SILENT),
        _ => {}
    });
    offering::register(rules);
}

/// What is part of the body, or not for players to put on or take off.
fn is_fixed(layer: Layer) -> bool {
    matches!(layer, Layer::HAIR | Layer::BEARD | Layer::FACE | Layer::BACKPACK)
        || layer >= Layer::MOUNT
}

/// Empties the client's cursor, and shows it where things really are.
fn refuse_lift(player: &mut Player<'_>, serial: Serial, reason: LiftRefusal) {
    player.send(LiftRejected { reason });
    if player.put_back() != Some(serial) {
        player.redraw_item(serial);
    }
}

/// Ends a drag by `attempt`, or else by putting the item back.
fn release(
    player: &mut Player<'_>,
    item: Serial,
    attempt: impl FnOnce(&mut Player<'_>) -> Outcome,
) {
    if player.held() != Some(item) {
        return refuse_lift(player, item, LiftRefusal::SILENT);
    }
    let outcome = attempt(player);
    match outcome {
        Ok(()) => accept_drop(player),
        Err(_) => refuse_lift(player, item, LiftRefusal::SILENT),
    }
    player.report(outcome);
}

fn accept_drop(player: &mut Player<'_>) {
    if player.capabilities().has(Capability::ENHANCED) {
        player.send(DropAccepted {});
    }
}

/// Shows bystanders an item flying between the player and the ground, or a container on it.
fn animate(player: &mut Player<'_>, item: Serial, from: Place, to: Place) {
    let world = player.world();
    let end = |place| Some((world.owner(place).unwrap_or(Serial::NONE), world.locate(place)?.1));
    let (Some(item), Some((source, from)), Some((target, to))) =
        (world.item(item), end(from), end(to))
    else {
        return;
    };
    if source != target {
        let Item { graphic, hue, amount, .. } = *item;
        let flight =
            DragEffect { graphic, hue, amount, source, from, target, to, graphic_offset: 0 };
        player.send_to_bystanders(flight);
    }
}
