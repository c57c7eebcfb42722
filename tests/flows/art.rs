//! What follows from the game's files, and from the art that a client has.

use runewire::testing::TestShard;
use runewire_core::packet::container::OpenContainer;
use runewire_core::packet::movement::MoveReject;
use runewire_core::wire::{Direction, Facet, Graphic, Point};
use runewire_shard::terrain::{FacetSize, OpenGround, Scene, Terrain, TileInfo};

use crate::authoring::{east, ground, put};
use crate::client::{DAGGER, Visitor};

const CRATE: Graphic = Graphic(0x0E3C);
const STATUE: Graphic = Graphic(0x4C20);

/// Open ground, with tile data.
struct Tiled;

impl Terrain for Tiled {
    fn describe(&self) -> String {
        "tile data".into()
    }

    fn size(&self, facet: Facet) -> Option<FacetSize> {
        OpenGround.size(facet)
    }

    fn step(&self, scene: Scene<'_>, from: Point, direction: Direction) -> Option<Point> {
        self.stand(scene, from.step(direction)?)
    }

    fn stand(&self, scene: Scene<'_>, near: Point) -> Option<Point> {
        let mut is_free = true;
        scene.items.each_at(scene.facet, near.x, near.y, &mut |art, _| is_free &= art != STATUE);
        is_free.then_some(near)
    }

    fn land(&self, _: Scene<'_>, _: Point, at: Point) -> Option<Point> {
        Some(at)
    }

    fn in_sight(&self, _: Scene<'_>, _: Point, _: Point) -> bool {
        true
    }

    fn tile(&self, graphic: Graphic) -> Option<TileInfo> {
        let mut tile = TileInfo::default();
        (tile.container, tile.impassable) = (graphic == CRATE, graphic == STATUE);
        Some(tile)
    }
}

fn tiled() -> TestShard {
    TestShard::builder().terrain(|| Tiled).start()
}

#[test]
fn a_graphic_that_the_files_call_a_container_opens_and_holds_things() {
    let shard = tiled();
    let (mut ada, chest) = (shard.join("Ada"), put(&shard, "0x0E3C", 1, ground(east(1))));
    let dagger = ada.find(DAGGER);
    ada.drag_onto(dagger, chest);
    shard.restart();
    let mut ada = shard.rejoin("Ada");
    assert_eq!(ada.double_click(chest).one::<OpenContainer>().serial, chest);
    assert_eq!(ada.find_in(chest, DAGGER), dagger);
}

#[test]
fn an_old_client_is_shown_something_wherever_newer_art_stops_it() {
    let shard = tiled();
    let mut ada = Visitor::named("Ada").on("5.0.9.1").create(&shard);
    let [statue, rug] = ["0x4C20", "0x4C21"].map(|art| put(&shard, art, 1, ground(east(1))));
    assert!(ada.run(Direction::EAST, 1).has::<MoveReject>());
    assert!(ada.item(statue).graphic() < Graphic(0x4000) && ada.world().item(rug).is_none());
}

#[test]
fn an_impassable_graphic_on_a_start_tile_moves_arrivals_aside() {
    let shard = tiled();
    put(&shard, "0x4C20", 1, ground(east(0)));
    let mut ada = shard.join("Ada");
    let arrival = ada.position();
    assert_eq!(arrival.distance(east(0)), 1);
    ada.run(Direction::SOUTH, 5);
    ada.say(".stuck");
    assert_eq!(ada.position(), arrival);
}
