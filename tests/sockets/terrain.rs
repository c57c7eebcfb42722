#[path = "../../terrain/tests/terrain/map.rs"]
pub(crate) mod map;

use std::fs;

use map::{FLOOR, HAT, STAIR, TABLE, TestMap, WALL};
use runewire::testing::internals::Host;
use runewire_core::packet::item::{LiftRefusal, LiftRejected, WearItem, WorldItem, WornItem};
use runewire_core::packet::mobile::MobileMoving;
use runewire_core::packet::movement::MoveReject;
use runewire_core::wire::{Direction, Graphic, Layer, Point};

use crate::client::DAGGER;
use crate::server::Setup;

on_both_runtimes!(
    a_player_climbs_stairs_meets_a_wall_and_is_seen_at_its_height,
    items_obey_the_tile_data
);

/// Stairs lead south from the start to a landing and a wall. A table and a wall stand to the east.
fn with_map(setup: Setup) -> Setup {
    let folder = setup.folder().join("uo");
    fs::create_dir(&folder).unwrap();
    let mut map = TestMap::flat(4);
    map.put(STAIR, 100, 101, 0)
        .put(STAIR, 100, 102, 5)
        .put(FLOOR, 100, 103, 10)
        .put(WALL, 100, 104, 0);
    map.put(TABLE, 101, 99, 0).put(WALL, 101, 100, 0).put(WALL, 101, 101, 0).write(&folder);
    setup.args(&["--client-files", folder.to_str().unwrap()]).config(
        "[[city]]\nname = 'Stairfoot'\nfacet = 4\nat = [100, 100, 0]\n\
         [[city]]\nname = 'Inwall'\nfacet = 4\nat = [100, 104, 0]",
    )
}

fn a_player_climbs_stairs_meets_a_wall_and_is_seen_at_its_height(setup: Setup) {
    let server = with_map(setup).start();
    assert!(!server.greeting.contains("open ground"));
    server.wait_for_log("not standable; move it in the config city=\"Inwall\"");
    let (mut ada, mut bram) = (server.join("Ada"), server.join("Bram"));

    assert_eq!(ada.run(Direction::SOUTH, 4).one::<MoveReject>().at, Point::new(100, 103, 10));
    assert_eq!(
        bram.sync().all::<MobileMoving>().iter().map(|moving| moving.at.z).collect::<Vec<_>>(),
        [2, 7, 10]
    );
}

fn items_obey_the_tile_data(setup: Setup) {
    let server = with_map(setup.with_staff("Warden")).start();
    let mut warden = server.join("Warden");
    assert_eq!(warden.say(&format!(".add {:#x}", HAT.graphic)).messages(), ["Added hat."]);
    let (hat, dagger) = (warden.find(Graphic(HAT.graphic)), warden.find(DAGGER));
    warden.lift(hat, 1);
    assert_eq!(
        warden
            .ask(WearItem { item: hat, layer: Layer::HELM, mobile: warden.serial() })
            .one::<WornItem>()
            .layer,
        Layer::HELM
    );

    assert_eq!(
        warden.drag_to_ground(dagger, Point::new(101, 99, 6)).one::<WorldItem>().at.z,
        6,
        "on the table"
    );
    assert_eq!(
        warden.drag_to_ground(dagger, Point::new(102, 100, 0)).messages(),
        ["You cannot see that."]
    );
    warden.drag_to_ground(dagger, warden.position());
    warden.say(".go 102 100");
    assert_eq!(warden.lift(dagger, 1).one::<LiftRejected>().reason, LiftRefusal::OUT_OF_SIGHT);

    warden.say(&format!(".add {:#x}", WALL.graphic));
    warden.run(Direction::EAST, 1);
    assert_eq!(
        warden.run(Direction::WEST, 1).one::<MoveReject>().at.x,
        103,
        "a wall that is an item"
    );
}

#[test]
fn a_short_file_gets_a_warning_and_a_missing_one_stops_start_up() {
    let setup = with_map(Setup::new());
    fs::write(setup.folder().join("uo/map4.mul"), [0; 1000]).unwrap();
    setup.start().wait_for_log("map4.mul");
    fs::remove_file(setup.folder().join("uo/tiledata.mul")).unwrap();
    assert!(setup.refusal().contains("tiledata.mul"));
}
