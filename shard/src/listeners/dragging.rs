//! Lifting, dropping and wearing. Whatever is refused goes back, on the screen too.

use std::error::Error;

use runewire_core::Capability;
use runewire_core::connection::Refusal;
use runewire_core::intent::{DropTarget, Equip, Lift, PutDown};
use runewire_core::packet::item::{DragEffect, DropAccepted, LiftRefusal, LiftRejected};
use runewire_core::packet::world::RemoveEntity;
use runewire_core::wire::{Layer, Point, Serial};

use crate::{Context, Item, Misfit, Order::Normal, Outcome, Place, Player, Rules, view};

/// The item on a player's cursor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Drag {
    item: Serial,
    origin: Place,
    /// The rest of the pile, if only part was lifted.
    remainder: Option<Serial>,
}

pub(super) fn register(rules: &mut Rules) {
    rules.on_intent::<Lift>(Normal, |player, lift| {
        if let Err(reason) = try_lift(player, lift) {
            refuse_lift(player, lift.item, reason);
        }
    });
    rules.on_intent::<PutDown>(Normal, |player, put| {
        release(player, put.item, |player| put_down(player, put))
    });
    rules.on_intent::<Equip>(Normal, |player, wear| {
        release(player, wear.item, |player| equip(player, wear))
    });
    rules.on_refusal(Normal, |player, refusal| match *refusal {
        Refusal::HandFull { item, .. } => refuse_lift(player, item, LiftRefusal::ALREADY_HOLDING),
        Refusal::NotHeld { item, .. } => refuse_lift(player, item, LiftRefusal::SILENT),
        _ => {}
    });
}

/// What is part of the body, or not for players to put on or take off.
fn is_fixed(layer: Layer) -> bool {
    matches!(layer, Layer::HAIR | Layer::BEARD | Layer::FACE | Layer::BACKPACK)
        || layer >= Layer::MOUNT
}

fn try_lift(
    player: &mut Player<'_>,
    &Lift { item: serial, amount, .. }: &Lift,
) -> Result<(), LiftRefusal> {
    // Another listener may have stopped the drop that would have ended the last drag.
    put_back(player);
    let item = player.reach(serial)?.clone();
    if !item.kind.is_movable || matches!(item.place, Place::Worn { layer, .. } if is_fixed(layer)) {
        return Err(LiftRefusal::CANNOT_LIFT);
    }
    // The lifted part keeps the serial, as the client assumes.
    let amount = amount.max(1).min(item.amount);
    let remainder = match amount < item.amount {
        true => Some(player.shard.world.serials.next_item().ok_or(LiftRefusal::CANNOT_LIFT)?),
        false => None,
    };
    let (origin, hand) = (item.place, Place::Held { mobile: player.serial() });
    player.force_item(serial, hand);
    if let Some(rest) = remainder {
        player.edit_item(serial, |lifted| lifted.amount = amount);
        player.add_item(item.split_off(rest, item.amount - amount));
    }
    player.session().drag = Some(Drag { item: serial, origin, remainder });
    animate(player, serial, origin, hand);
    Ok(())
}

/// Empties the client's cursor, and shows it where things really are.
fn refuse_lift(player: &mut Player<'_>, serial: Serial, reason: LiftRefusal) {
    player.send(LiftRejected { reason });
    if put_back(player) == Some(serial) {
        return;
    }
    let id = player.id();
    match player.see_item(serial).cloned() {
        Some(item) => view::show_item(player.network, &[id], &item),
        None if serial.is_item() => player.send(RemoveEntity { serial }),
        None => {}
    }
}

/// Ends a drag by `attempt`, or else by putting the item back.
fn release(
    player: &mut Player<'_>,
    item: Serial,
    attempt: impl FnOnce(&mut Player<'_>) -> Outcome,
) {
    let hand = Place::Held { mobile: player.serial() };
    if player.world().item(item).is_none_or(|item| item.place != hand) {
        return refuse_lift(player, item, LiftRefusal::SILENT);
    }
    let outcome = attempt(player);
    if outcome.is_ok() {
        player.session().drag = None;
        if player.capabilities().has(Capability::ENHANCED) {
            player.send(DropAccepted {});
        }
    } else {
        refuse_lift(player, item, LiftRefusal::SILENT);
    }
    player.report(outcome);
}

fn put_down(player: &mut Player<'_>, &PutDown { item, on, .. }: &PutDown) -> Outcome {
    match on {
        DropTarget::Ground(at) => put_on_ground(player, item, at),
        DropTarget::Mobile(mobile) if mobile == player.serial() => {
            let backpack =
                player.world().worn(mobile, Layer::BACKPACK).ok_or(Misfit::Missing)?.serial;
            put_anywhere_in(player, item, backpack)
        }
        DropTarget::Item { item: target, spot } => {
            match (player.reach(target)?.kind.container_gump, spot) {
                (Some(_), Some((x, y))) => {
                    Ok(player.move_item(item, Place::Inside { container: target, x, y })?)
                }
                (Some(_), None) => put_anywhere_in(player, item, target),
                (None, _) => merge(player, item, target),
            }
        }
        _ => Err("You cannot give things that way. Put it on the ground.".into()),
    }
}

fn put_on_ground(player: &mut Player<'_>, item: Serial, at: Point) -> Outcome {
    let from = player.position();
    let at = player
        .shard
        .terrain
        .land(player.world().scene(from.facet), from.at, at)
        .ok_or("It cannot rest there.")?;
    player.reach_point(at)?;
    let ground = Place::Ground { facet: from.facet, at };
    player.move_item(item, ground)?;
    animate(player, item, Place::Held { mobile: player.serial() }, ground);
    Ok(())
}

fn put_anywhere_in(player: &mut Player<'_>, item: Serial, container: Serial) -> Outcome {
    let world = player.world();
    let pile =
        world.contents(container).find(|pile| merged_amount(player, item, pile.serial).is_ok());
    match (pile.map(|pile| pile.serial), world.spot_in(container)) {
        (Some(pile), _) => merge(player, item, pile),
        (None, spot) => Ok(player.move_item(item, spot)?),
    }
}

fn merged_amount(cx: &Context<'_>, item: Serial, pile: Serial) -> Result<u16, Box<dyn Error>> {
    let (item, pile) = cx.world().item(item).zip(cx.world().item(pile)).ok_or(Misfit::Missing)?;
    if item.serial == pile.serial || !item.stacks_with(pile) {
        return Err("That does not go there.".into());
    }
    let sum = item.amount.checked_add(pile.amount).filter(|sum| *sum <= Item::MAX_AMOUNT);
    Ok(sum.ok_or("That pile cannot hold so many.")?)
}

/// `pile` takes in `item`, which is gone afterwards.
fn merge(cx: &mut Context<'_>, item: Serial, pile: Serial) -> Outcome {
    let sum = merged_amount(cx, item, pile)?;
    cx.remove_item(item);
    cx.edit_item(pile, |pile| pile.amount = sum);
    Ok(())
}

fn equip(player: &mut Player<'_>, &Equip { item, mobile, .. }: &Equip) -> Outcome {
    if mobile != player.serial() {
        return Err("You can dress only yourself.".into());
    }
    let layer = player
        .reach(item)?
        .kind
        .layer
        .filter(|layer| !is_fixed(*layer))
        .ok_or("That cannot be worn.")?;
    Ok(player.move_item(item, Place::Worn { mobile, layer })?)
}

/// Returns the held item, if any, to where it came from, or else to the backpack.
fn put_back(player: &mut Player<'_>) -> Option<Serial> {
    let Drag { item, origin, remainder } = player.session().drag.take()?;
    let mobile = player.serial();
    player.world().item(item).filter(|held| held.place == Place::Held { mobile })?;
    let is_in_reach = player.reach_place(origin).is_ok();
    // Undoing the split means that refusals cannot be used to pile up items past the limits.
    if let Some(rest) = remainder
        .filter(|rest| is_in_reach && player.world().item(*rest).is_some_and(|r| r.place == origin))
    {
        let _ = merge(player, rest, item);
    }
    if !is_in_reach || player.move_item(item, origin).is_err() {
        player.stow(mobile, item);
    }
    Some(item)
}

impl Player<'_> {
    /// Ends any drag as the player leaves. The item stays with the player.
    pub(crate) fn let_go(&mut self) {
        let mobile = self.serial();
        let drag = self.session().drag;
        if drag.is_some_and(|drag| {
            matches!(drag.origin, Place::Inside { .. })
                && self.world().owner(drag.origin) == Some(mobile)
        }) {
            put_back(self);
        }
        let held = self.world().contents(mobile).find(|item| item.place == Place::Held { mobile });
        if let Some(item) = held.map(|item| item.serial) {
            self.stow(mobile, item);
        }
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
        let bystanders = player.bystanders();
        player.network.broadcast(
            bystanders,
            DragEffect { graphic, hue, amount, source, from, target, to, graphic_offset: 0 },
        );
    }
}
