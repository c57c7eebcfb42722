//! Doors. A door's art says whether it is open, and so where its doorway is.

mod keys;

use std::collections::BTreeMap;
use std::time::Duration;

use runewire_core::intent::OpenDoor;
use runewire_core::wire::{Facet, Point, Serial};

use crate::event::{ItemRemoved, Started};
use crate::fixtures::DoorArt;
use crate::{Context, Item, Order, Outcome, Place, Player, Position, Rules, Timer};

const OPEN_FOR: Duration = Duration::from_secs(20);
/// How often a door tries again to close while someone is in the way.
const RETRY: Duration = Duration::from_secs(10);
/// What is this much higher or lower is on another storey.
const STOREY: u8 = 16;

/// The timers that will close the open doors.
#[derive(Default)]
struct Closing(BTreeMap<Serial, Timer>);

/// A door that stands on the ground.
#[derive(Clone, Copy)]
struct Door {
    serial: Serial,
    art: DoorArt,
    facet: Facet,
    at: Point,
}

impl Door {
    fn of(item: &Item) -> Option<Self> {
        let Place::Ground { facet, at } = item.place else { return None };
        let art = DoorArt::of(item.graphic).filter(|_| item.kind.behaviour == "door")?;
        Some(Self { serial: item.serial, art, facet, at })
    }

    fn find(cx: &Context<'_>, serial: Serial) -> Option<Self> {
        Self::of(cx.world().item(serial)?)
    }

    /// Every door whose doorway is within a tile of a spot, and a few more.
    fn all_near(cx: &Context<'_>, facet: Facet, at: Point) -> impl Iterator<Item = Self> {
        let doors = cx.world().items_near(facet, at, 2).filter_map(Self::of);
        doors.filter(move |door| door.at.z.abs_diff(at.z) < STOREY)
    }

    /// Where it is when closed.
    fn doorway(self) -> Point {
        self.art.swung(self.at, false).1
    }

    /// Itself and the other half, if it is a double door.
    fn leaves(self, cx: &Context<'_>) -> Vec<Self> {
        let here = self.doorway();
        let is_beside = |there: Point| here.x.abs_diff(there.x) + here.y.abs_diff(there.y) == 1;
        let others = Self::all_near(cx, self.facet, here).filter(|door| is_beside(door.doorway()));
        [self].into_iter().chain(others).collect()
    }

    fn is_blocked(self, cx: &Context<'_>) -> bool {
        let mut in_doorway = cx.world().mobiles_near(self.facet, self.doorway(), 0);
        self.art.is_open() && in_doorway.any(|it| it.position.at.z.abs_diff(self.at.z) < STOREY)
    }
}

pub(super) fn register(rules: &mut Rules) {
    rules.on_use("door", |player, door| {
        toggle(player, Door::find(player, door).ok_or("That does not open.")?)
    });
    rules.on_intent::<OpenDoor>(Order::Normal, |player, _| {
        let outcome = door_ahead(player).map_or(Ok(()), |door| toggle(player, door));
        player.report(outcome);
    });
    rules.on_event::<Started>(Order::Normal, |cx, _| {
        let doors = cx.world().items().filter_map(Door::of);
        let mut open: Vec<_> = doors.filter(|it| it.art.is_open()).map(|it| it.serial).collect();
        open.sort_unstable();
        open.into_iter().for_each(|door| close_after(cx, door, Some(OPEN_FOR)));
    });
    rules.on_event::<ItemRemoved>(Order::First, |cx, gone| close_after(cx, gone.item.serial, None));
    keys::register(rules);
}

/// On a diagonal the tiles to either side count too, since a door there bars the step.
fn door_ahead(player: &Player<'_>) -> Option<Door> {
    let Position { facet, at, direction } = player.position();
    let ahead = at.step(direction.facing())?;
    let tiles = [ahead, Point { x: at.x, ..ahead }, Point { y: at.y, ..ahead }];
    tiles.into_iter().filter(|tile| *tile != at).find_map(|tile| {
        let is_there = |door: &Door| door.at.distance(tile).min(door.doorway().distance(tile)) == 0;
        Door::all_near(player, facet, tile).filter(is_there).min_by_key(|door| door.art.is_open())
    })
}

fn toggle(player: &mut Player<'_>, door: Door) -> Outcome {
    let (leaves, is_opening) = (door.leaves(player), !door.art.is_open());
    if is_opening && !leaves.iter().all(|leaf| keys::may_open(player, leaf.serial)) {
        return Err("That is locked.".into());
    }
    if !is_opening && leaves.iter().any(|leaf| leaf.is_blocked(player)) {
        return Err("Someone is in the way.".into());
    }
    swing(player, &leaves, is_opening);
    Ok(())
}

fn swing(cx: &mut Context<'_>, leaves: &[Door], is_opening: bool) {
    for &Door { serial, art, facet, at } in
        leaves.iter().filter(|it| it.art.is_open() != is_opening)
    {
        let (art, to) = art.swung(at, is_opening);
        let place = Place::Ground { facet, at: to };
        // It fails only at the edge of the map.
        if cx.move_item_with(serial, place, |door| door.graphic = art.graphic()).is_ok() {
            cx.play_sound(facet, to, art.sound());
            close_after(cx, serial, is_opening.then_some(OPEN_FOR));
        }
    }
}

/// Replaces a door's timer, or with `None` only ends it.
fn close_after(cx: &mut Context<'_>, door: Serial, delay: Option<Duration>) {
    if let Some(old) = cx.shared_mut::<Closing>().0.remove(&door) {
        cx.cancel(old);
    }
    let Some(delay) = delay else { return };
    let timer = cx.after_for(door, delay, move |cx| {
        let leaves = Door::find(cx, door).map(|door| door.leaves(cx)).unwrap_or_default();
        match leaves.iter().any(|leaf| leaf.is_blocked(cx)) {
            true => close_after(cx, door, Some(RETRY)),
            false => swing(cx, &leaves, false),
        }
    });
    cx.shared_mut::<Closing>().0.insert(door, timer);
}
