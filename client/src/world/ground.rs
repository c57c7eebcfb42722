//! The items on the ground, as the terrain asks about them.

use runewire_core::wire::{Direction, Facet, Graphic, Point};
use runewire_terrain::{GroundItems, Scene};

use super::World;

/// Sorted by tile.
pub(crate) struct Ground(Vec<(Point, Graphic)>);

impl GroundItems for Ground {
    fn each_at(&self, _: Facet, x: u16, y: u16, visit: &mut dyn FnMut(Graphic, i8)) {
        let first = self.0.partition_point(|(at, _)| (at.x, at.y) < (x, y));
        let items = self.0[first..].iter().take_while(|(at, _)| (at.x, at.y) == (x, y));
        items.for_each(|(at, graphic)| visit(*graphic, at.z));
    }
}

impl World {
    pub(crate) fn ground_within(&self, range: u16) -> Ground {
        let items = self.ground().filter(|item| !item.is_multi);
        let items = items.filter_map(|item| Some((item.position()?, item.graphic)));
        let mut items =
            Vec::from_iter(items.filter(|(at, _)| at.distance(self.position()) <= range));
        items.sort_by_key(|(at, _)| (at.x, at.y));
        Ground(items)
    }

    /// Follows a step that the server has accepted, to the height that the game's files give it.
    pub(super) fn step_to(&mut self, to: Point, facing: Direction) {
        let from = self.position();
        let landing = self.terrain().filter(|_| from.distance(to) > 0).and_then(|terrain| {
            let ground = self.ground_within(2);
            let scene = Scene::new(self.facet, &ground);
            (terrain.step(scene, from, facing))
                .or_else(|| terrain.stand(scene, Point { z: from.z, ..to }))
        });
        self.place_player(Point { z: landing.unwrap_or(from).z, ..to }, facing);
    }
}
