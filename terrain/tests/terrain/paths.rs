//! Paths, walked step by step to see where they end.

use std::collections::{BTreeSet, HashSet};

use runewire_core::wire::{Direction, Point};
use runewire_terrain::{Goal, OpenGround, Scene, Terrain, find_path, find_path_by};

use crate::map::{BARREL, FLOOR, STAIR, WALL};
use crate::{FACET, LooseItems, at, bare, built};

fn end_of_path(terrain: &dyn Terrain, scene: Scene<'_>, from: Point, goal: Goal) -> Option<Point> {
    let path = find_path(terrain, scene, from, goal)?;
    Some(path.into_iter().fold(from, |spot, way| terrain.step(scene, spot, way).unwrap()))
}

#[test]
fn open_ground_is_crossed_with_one_turn_and_one_try_for_each_tile() {
    let goal = Goal::at(at(1010, 310, 0)).giving_up_after(1000);
    let mut path = find_path(&OpenGround, bare(), at(10, 10, 0), goal).unwrap();
    assert_eq!(path.len(), 1000);
    path.dedup();
    assert_eq!(path.len(), 2);
}

#[test]
fn a_path_ends_as_soon_as_it_is_near_enough() {
    let goal = Goal::at(at(20, 10, 0)).within(3);
    assert_eq!(end_of_path(&OpenGround, bare(), at(10, 10, 0), goal), Some(at(17, 10, 0)));
    assert_eq!(find_path(&OpenGround, bare(), at(18, 12, 0), goal), Some(vec![]));
}

#[test]
fn an_item_in_the_only_gap_closes_the_way() {
    let terrain =
        built(|map| (0..6).fold(map, |map, n| map.put(WALL, 6, n, 0).put(WALL, n + 1, 6, 0)));
    let (from, to) = (at(3, 3, 0), at(9, 3, 0));
    assert_eq!(end_of_path(&terrain, bare(), from, Goal::at(to)), Some(to));
    let barrel = LooseItems(vec![(BARREL, at(0, 6, 0))]);
    assert_eq!(find_path(&terrain, Scene::new(FACET, &barrel), from, Goal::at(to)), None);
}

#[test]
fn the_storey_above_is_reached_by_its_stairs() {
    let terrain = built(|map| {
        for n in 0..4 {
            map.put(STAIR, 20 - n, 10, 5 * n as i8);
        }
        (10..17).fold(map, |map, x| map.put(FLOOR, x, 10, 20))
    });
    let (below, above) = (at(10, 10, 0), at(10, 10, 20));
    assert_eq!(end_of_path(&terrain, bare(), below, Goal::at(above)), Some(above));
    assert_eq!(end_of_path(&terrain, bare(), above, Goal::at(below)), Some(below));
    assert_eq!(end_of_path(&terrain, bare(), below, Goal::at(above).at_any_height()), Some(below));
}

#[test]
fn a_hopeless_search_stops_at_its_bound() {
    let (sealed, mut tries) = (at(500, 500, 0), 0);
    let step = |from: Point, way| {
        tries += 1;
        from.step(way).filter(|to| to.distance(sealed) > 1)
    };
    assert_eq!(find_path_by(step, at(490, 500, 0), Goal::at(sealed)), None);
    assert_eq!(tries, Goal::DEFAULT_TRIES);
}

#[test]
fn the_ends_of_the_coordinates_are_no_trouble() {
    for (from, to) in [(at(0, 0, -128), at(3, 0, -128)), (at(65535, 0, 127), at(65535, 3, 127))] {
        assert_eq!(find_path_by(Point::step, from, Goal::at(to)).unwrap().len(), 3);
    }
}

#[test]
fn paths_through_random_mazes_are_as_short_as_an_exhaustive_search_finds() {
    let length = |way: Direction| 2 + u32::from(way.0 % 2);
    let mut solved = 0;
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut spot = || at(random.u16(..20), random.u16(..20), 0);
        let open: HashSet<Point> = (0..300).map(|_| spot()).collect();
        let (from, goal) = (spot(), Goal::at(spot()).within(seed as u16 % 3));
        let step = |from: Point, way| from.step(way).filter(|to| open.contains(to));

        let (mut queue, mut seen) = (BTreeSet::from([(0, from.x, from.y)]), HashSet::new());
        let shortest = std::iter::from_fn(|| {
            let (cost, x, y) = queue.pop_first()?;
            if seen.insert((x, y)) {
                let onward =
                    |way| step(at(x, y, 0), way).map(|to| (cost + length(way), to.x, to.y));
                queue.extend((0..8).map(Direction).filter_map(onward));
            }
            Some((cost, at(x, y, 0)))
        })
        .find_map(|(cost, spot)| goal.is_met_at(spot).then_some(cost));

        let path = find_path_by(step, from, goal);
        assert_eq!(path.as_ref().map(|path| path.iter().copied().map(length).sum()), shortest);
        if let Some(path) = path {
            assert!(goal.is_met_at(path.into_iter().try_fold(from, step).unwrap()));
            solved += 1;
        }
    }
    assert!((50..200).contains(&solved), "{solved}");
}
