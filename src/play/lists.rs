//! The lists of what is carried and what is near.

use std::cmp::Reverse;

use runewire_client::world::{Item, Mobile};
use runewire_client::{Layer, Point, Serial, World};

/// How many containers deep a list goes.
const DEEPEST: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) enum Thing<'a> {
    Mobile(&'a Mobile),
    Item(&'a Item),
}

impl Thing<'_> {
    pub(super) fn serial(self) -> Serial {
        match self {
            Self::Mobile(mobile) => mobile.serial(),
            Self::Item(item) => item.serial(),
        }
    }
}

/// A line of a list: a thing, and how many containers it is inside.
pub(super) type Row<'a> = (Thing<'a>, usize);

/// Everything on the ground but the player, and where. Mobiles come first.
pub(super) fn on_ground(world: &World) -> Vec<(Thing<'_>, Point)> {
    let mobiles = world.mobiles().map(|mobile| (Thing::Mobile(mobile), mobile.position()));
    let items = world.ground().filter_map(|item| Some((Thing::Item(item), item.position()?)));
    mobiles.chain(items).collect()
}

pub(super) fn carried(world: &World) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for item in world.backpack().into_iter().flat_map(|backpack| world.contents(backpack.serial()))
    {
        add(&mut rows, world, Thing::Item(item), 0);
    }
    rows
}

/// The player's open bank box, then what is on the ground, nearest first.
pub(super) fn nearby(world: &World) -> Vec<Row<'_>> {
    let bank = world.worn(world.player().serial(), Layer::BANK).filter(|it| it.is_open());
    let mut things = on_ground(world);
    // Of items equally near, the newest are the likeliest to be wanted.
    things.sort_by_key(|(thing, at)| {
        (at.distance(world.position()), thing.serial().is_item(), Reverse(thing.serial()))
    });
    let mut rows = Vec::new();
    for thing in bank.map(Thing::Item).into_iter().chain(things.into_iter().map(|(thing, _)| thing))
    {
        add(&mut rows, world, thing, 0);
    }
    rows
}

fn add<'a>(rows: &mut Vec<Row<'a>>, world: &'a World, thing: Thing<'a>, depth: usize) {
    rows.push((thing, depth));
    if let (Thing::Item(container), ..DEEPEST) = (thing, depth) {
        for item in world.contents(container.serial()) {
            add(rows, world, Thing::Item(item), depth + 1);
        }
    }
}
