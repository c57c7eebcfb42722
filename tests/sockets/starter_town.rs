//! What a new world has at its start cities.

use std::fs;

use runewire::shard::{Config, Shard};
use runewire::testing::internals::Host;
use runewire::testing::{Login, PASSWORD, STAFF, TestPlayer};
use runewire_core::packet::movement::MoveReject;
use runewire_core::wire::{Direction, Graphic, Point};

use crate::client::DAGGER;
use crate::server::{Server, Setup, Signal};
use crate::terrain::map::{TestMap, WALL};

const DOOR: Graphic = Graphic(0x0675);
const SIGN: Graphic = Graphic(0x0BD2);

/// The spots of the creatures, doors and signs in view.
fn town(player: &TestPlayer) -> Vec<Point> {
    let creatures = player.world().mobiles().filter(|it| it.serial() != player.serial());
    let fixtures = player.world().ground().filter(|it| [DOOR, SIGN].contains(&it.graphic()));
    creatures.map(|it| it.position()).chain(fixtures.filter_map(|it| it.position())).collect()
}

#[test]
fn each_city_of_a_new_world_has_the_four_off_the_lines_from_its_start() {
    let server = Server::start();
    for city in 0..5 {
        let login = Login::new(format!("player{city}"), PASSWORD).character("Ada").city(city);
        let ada = server.log_in(login).unwrap();
        let (start, town) = (ada.position(), town(&ada));
        assert_eq!(town.len(), 4);
        for at in town {
            let (x, y) = (at.x.abs_diff(start.x), at.y.abs_diff(start.y));
            assert!(x.max(y) <= 8 && x != 0 && y != 0 && x != y && at.z == start.z, "{at:?}");
        }
    }
}

#[test]
fn a_newcomer_walks_off_every_way_and_can_shop_and_bank() {
    let server = Server::start();
    let mut ada = server.join("Ada");
    for way in (0..8).map(Direction) {
        assert!(!ada.run(way, 5).has::<MoveReject>(), "{way:?}");
        ada.say(".stuck");
    }
    ada.say("vendor buy");
    ada.buy(&[(DAGGER, 1)]);
    ada.say("vendor sell");
    ada.sell(&[(DAGGER, 1)]);
    assert!(ada.say("bank").opcodes().contains(&0x24));
}

#[test]
fn an_existing_world_gains_it_only_by_import_and_only_once() {
    let setup = Setup::new().with_staff(STAFF);
    drop(Shard::builder(Config::default()).open(setup.data()).unwrap());
    assert_eq!(town(&setup.start().join("Ada")), []);

    let import = || setup.run(&["world", "import", "--starter"], "");
    import().assert(true, &["Added 20"]);
    let mut server = setup.start();
    let mut warden = server.join(STAFF);
    warden.say(".move");
    warden.target(warden.find_on_ground(DOOR));
    warden.target_ground(Point { x: 645, ..warden.position() });
    server.stop(Signal::SIGTERM);

    import().assert(true, &["Added 0, changed 0, and found 20"]);
    assert_eq!(town(&setup.start().join("Ada")).len(), 4);
}

#[test]
fn it_outlasts_a_crash_at_once_and_can_be_switched_off() {
    let setup = Setup::new();
    drop(setup.start());
    assert_eq!(town(&setup.start().join("Ada")).len(), 4);
    let bare = Setup::new().config("[server]\nstarter_town = false");
    assert_eq!(town(&bare.start().join("Ada")), []);
}

#[test]
fn on_a_map_it_stands_where_a_newcomer_can_walk() {
    let setup = Setup::new();
    let folder = setup.folder().join("uo");
    fs::create_dir(&folder).unwrap();
    let mut map = TestMap::flat(4);
    for x in 85..115 {
        map.put(WALL, x, 99, 0);
    }
    map.write(&folder);
    let setup = setup.args(&["--client-files", folder.to_str().unwrap()]);
    let server = setup.config("[[city]]\nname = 'Wall'\nfacet = 4\nat = [100, 100, 0]").start();
    let town = town(&server.join("Ada"));
    assert!(town.len() == 4 && town.iter().all(|at| at.y > 100), "{town:?}");
}
