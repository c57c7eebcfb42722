use std::time::Duration;

use runewire_client::{Action, Direction, Failure, GameFiles, Point};
use runewire_core::wire::Facet;
use runewire_shard::{Config, Shard};
use runewire_terrain::{FacetSize, OpenGround, Scene, Terrain};

use crate::network::Network;
use crate::script::ada;

/// Where a character starts.
const START: Point = Point::new(633, 858, 0);

/// A wall from north to south three tiles east of the start, and a terrace beyond it.
struct Wall;

impl Terrain for Wall {
    fn describe(&self) -> String {
        "a wall".into()
    }

    fn size(&self, facet: Facet) -> Option<FacetSize> {
        OpenGround.size(facet)
    }

    fn step(&self, scene: Scene<'_>, from: Point, direction: Direction) -> Option<Point> {
        let to = from.step(direction)?;
        self.stand(scene, Point { x: from.x, ..to })
            .and(self.stand(scene, Point { y: from.y, ..to }))?;
        self.stand(scene, to)
    }

    fn stand(&self, _: Scene<'_>, at: Point) -> Option<Point> {
        let is_wall = at.x == START.x + 3 && at.y.abs_diff(START.y) <= 4;
        (!is_wall).then_some(Point { z: if at.x > START.x + 3 { 2 } else { 0 }, ..at })
    }

    fn land(&self, scene: Scene<'_>, _: Point, at: Point) -> Option<Point> {
        self.stand(scene, at)
    }

    fn in_sight(&self, _: Scene<'_>, _: Point, _: Point) -> bool {
        true
    }
}

fn walled() -> Network {
    Network::of(Shard::builder(Config::default()).terrain(Wall))
}

fn truth(network: &Network, client: usize) -> Point {
    network
        .hub
        .game()
        .world()
        .mobile(network[client].world().player().serial())
        .unwrap()
        .position
        .at
}

#[test]
fn with_files_it_goes_round_a_wall_unrefused_and_knows_its_height() {
    let mut network = walled();
    let client = network.dial(ada().files(GameFiles::default().with_terrain(Wall)));
    network.perform(client, Action::WalkTo(START.x + 6, START.y)).unwrap();
    let goal = Point::new(START.x + 6, START.y, 2);
    assert_eq!((network[client].world().position(), truth(&network, client)), (goal, goal));
    assert_eq!(network.clients[client].refused_steps, 0);
    assert_eq!(network.perform(client, Action::WalkTo(START.x + 3, START.y)), Err(Failure::NoWay));
    assert_eq!(truth(&network, client), goal);
}

#[test]
fn without_files_it_learns_the_wall_and_remembers_it_for_the_next_walk() {
    let mut network = walled();
    let client = network.join("Ada");
    let there_and_back = |network: &mut Network| {
        let before = network.clients[client].refused_steps;
        for x in [START.x + 6, START.x] {
            network.perform(client, Action::WalkTo(x, START.y)).unwrap();
            assert_eq!(truth(network, client).distance(Point { x, ..START }), 0);
        }
        network.clients[client].refused_steps - before
    };
    let (first, second) = (there_and_back(&mut network), there_and_back(&mut network));
    assert!((5..40).contains(&first) && second < first / 2, "{first}, then {second}");
    assert_eq!(network.perform(client, Action::WalkTo(START.x + 3, START.y)), Err(Failure::NoWay));
}

#[test]
fn a_step_takes_200_ms_at_a_run_and_400_at_a_walk() {
    let mut network = Network::new();
    let client = network.join("Ada");
    network.perform(client, Action::Step(Direction::EAST)).unwrap();
    for (is_running, x, millis) in [(true, 301, 60_000), (false, 401, 39_800)] {
        let start = network.now;
        network[client].set_running(is_running);
        network.perform(client, Action::WalkTo(START.x + x, START.y)).unwrap();
        assert_eq!(network.now - start, Duration::from_millis(millis));
    }
}

#[test]
fn it_catches_up_with_a_player_who_moves_and_forgets_one_who_is_out_of_range() {
    let mut network = Network::new();
    let (ada, bob) = (network.join("Ada"), network.join("Bob"));
    let leader = network[bob].world().player().serial();
    assert_eq!(network[ada].world().mobile(leader).unwrap().name(), "Bob");
    let now = network.now;
    network[bob].start(now, Action::WalkTo(START.x + 30, START.y + 9));
    network.pass(Duration::from_secs(2));
    network.perform(ada, Action::Approach(leader, 1)).unwrap();
    assert_eq!(truth(&network, ada).distance(Point::new(START.x + 30, START.y + 9, 0)), 1);

    network.perform(ada, Action::WalkNear(START, 0)).unwrap();
    assert_eq!(network[ada].world().mobiles().count(), 0);
    assert_eq!(network[ada].world().contents(leader).count(), 0);
    assert_eq!(network.perform(ada, Action::Approach(leader, 1)), Err(Failure::Unknown(leader)));
}
