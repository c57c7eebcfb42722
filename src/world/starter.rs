//! The starter town: a banker, a shopkeeper, a door and a sign at each start city.

use std::collections::{BTreeMap, HashSet};
use std::error::Error;

use runewire_core::wire::{Direction, Facet, Point};
use runewire_shard::event::Started;
use runewire_shard::fixtures::DoorArt;
use runewire_shard::{Area, City, Context, Order, Place, Rules, SpawnPoint};

use super::import::Tally;
use super::plan::FixtureId;

/// How many tiles from the start the town may reach.
const RANGE: u16 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Creature,
    Door,
    Sign,
}

/// Each part's kind, and how far east and south of the start it goes if there is room.
const PARTS: [(&str, Sort, (i32, i32)); 4] = [
    ("banker", Sort::Creature, (1, -3)),
    ("shopkeeper", Sort::Creature, (3, -1)),
    ("door", Sort::Door, (-4, -2)),
    ("sign", Sort::Sign, (-1, -3)),
];

/// Has a world that was never saved start with the town, which is then part of its first save.
pub(crate) fn add_to(rules: &mut Rules) {
    rules.on_event::<Started>(Order::Last, |cx, _| {
        if cx.world().is_new() {
            build(cx);
        }
    });
}

/// Adds the parts that the world lacks. It is false, and the cause is logged, if one is left out.
pub(super) fn build(cx: &mut Context<'_>) -> (Tally, bool) {
    let ids: HashSet<_> = cx.world().all_saved().map(|(_, FixtureId(id))| id.clone()).collect();
    let (mut tally, mut is_whole, mut stems) = (Tally::default(), true, HashSet::new());
    let mut taken = Vec::new();
    for city in cx.config().cities.clone() {
        let first = format!("starter-{}", city.name.to_lowercase().replace(' ', "-"));
        let later = (2u32..).map(|nth| format!("{first}-{nth}"));
        let mut stems_to_try = [first.clone()].into_iter().chain(later);
        let stem = stems_to_try.find(|stem| stems.insert(stem.clone())).unwrap_or_default();
        for part @ (kind, ..) in PARTS {
            let id = format!("{stem}-{kind}");
            if ids.contains(&id) || cx.spawn_point(&id).is_some() {
                tally.kept += 1;
            } else if let Err(error) = add_part(cx, &city, part, id, &mut taken) {
                tracing::warn!(city = city.name, kind, %error, "cannot add to the starter town");
                is_whole = false;
            } else {
                tally.added += 1;
            }
        }
    }
    (tally, is_whole)
}

/// `taken` has the spots of earlier parts, since creatures appear only afterwards.
fn add_part(
    cx: &mut Context<'_>,
    city: &City,
    (kind, sort, wish): (&str, Sort, (i32, i32)),
    id: String,
    taken: &mut Vec<(Facet, Point)>,
) -> Result<(), Box<dyn Error>> {
    let facet = city.facet;
    let door = cx.item_kind(kind).and_then(|kind| DoorArt::of(kind.graphic));
    let tiles_of = |at| [at, door.map_or(at, |door| door.swung(at, true).1)];
    let site = Site { cx, city, walkable: walkable(cx, city), taken };
    let at = site.best_spot(sort, wish, tiles_of).ok_or("there is no free spot for it")?;
    taken.extend(tiles_of(at).map(|tile| (facet, tile)));
    if sort == Sort::Creature {
        let mut point = SpawnPoint::new(kind, Area::around(facet, at, 0));
        point.z = at.z;
        return Ok(cx.set_spawn_point(&id, point)?);
    }
    let item = cx.create_item_with(kind, Place::Ground { facet, at }, |item| {
        item.is_movable = false;
        if sort == Sort::Sign {
            item.set_name(&format!("Welcome to {}. Say \"bank\" or \"vendor buy\".", city.name));
        }
    })?;
    cx.set_saved(item, FixtureId(id));
    Ok(())
}

/// The spots within range that a newcomer can walk to, by tile.
fn walkable(cx: &Context<'_>, city: &City) -> BTreeMap<(u16, u16), Point> {
    let (mut found, scene) = (BTreeMap::new(), cx.world().scene(city.facet));
    let mut edge = Vec::from_iter(cx.free_spot_near(city.facet, city.at));
    while !edge.is_empty() {
        edge.retain(|at| {
            at.distance(city.at) <= RANGE
                && !found.contains_key(&(at.x, at.y))
                && cx.footing(city.facet, *at).is_ok()
                && found.insert((at.x, at.y), *at).is_none()
        });
        let steps = edge.iter().flat_map(|from| (0..8).map(|way| (*from, Direction(way))));
        edge = steps.filter_map(|(from, way)| cx.terrain().step(scene, from, way)).collect();
    }
    found
}

struct Site<'a> {
    cx: &'a Context<'a>,
    city: &'a City,
    walkable: BTreeMap<(u16, u16), Point>,
    taken: &'a [(Facet, Point)],
}

impl Site<'_> {
    /// `tiles_of` gives the tiles that the part needs if it is at a spot.
    fn best_spot(
        &self,
        sort: Sort,
        (east, south): (i32, i32),
        tiles_of: impl Fn(Point) -> [Point; 2],
    ) -> Option<Point> {
        let suits = |tile: Point| self.is_free(tile) && self.is_out_of_the_way(tile, sort);
        let spots = self.walkable.values().copied();
        spots.filter(|at| tiles_of(*at).into_iter().all(suits)).min_by_key(|at| {
            let (x, y) = offset(self.city.at, *at);
            let is_in_sight = self.cx.in_sight(self.city.facet, self.city.at, *at);
            let may_bar_a_passage = sort == Sort::Door && !self.is_in_the_open(*at);
            (may_bar_a_passage, !is_in_sight, (x - east).pow(2) + (y - south).pow(2))
        })
    }

    fn is_free(&self, tile: Point) -> bool {
        let (world, facet) = (self.cx.world(), self.city.facet);
        self.walkable.contains_key(&(tile.x, tile.y))
            && world.items_near(facet, tile, 0).next().is_none()
            && world.mobiles_near(facet, tile, 0).next().is_none()
            && !self.taken.iter().any(|(other, at)| *other == facet && at.distance(tile) == 0)
    }

    /// Off the eight straight lines from every start nearby. A door is also off the tiles beside
    /// the diagonal ones, as a step cuts no corner.
    fn is_out_of_the_way(&self, tile: Point, sort: Sort) -> bool {
        let margin = u32::from(sort == Sort::Door);
        let cities = self.cx.config().cities.iter().filter(|city| city.facet == self.city.facet);
        cities.filter(|city| city.at.distance(tile) <= 4 * RANGE).all(|city| {
            let (x, y) = offset(city.at, tile);
            x != 0 && y != 0 && x.abs().abs_diff(y.abs()) > margin
        })
    }

    fn is_in_the_open(&self, at: Point) -> bool {
        let mut around = Area::around(self.city.facet, at, 1).tiles();
        around.all(|tile| self.walkable.contains_key(&(tile.x, tile.y)))
    }
}

fn offset(from: Point, to: Point) -> (i32, i32) {
    (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y))
}
