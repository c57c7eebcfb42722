//! What refused steps have taught, and paths that heed it.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::wire::{Direction, Facet, Point};
use runewire_terrain::{Goal, Scene, find_path_by};

use crate::actor::Actor;
use crate::world::World;

/// Doors open and people move on, so a new walk trusts only recent refusals.
const MEMORY: Duration = Duration::from_secs(30);
pub(super) const MOST_REFUSALS: usize = 1000;

type Tile = (u16, u16);

#[derive(Debug, Default)]
pub(super) struct Obstacles {
    /// Where from, and which way.
    steps: BTreeSet<(Tile, u8)>,
    /// Where a straight step could not go. A diagonal one may have been stopped by a corner.
    tiles: BTreeSet<Tile>,
    learnt: (Instant, Facet),
}

impl Obstacles {
    pub(super) fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    pub(super) fn forget_if_stale(&mut self, actor: &Actor) {
        let (time, facet) = self.learnt;
        if actor.now - time > MEMORY
            || facet != actor.world.facet()
            || self.steps.len() > MOST_REFUSALS
        {
            *self = Self::default();
        }
    }

    pub(super) fn learn(&mut self, actor: &Actor, from: Point, direction: Direction) {
        self.steps.insert((tile(from), direction.0));
        self.tiles.extend(from.step(direction).filter(|_| !is_diagonal(direction)).map(tile));
        self.learnt = (actor.now, actor.world.facet());
    }

    /// The way from where the player stands. If there is none round every mobile and every tile
    /// that has refused a step, it tries those too: stairs are entered from one side only.
    pub(super) fn path(&self, world: &World, goal: Goal) -> Option<Vec<Direction>> {
        let ground = world.ground_within(u16::MAX);
        let (terrain, scene) = (world.terrain(), Scene::new(world.facet(), &ground));
        let step = |from: Point, direction: Direction| match terrain {
            _ if self.steps.contains(&(tile(from), direction.0)) => None,
            Some(terrain) => terrain.step(scene, from, direction),
            None => from.step(direction),
        };
        let occupied = HashSet::<Tile>::from_iter(world.mobiles().map(|it| tile(it.position())));
        let careful_step = |from: Point, direction: Direction| {
            let is_blocked = |way| from.step(way).is_some_and(|to| self.tiles.contains(&tile(to)));
            let corners = [direction.turned(1), direction.turned(-1)];
            let cuts_corner = is_diagonal(direction) && corners.into_iter().any(is_blocked);
            let is_clear = !is_blocked(direction) && !cuts_corner;
            let is_free = |to: &Point| !occupied.contains(&tile(*to)) || goal.is_met_at(*to);
            is_clear.then(|| step(from, direction)).flatten().filter(is_free)
        };
        let from = world.position();
        find_path_by(careful_step, from, goal).or_else(|| find_path_by(step, from, goal))
    }
}

pub(super) fn is_diagonal(direction: Direction) -> bool {
    direction.0 % 2 == 1
}

fn tile(point: Point) -> Tile {
    (point.x, point.y)
}
