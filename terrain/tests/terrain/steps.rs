use runewire_core::wire::{Direction, Facet, Point};
use runewire_terrain::{Scene, Terrain};

use crate::map::*;
use crate::{FACET, LooseItems, at, bare, built};

/// The height after each step east, up to `steps` of them or the first refusal.
fn walk_east(terrain: &dyn Terrain, scene: Scene<'_>, from: Point, steps: usize) -> Vec<i8> {
    let path = std::iter::successors(Some(from), |&at| terrain.step(scene, at, Direction::EAST));
    path.skip(1).take(steps).map(|point| point.z).collect()
}

#[test]
fn stairs_lead_up_to_a_floor_and_any_drop_is_allowed() {
    let terrain = built(|map| map.put(STAIR, 7, 5, 0).put(STAIR, 8, 5, 5).put(FLOOR, 9, 5, 10));
    assert_eq!(walk_east(&terrain, bare(), at(6, 5, 0), 4), [2, 7, 10, 0]);
    assert_eq!(terrain.step(bare(), at(8, 4, 0), Direction::SOUTH), None, "a stair's side");
}

#[test]
fn a_foot_lifts_by_two_and_a_head_needs_sixteen() {
    for (floor, reached) in [(2, Some(2)), (3, None), (15, None), (16, Some(0))] {
        let terrain = built(|map| map.put(FLOOR, 6, 5, floor));
        let to = terrain.step(bare(), at(5, 5, 0), Direction::EAST);
        assert_eq!(to.map(|to| to.z), reached, "a floor at {floor}");
    }
}

#[test]
fn walls_water_and_holes_refuse_a_step() {
    let terrain =
        built(|map| map.put(WALL, 6, 5, 0).land(WATER, 6, 7, 0).land(CAVE_MOUTH, 6, 9, 0));
    for y in [5, 7, 9] {
        assert_eq!(walk_east(&terrain, bare(), at(4, y, 0), 3), [0], "row {y}");
    }
}

#[test]
fn a_diagonal_cannot_cut_a_corner() {
    let terrain = built(|map| map.put(WALL, 6, 5, 0));
    let step = |way: Direction| terrain.step(bare(), at(5, 5, 0), way.running());
    assert_eq!((step(Direction::NORTH_EAST), step(Direction::SOUTH_EAST)), (None, None));
    assert_eq!(step(Direction::SOUTH_WEST), Some(at(4, 6, 0)));
}

#[test]
fn a_hill_is_walked_at_the_middle_of_each_tile() {
    let terrain = built(|map| map.land(GRASS, 7, 5, 11).land(GRASS, 7, 6, 11));
    assert_eq!(walk_east(&terrain, bare(), at(5, 5, 0), 3), [5, 5, 0]);
}

#[test]
fn the_map_ends_at_its_edges() {
    let terrain = built(|map| map);
    assert_eq!(walk_east(&terrain, bare(), at(1445, 1447, 0), 5), [0, 0]);
    assert_eq!(terrain.step(bare(), at(5, 1447, 0), Direction::SOUTH), None);
    assert_eq!(terrain.step(bare(), at(0, 0, 0), Direction::NORTH_WEST), None);
    assert_eq!(terrain.step(bare(), at(u16::MAX, u16::MAX, 127), Direction::NORTH), None);
    assert_eq!(terrain.step(Scene::bare(Facet(3)), at(5, 5, 0), Direction::NORTH), None);
}

#[test]
fn items_on_the_ground_count_by_their_tile_data() {
    let terrain = built(|map| map);
    let cases =
        [(STAIR, Some(2)), (BARREL, None), (LOAF, Some(0)), (DOOR, Some(0)), (FIELD, Some(0))];
    for (tile, reached) in cases {
        let items = LooseItems(vec![(tile, at(6, 5, 0))]);
        let to = terrain.step(Scene::new(FACET, &items), at(5, 5, 0), Direction::EAST);
        assert_eq!(to.map(|to| to.z), reached, "{}", tile.name);
    }
}

#[test]
fn a_door_built_into_the_map_is_a_wall() {
    let terrain = built(|map| map.put(DOOR, 6, 5, 0));
    assert_eq!(terrain.step(bare(), at(5, 5, 0), Direction::EAST), None);
}

#[test]
fn nothing_is_lost_under_a_great_pile() {
    let terrain = built(|map| map);
    let mut items = LooseItems(vec![(FLOOR, at(6, 5, 1)); 5000]);
    assert_eq!(walk_east(&terrain, Scene::new(FACET, &items), at(5, 5, 0), 1), [1]);
    items.0.push((BARREL, at(6, 5, 1)));
    assert_eq!(terrain.step(Scene::new(FACET, &items), at(5, 5, 0), Direction::EAST), None);
}

#[test]
fn a_player_is_stood_on_the_nearest_storey() {
    let terrain = built(|map| map.put(FLOOR, 5, 5, 20).put(WALL, 6, 5, 0));
    let stand = |x, z| terrain.stand(bare(), at(x, 5, z)).map(|spot| spot.z);
    assert_eq!([stand(5, -50), stand(5, 10), stand(5, 11)], [Some(0), Some(0), Some(20)]);
    assert_eq!([stand(6, 0), stand(1448, 0)], [None, None]);
}

#[test]
fn a_step_allocates_nothing() {
    let terrain = built(|map| map.put(FLOOR, 5, 5, 0).put(STAIR, 6, 6, 0).put(FLOOR, 6, 6, 40));
    let items = LooseItems(vec![(FLOOR, at(6, 5, 0)); 63]);
    let allocations = allocation_counter::measure(|| {
        let to = terrain.step(Scene::new(FACET, &items), at(5, 5, 0), Direction::SOUTH_EAST);
        assert_eq!(to, Some(at(6, 6, 2)));
    });
    assert_eq!(allocations.count_total, 0);
}
