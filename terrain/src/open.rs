use runewire_core::wire::{Direction, Facet, Point};

use super::{FacetSize, Scene, Terrain};

/// Six empty facets at their standard sizes: nothing is in the way, and heights never change.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenGround;

impl Terrain for OpenGround {
    fn describe(&self) -> String {
        "open ground (no walls, water or heights)".to_owned()
    }

    fn size(&self, facet: Facet) -> Option<FacetSize> {
        FacetSize::standard(facet)
    }

    fn step(&self, scene: Scene<'_>, from: Point, direction: Direction) -> Option<Point> {
        self.stand(scene, from.step(direction)?)
    }

    fn stand(&self, scene: Scene<'_>, near: Point) -> Option<Point> {
        self.size(scene.facet)?.contains(near).then_some(near)
    }

    /// Only the client knows the height of its ground, and any other would bury or float the item.
    fn land(&self, scene: Scene<'_>, _: Point, at: Point) -> Option<Point> {
        self.stand(scene, at)
    }

    fn in_sight(&self, _: Scene<'_>, _: Point, _: Point) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_edge_of_the_map_refuses_a_step() {
        let step = |x, y, way| OpenGround.step(Scene::bare(Facet(4)), Point::new(x, y, 7), way);
        assert_eq!(step(1446, 1446, Direction::SOUTH_EAST), Some(Point::new(1447, 1447, 7)));
        assert_eq!(step(1447, 5, Direction::EAST), None);
        assert_eq!(step(5, 1447, Direction::SOUTH), None);
        assert_eq!(step(0, 5, Direction::WEST), None);
        assert_eq!(step(5, 0, Direction::NORTH), None);
    }

    #[test]
    fn there_is_no_seventh_facet() {
        let spot = Point::new(1, 1, 0);
        assert_eq!(OpenGround.stand(Scene::bare(Facet(5)), spot), Some(spot));
        assert_eq!(OpenGround.stand(Scene::bare(Facet(6)), spot), None);
    }

    #[test]
    fn an_item_lands_at_the_height_that_the_client_names() {
        let (from, at) = (Point::new(5, 5, 20), Point::new(6, 5, 90));
        assert_eq!(OpenGround.land(Scene::bare(Facet(0)), from, at), Some(at));
    }
}
