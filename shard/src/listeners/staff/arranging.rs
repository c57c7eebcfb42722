//! Moving, locking and removing what is there.

use runewire_core::wire::{Facet, Layer, Point, Serial};

use super::arguments::{words, written};
use super::picking::{described, described_area, pick_area, pick_spot, pick_thing};
use crate::fixtures::DoorArt;
use crate::{Context, Item, Misfit, Misuse, Outcome, Place, Player};

/// What a command does to the thing that is picked, or to each item on the ground in an area.
struct Deed {
    question: &'static str,
    done: &'static str,
    act: fn(&mut Context<'_>, Serial) -> Outcome,
}

pub(super) fn remove(player: &mut Player<'_>, arguments: &str) -> Outcome {
    Deed { question: "Remove what?", done: "removed", act: remove_one }.ask(player, arguments)
}

pub(super) fn lock(player: &mut Player<'_>, arguments: &str) -> Outcome {
    Deed { question: "Lock what?", done: "locked", act: lock_one }.ask(player, arguments)
}

pub(super) fn unlock(player: &mut Player<'_>, arguments: &str) -> Outcome {
    Deed { question: "Unlock what?", done: "unlocked", act: unlock_one }.ask(player, arguments)
}

impl Deed {
    fn ask(self, player: &mut Player<'_>, arguments: &str) -> Outcome {
        let Self { question, done, act } = self;
        match arguments.to_ascii_lowercase().as_str() {
            "" => pick_thing(player, question, move |player, serial| {
                let thing = described(player.world(), serial);
                act(player, serial)?;
                player.log_staff_action(&format!("{done} {thing}"));
                player.tell(&format!("It is {done}."));
                Ok(())
            }),
            "area" => pick_area(player, move |player, area, _| {
                let items: Vec<_> = player.world().items_in(area).map(|item| item.serial).collect();
                let count = items.into_iter().filter(|item| act(player, *item).is_ok()).count();
                let area = described_area(area);
                player.log_staff_action(&format!("{done} {count} items in {area}"));
                player.tell(&format!("Items {done}: {count}."));
                Ok(())
            }),
            _ => Err(Misuse.into()),
        }
    }
}

fn remove_one(cx: &mut Context<'_>, serial: Serial) -> Outcome {
    match cx.world().item(serial).map(|item| (item.place, is_fitting(item))) {
        Some((Place::Worn { layer: Layer::BACKPACK, .. }, _)) => {
            return Err("A character needs its backpack.".into());
        }
        Some((_, true)) => return Err(FITTING.into()),
        Some(_) => cx.remove_item(serial),
        None if cx.remove_mobile(serial) => {}
        None => return Err("Only items and creatures can be removed.".into()),
    }
    Ok(())
}

fn lock_one(cx: &mut Context<'_>, serial: Serial) -> Outcome {
    let Some(Place::Ground { .. }) = cx.world().item(serial).map(|item| item.place) else {
        return Err("Only an item on the ground can be locked.".into());
    };
    cx.change_item(serial, |item| item.is_movable = false)?;
    Ok(())
}

fn unlock_one(cx: &mut Context<'_>, serial: Serial) -> Outcome {
    let item = cx.world().item(serial).ok_or("Only an item can be unlocked.")?;
    if !item.kind.is_movable {
        return Err("Things of that kind are always fixed. See its .props.".into());
    }
    cx.change_item(serial, |item| item.is_movable = true)?;
    Ok(())
}

const FITTING: &str = "That belongs where it is.";

/// Whether it is a container that some flow has put on a mobile, such as a bank box.
fn is_fitting(item: &Item) -> bool {
    item.kind.is_concealed && item.place.parent().is_some()
}

pub(super) fn shift(player: &mut Player<'_>, arguments: &str) -> Outcome {
    let [] = words(arguments)?;
    pick_thing(player, "Move what?", |player, serial| {
        let was = player.world().item(serial).map(|item| item.place);
        pick_spot(player, "Move it where?", move |player, facet, at, _| {
            if player.world().item(serial).map(|item| item.place) != was {
                return Err("That is no longer where it was.".into());
            }
            let thing = described(player.world(), serial);
            match was {
                Some(_) => put_down(player, serial, facet, at)?,
                None => player.teleport_mobile(serial, facet, at)?,
            }
            player.log_staff_action(&format!("moved {thing} to {}", written(facet, at)));
            Ok(())
        })
    })
}

fn put_down(cx: &mut Context<'_>, serial: Serial, facet: Facet, at: Point) -> Outcome {
    let item = cx.world().item(serial).ok_or(Misfit::Missing)?;
    if matches!(item.place, Place::Worn { .. } | Place::Held { .. }) || is_fitting(item) {
        return Err(FITTING.into());
    }
    // An open door would close onto another tile than the one that was picked.
    let door = DoorArt::of(item.graphic).filter(|_| item.kind.behaviour == "door");
    let graphic = door.map_or(item.graphic, |door| door.swung(at, false).0.graphic());
    Ok(cx.move_item_with(serial, Place::Ground { facet, at }, |item| item.graphic = graphic)?)
}
