//! What the ground around the player is like, at the heights to which the player could walk.

use std::collections::{HashMap, VecDeque};

use runewire_client::{Direction, Point};
use runewire_core::wire::Facet;
use runewire_terrain::{Scene, Terrain};

const WAYS: [Direction; 4] = [Direction::NORTH, Direction::EAST, Direction::SOUTH, Direction::WEST];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    Open,
    /// It stops both feet and sight.
    Wall,
    /// Water, a fence or furniture, which can be seen across.
    Impassable,
}

/// The tiles within some distance of the player.
pub(super) struct Surroundings<'a> {
    terrain: &'a dyn Terrain,
    scene: Scene<'a>,
    /// Those that can be walked to, and those that border them.
    found: HashMap<(u16, u16), Ground>,
}

impl<'a> Surroundings<'a> {
    /// Follows the steps that lead from `here`, since a tile's height alone cannot tell a hill from
    /// the floor above a wall.
    pub(super) fn explore(terrain: &'a dyn Terrain, facet: Facet, here: Point, reach: u16) -> Self {
        let scene = Scene::bare(facet);
        let mut found = HashMap::from([((here.x, here.y), Ground::Open)]);
        let mut edge = VecDeque::from([here]);
        while let Some(from) = edge.pop_front() {
            for way in WAYS {
                let Some(to) = from.step(way).filter(|to| to.distance(here) <= reach) else {
                    continue;
                };
                if found.get(&(to.x, to.y)) == Some(&Ground::Open) {
                    continue;
                }
                let is_seen_across = |beyond| terrain.in_sight(scene, from, beyond);
                let arrival = terrain.step(scene, from, way);
                let ground = match arrival {
                    Some(_) => Ground::Open,
                    None if to.step(way).is_some_and(is_seen_across) => Ground::Impassable,
                    None => Ground::Wall,
                };
                found.insert((to.x, to.y), ground);
                edge.extend(arrival);
            }
        }
        Self { terrain, scene, found }
    }

    pub(super) fn at(&self, tile: Point) -> Ground {
        self.found.get(&(tile.x, tile.y)).copied().unwrap_or_else(|| {
            self.terrain.stand(self.scene, tile).map_or(Ground::Impassable, |_| Ground::Open)
        })
    }
}
