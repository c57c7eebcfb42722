use std::time::Duration;

use runewire::testing::TestShard;
use runewire_core::packet::movement::{MoveAck, MoveReject};
use runewire_core::wire::{Direction, Facet, Point, Serial};
use runewire_shard::terrain::{FacetSize, Goal, OpenGround, Scene, Terrain};
use runewire_shard::{Area, Misfit};

use super::{FACET, SECOND, START, create, east, ground, mobile, put};

/// Open ground, but for a wall nine tiles long, three tiles east of the start.
struct Walled;

impl Terrain for Walled {
    fn describe(&self) -> String {
        "a wall".into()
    }

    fn size(&self, facet: Facet) -> Option<FacetSize> {
        OpenGround.size(facet)
    }

    fn step(&self, scene: Scene<'_>, from: Point, direction: Direction) -> Option<Point> {
        self.stand(scene, from.step(direction)?)
    }

    fn stand(&self, scene: Scene<'_>, near: Point) -> Option<Point> {
        let is_wall = near.x == east(3).x && near.y.abs_diff(START.y) <= 4;
        OpenGround.stand(scene, Point { z: 0, ..near }).filter(|_| !is_wall)
    }

    fn land(&self, scene: Scene<'_>, _: Point, at: Point) -> Option<Point> {
        self.stand(scene, at)
    }

    fn in_sight(&self, _: Scene<'_>, from: Point, to: Point) -> bool {
        (from.x < east(3).x) == (to.x < east(3).x)
    }
}

fn walled() -> TestShard {
    TestShard::builder().terrain(|| Walled).start()
}

#[test]
fn a_creature_steps_turns_and_jumps_in_and_out_of_sight() {
    let shard = TestShard::standard();
    let (mut ada, rat) = (shard.join("Ada"), create(&shard, "rat", east(19)));
    let mut shown = || {
        ada.sync();
        ada.world().mobile(rat).map(|rat| (rat.position(), rat.facing()))
    };
    assert_eq!(shown(), None);
    assert!(shard.act(|cx| cx.step_mobile(rat, Direction::WEST)));
    assert_eq!(shown(), Some((east(18), Direction::WEST)));
    shard.act(|cx| cx.turn_mobile(rat, Direction::NORTH));
    assert_eq!(shown(), Some((east(18), Direction::NORTH)));
    shard.act(|cx| cx.teleport_mobile(rat, FACET, east(1))).unwrap();
    shard.act(|cx| cx.face(rat, east(9)));
    assert_eq!(shown(), Some((east(1), Direction::EAST)));
    shard.act(|cx| cx.teleport_mobile(rat, Facet(1), east(1))).unwrap();
    assert_eq!(shown(), None);
}

#[test]
fn a_player_that_is_moved_by_the_game_follows_and_walks_on() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    let rat = create(&shard, "rat", east(21));
    ada.run(Direction::EAST, 2);
    assert!(shard.act(|cx| cx.step_mobile(ada.serial(), Direction::EAST)));
    shard.act(|cx| cx.turn_mobile(ada.serial(), Direction::WEST));
    ada.sync();
    assert_eq!((ada.position(), ada.world().player().facing()), (east(3), Direction::WEST));
    assert!(ada.world().mobile(rat).is_some());
    assert!(ada.step(Direction::WEST).has::<MoveAck>());
    bram.sync();
    assert_eq!(bram.world().mobile(ada.serial()).unwrap().position(), east(2));
}

#[test]
fn the_terrain_rules_steps_arrivals_and_sight() {
    let shard = walled();
    let rat = create(&shard, "rat", Point { z: 40, ..east(2) });
    shard.act(|cx| {
        assert!(!cx.step_mobile(rat, Direction::EAST));
        assert_eq!(cx.teleport_mobile(rat, FACET, east(3)), Err(Misfit::NoFooting));
        assert_eq!(cx.teleport_mobile(rat, Facet(9), START), Err(Misfit::OffTheMap));
        assert_eq!(cx.create_mobile("rat", FACET, east(3)), Err(Misfit::NoFooting));
        assert_eq!([2, 4].map(|tiles| cx.in_sight(FACET, START, east(tiles))), [true, false]);
    });
    assert_eq!(mobile(&shard, rat).position.at, east(2));
}

#[test]
fn a_path_goes_round_a_wall_or_is_given_up() {
    let shard = walled();
    let rat = create(&shard, "rat", START);
    shard.act(|cx| {
        assert_eq!(cx.find_path(rat, Goal::at(east(3))), None);
        assert_eq!(cx.find_path(rat, Goal::at(east(1)).within(1)), Some(Vec::new()));
        let goal = Goal::at(east(6));
        assert_eq!(cx.find_path(rat, goal).unwrap().len(), 10);
        assert_eq!((0..99).take_while(|_| cx.step_towards(rat, goal)).count(), 10);
    });
    assert_eq!(mobile(&shard, rat).position.at, east(6));
}

#[test]
fn a_solid_item_bars_players_creatures_and_paths_until_it_goes() {
    let shard = TestShard::extended(|it| it.add_item_kinds("[post]\ngraphic = 0x80\nsolid = true"));
    let (mut ada, rat) = (shard.join("Ada"), create(&shard, "rat", START));
    let post = put(&shard, "post", 1, ground(east(1)));
    let steps = || shard.act(|cx| cx.find_path(rat, Goal::at(east(2)))).unwrap().len();
    assert!(ada.run(Direction::EAST, 1).has::<MoveReject>());
    assert_eq!((shard.act(|cx| cx.step_mobile(rat, Direction::EAST)), steps()), (false, 4));
    shard.act(|cx| cx.remove_item(post));
    assert_eq!((ada.run(Direction::EAST, 1).has::<MoveAck>(), steps()), (true, 2));
}

#[test]
fn those_near_a_point_are_creatures_and_players_but_not_the_offline() {
    let shard = TestShard::standard();
    let far = |tiles| Point { y: START.y + 100, ..east(tiles) };
    let (ada, bram) = (shard.join("Ada"), shard.join("Bram"));
    let (near, _beyond) = (create(&shard, "rat", far(5)), create(&shard, "rat", far(6)));
    for character in [ada.serial(), bram.serial()] {
        shard.act(|cx| cx.teleport_mobile(character, FACET, far(0))).unwrap();
    }
    drop(bram);
    let found = |facet| {
        let mut found: Vec<Serial> =
            shard.act(|cx| cx.world().mobiles_near(facet, far(0), 5).map(|it| it.serial).collect());
        found.sort();
        found
    };
    assert_eq!([found(FACET), found(Facet(1))], [vec![ada.serial(), near], vec![]]);
}

#[test]
fn a_wanderer_keeps_to_its_area_and_rests_while_nobody_is_near() {
    let shard = TestShard::standard();
    let (rat, area) = (create(&shard, "rat", east(5)), Area::around(FACET, east(5), 2));
    shard.act(|cx| cx.set_wandering(rat, area));
    let moves = || {
        let is_move = |_: &_| {
            let from = mobile(&shard, rat).position.at;
            shard.pass(SECOND);
            let to = mobile(&shard, rat).position.at;
            assert!(area.contains(FACET, to) && from.distance(to) <= 1);
            from != to
        };
        (0..30).filter(is_move).count()
    };
    assert_eq!(moves(), 0);
    shard.restart();
    let ada = shard.join("Ada");
    assert_eq!(moves(), 30);
    shard.act(|cx| cx.teleport_mobile(ada.serial(), FACET, east(200))).unwrap();
    shard.pass(SECOND);
    assert_eq!(moves(), 0);
}

#[test]
fn a_rider_may_run_twice_as_fast_also_after_logging_in_again() {
    let shard = TestShard::extended(|rules| {
        rules.add_item_kinds("[steed]\ngraphic = 0x3E9F\nlayer = 'mount'");
    });
    let pace = |player: &mut runewire::testing::TestPlayer| {
        player.run(Direction::SOUTH, 10);
        let before = shard.elapsed();
        player.run(Direction::SOUTH, 10);
        (shard.elapsed() - before) / 10
    };
    let (afoot, mounted) = (Duration::from_millis(200), Duration::from_millis(100));
    let mut ada = shard.join("Ada");
    assert_eq!(pace(&mut ada), afoot);
    let steed = shard.act(|cx| cx.wear(ada.serial(), "steed")).unwrap();
    assert_eq!(pace(&mut ada), mounted);
    let mut ada = shard.rejoin("Ada");
    assert_eq!(pace(&mut ada), mounted);
    shard.act(|cx| cx.remove_item(steed));
    assert_eq!(pace(&mut ada), afoot);
}
