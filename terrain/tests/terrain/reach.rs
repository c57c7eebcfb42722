use runewire_terrain::{Scene, Terrain};

use crate::map::*;
use crate::{FACET, LooseItems, at, bare, built};

#[test]
fn an_item_lands_on_the_surface_beneath_it_and_stays_in_reach() {
    let terrain = built(|map| {
        map.put(TABLE, 6, 5, 0).put(FLOOR, 6, 5, 20).put(FLOOR, 7, 5, 20).put(STAIR, 4, 5, 0);
        map.land(GRASS, 3, 5, 8).land(GRASS, 3, 6, 8).put(FLOOR, 3, 5, -30)
    });
    for (feet, x, aimed, rests) in [
        (0, 6, 6, 6),
        (0, 6, 0, 6),
        (0, 6, 127, 6),
        (0, 7, 20, 0),
        (20, 7, 0, 20),
        (20, 5, 20, 0),
        (10, 7, 0, 0),
        (0, 4, 5, 2),
        (0, 3, -128, 4),
    ] {
        let (from, rests) = (at(5, 5, feet), at(x, 5, rests));
        assert_eq!(terrain.land(bare(), from, at(x, 5, aimed)), Some(rests), "aimed at {aimed}");
        assert!(terrain.in_sight(bare(), from, rests), "{rests:?}");
    }
}

#[test]
fn an_item_cannot_rest_in_a_wall_on_water_or_on_nothing() {
    let terrain = built(|map| {
        map.put(WALL, 6, 5, 0).put(FLOOR, 6, 5, 20).put(FLOOR, 6, 5, -30);
        map.land(WATER, 7, 5, 0).land(CAVE_MOUTH, 4, 5, 0)
    });
    for x in [6, 7, 4, 1448] {
        assert_eq!(terrain.land(bare(), at(5, 5, 0), at(x, 5, 0)), None, "x {x}");
    }
}

#[test]
fn dropped_tables_pile_up_to_head_height() {
    let terrain = built(|map| map);
    let mut pile = LooseItems(vec![]);
    while let Some(top) = terrain.land(Scene::new(FACET, &pile), at(5, 5, 0), at(6, 5, 0)) {
        pile.0.push((TABLE, top));
        assert!(terrain.in_sight(Scene::new(FACET, &pile), at(5, 5, 0), top) && pile.0.len() < 9);
    }
    assert_eq!(pile.0.iter().map(|(_, place)| place.z).collect::<Vec<_>>(), [0, 6, 12]);
}

#[test]
fn a_wall_hides_what_is_behind_it_but_not_what_hangs_on_it() {
    let terrain = built(|map| (0..12).fold(map, |map, x| map.put(WALL, x, 6, 0)));
    for x in 3..=7 {
        assert!(terrain.in_sight(bare(), at(5, 5, 0), at(x, 6, 5)), "on the wall at {x}");
        assert!(!terrain.in_sight(bare(), at(5, 5, 0), at(x, 7, 0)), "behind it at {x}");
    }
}

#[test]
fn a_slanting_wall_has_no_gaps() {
    let terrain = built(|map| map.put(WALL, 6, 5, 0).put(WALL, 5, 6, 0));
    assert!(!terrain.in_sight(bare(), at(5, 5, 0), at(6, 6, 0)));
    assert!(terrain.in_sight(bare(), at(5, 5, 0), at(6, 4, 0)), "round one corner");
}

#[test]
fn furniture_is_reached_over_and_under_but_a_door_is_shut() {
    let terrain = built(|map| map.put(TABLE, 6, 5, 0));
    let items = LooseItems(vec![(DOOR, at(4, 5, 0))]);
    let sees = |x, z| terrain.in_sight(Scene::new(FACET, &items), at(5, 5, 0), at(x, 5, z));
    assert_eq!([sees(6, 6), sees(6, 0), sees(7, 0), sees(3, 0)], [true, true, true, false]);
}

#[test]
fn someone_who_stands_in_a_door_sees_and_is_seen() {
    let (terrain, doorway) = (built(|map| map), at(4, 5, 0));
    let items = LooseItems(vec![(DOOR, doorway)]);
    let sees = |from, to| terrain.in_sight(Scene::new(FACET, &items), from, to);
    for other in [at(1, 5, 0), at(5, 5, 0), at(7, 7, 0)] {
        assert!(sees(doorway, other) && sees(other, doorway), "{other:?}");
    }
}

#[test]
fn floors_and_the_ground_divide_storeys() {
    let terrain = built(|map| {
        map.put(FLOOR, 5, 5, 20).put(FLOOR, 6, 5, 20).put(FLOOR, 6, 5, -20);
        map.put(WALL, 4, 5, 0).put(WALL, 4, 5, 20)
    });
    let sees = |feet, x, z| terrain.in_sight(bare(), at(5, 5, feet), at(x, 5, z));
    for x in [5, 6, 4] {
        assert!(sees(0, x, 5) && sees(20, x, 25), "the same storey at {x}");
        assert!(!sees(0, x, 25) && !sees(20, x, 5), "another storey at {x}");
    }
    assert!(!sees(0, 6, -20) && !sees(-20, 6, 0), "the cellar");
    assert!(!sees(0, 1448, 0), "off the map");
}
