//! What the manual tells a game's author, and the calls that the dungeon does not try in full.

use std::time::Duration;

use runewire::testing::TestShard;
use runewire_core::packet::combat::DeathAnimation;
use runewire_core::wire::{Facet, Point, Serial};
use runewire_shard::{Area, Place, Rules};

const FACET: Facet = Facet(2);

/// The code blocks of a page that are marked with this.
fn blocks<'a>(page: &'a str, mark: &str) -> Vec<&'a str> {
    let marked = page.split("```").filter_map(|block| block.split_once('\n'));
    marked.filter(|(first_line, _)| first_line.trim() == mark).map(|(_, code)| code).collect()
}

fn rat_at(shard: &TestShard, facet: Facet, x: u16, z: i8) -> Serial {
    shard.act(|cx| cx.create_mobile("rat", facet, Point::new(x, 100, z))).unwrap()
}

#[test]
fn the_tutorial_is_the_example() {
    let page = include_str!("../../docs/embedding.md");
    let tutorial = page.split("## The dungeon").nth(1).unwrap().split("### 7.").next().unwrap();
    let example =
        include_str!("../../examples/dungeon/main.rs").split("mod tests;").nth(1).unwrap();
    let lines = |code: &str| {
        let mut lines: Vec<_> =
            code.lines().filter(|it| !it.is_empty()).map(String::from).collect();
        lines.sort();
        lines
    };
    assert_eq!(lines(&blocks(tutorial, "rust").concat()), lines(example));
    assert_eq!(blocks(tutorial, "toml"), [include_str!("../../examples/dungeon/mobiles.toml")]);
}

#[test]
fn the_files_in_the_manual_load() {
    let file = |mark| blocks(include_str!("../../docs/kinds.md"), mark).concat();
    let shard = TestShard::extended(move |rules| {
        rules.add_item_kinds(&file("toml items"));
        rules.add_mobile_kinds(&file("toml mobiles"));
        rules.add_spawn_points(&file("toml spawns"));
    });
    shard.act(|cx| {
        let cellar = cx.spawn_point("cellar").unwrap().area;
        assert_eq!(cx.world().mobiles_in(cellar).filter(|it| it.name == "a rat").count(), 6);
        let catcher = cx.create_mobile("ratcatcher", FACET, Point::new(9, 9, 0)).unwrap();
        assert_eq!(cx.count_in(catcher, "cheese"), 2);
        assert_eq!(cx.world().mobile(catcher).unwrap().hits.max(), 50 + (60 + 10) / 2);
    });
}

#[test]
fn a_start_fits_saved_creatures_to_a_changed_spawn_file() {
    let rules = |point: &'static str| {
        move || {
            let mut rules = Rules::standard();
            let area = "area = { facet = 2, from = [0, 0], to = [9, 9] }";
            rules.add_spawn_points(&format!("[den]\n{area}\n{point}"));
            rules
        }
    };
    let area = Area::new(FACET, Point::new(0, 0, 0), Point::new(9, 9, 0));
    let mut shard = TestShard::new(rules("kind = 'rat'\ncount = 3"));
    for (point, expected) in [
        ("kind = 'rat'\ncount = 2\nwanders = true", vec![("a rat".into(), Some(area)); 2]),
        ("kind = 'horse'", vec![("a horse".into(), None)]),
    ] {
        shard.restart_with(|shard| shard.rules(rules(point)));
        let found: Vec<(String, _)> = shard.act(|cx| {
            cx.world()
                .mobiles_in(area)
                .map(|it| (it.name.clone(), cx.wandering(it.serial)))
                .collect()
        });
        assert_eq!(found, expected);
    }
}

#[test]
fn a_follower_goes_round_a_wall_and_stops_beside_its_mark() {
    let shard =
        TestShard::extended(|rules| rules.add_item_kinds("[wall]\ngraphic = 1\nsolid = true"));
    let (rat, mark) = (rat_at(&shard, FACET, 100, 0), rat_at(&shard, FACET, 102, 0));
    shard.act(|cx| {
        for y in 98..=102 {
            let at = Point::new(101, y, 0);
            cx.create_item("wall", 1, Place::Ground { facet: FACET, at }).unwrap();
        }
        assert_eq!((0..20).take_while(|_| cx.follow(rat, mark)).count(), 7);
        assert!(cx.are_adjacent(rat, mark) && cx.distance(rat, mark) == Some(1));
    });
}

#[test]
fn nobody_is_near_from_another_facet_another_storey_or_offline() {
    let shard = TestShard::standard();
    let ada = shard.join("Ada").serial();
    shard.pass(Duration::from_secs(1));
    let rat = rat_at(&shard, FACET, 100, 0);
    let (abroad, upstairs) = (rat_at(&shard, Facet(3), 100, 0), rat_at(&shard, FACET, 101, 20));
    shard.act(|cx| {
        cx.teleport_mobile(ada, FACET, Point::new(101, 100, 0)).unwrap();
        assert_eq!([ada, abroad, upstairs].map(|it| cx.distance(rat, it)), [None, None, Some(1)]);
        assert!([ada, abroad, upstairs].iter().all(|it| !cx.are_adjacent(rat, *it)));
        assert!(!cx.follow(rat, abroad));
    });
}

#[test]
fn a_character_cannot_be_slain() {
    let shard = TestShard::standard();
    let (ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    assert!(!shard.act(|cx| cx.slay(ada.serial())));
    assert!(!bram.sync().has::<DeathAnimation>());
}
