use runewire::shard::fixtures::Destination;
use runewire::testing::TestShard;
use runewire_core::packet::extended::ClientCommand;
use runewire_core::wire::{Direction, Facet, Point};

use super::{FACET, lay, spot};

fn link(shard: &TestShard, from: Point, facet: Facet, at: Point) {
    let teleporter = lay(shard, "teleporter", from);
    shard.act(|cx| cx.set_saved(teleporter, Destination { facet, at }));
}

#[test]
fn two_that_lead_to_each_other_take_one_hop_for_each_step() {
    let shard = TestShard::standard();
    link(&shard, spot(0, 1), FACET, spot(50, 50));
    link(&shard, spot(50, 50), FACET, spot(0, 1));
    shard.restart();
    let mut ada = shard.join("Ada");
    ada.step(Direction::SOUTH);
    assert_eq!(ada.position(), spot(50, 50));
    ada.run(Direction::EAST, 1);
    assert_eq!(ada.position(), spot(51, 50));
    ada.run(Direction::WEST, 1);
    assert_eq!(ada.position(), spot(0, 1));
}

#[test]
fn another_facet_is_drawn_in_the_order_that_clients_need() {
    let shard = TestShard::standard();
    link(&shard, spot(0, 1), Facet(1), spot(0, 0));
    let mut ada = shard.join("Ada");
    let mut opcodes = ada.step(Direction::SOUTH).opcodes();
    opcodes.retain(|opcode| [0xBF, 0xBC, 0x20, 0x76, 0x78].contains(opcode));
    assert_eq!(opcodes, [0xBF, 0xBF, 0xBC, 0x20, 0x76, 0x78]);
    assert_eq!(ada.world().facet(), Facet(1));
}

#[test]
fn nobody_arrives_in_a_wall_or_off_the_map() {
    let shard = TestShard::standard();
    link(&shard, spot(0, 1), Facet(9), spot(0, 0));
    link(&shard, spot(0, 2), FACET, spot(50, 50));
    lay(&shard, "door", spot(50, 50));
    let mut ada = shard.join("Ada");
    let heard = ada.step(Direction::SOUTH);
    assert_eq!(heard.messages(), ["There is nowhere to stand at the other end."]);
    ada.step(Direction::SOUTH);
    assert_eq!(ada.position().distance(spot(50, 50)), 1);
}

#[test]
fn a_sign_is_read_by_either_click_and_stays_put() {
    let shard = TestShard::standard();
    let sign = lay(&shard, "sign", spot(1, 0));
    shard.act(|cx| cx.change_item(sign, |sign| sign.set_name("The Bank")).map(drop)).unwrap();
    let mut ada = shard.join("Ada");
    assert_eq!(ada.click(sign).messages(), ["The Bank"]);
    assert_eq!(ada.double_click(sign).messages(), ["The Bank"]);
    ada.drag_onto(sign, ada.backpack());
    assert_eq!(ada.item(sign).position(), Some(spot(1, 0)));
}

#[test]
fn a_sign_is_read_from_across_the_street_and_by_a_click_that_asks_for_a_menu() {
    let shard = TestShard::standard();
    let sign = lay(&shard, "sign", spot(6, 0));
    shard.act(|cx| cx.change_item(sign, |sign| sign.set_name("The Bank")).map(drop)).unwrap();
    let mut ada = shard.join("Ada");
    assert_eq!(ada.double_click(sign).messages(), ["The Bank"]);
    let menu_request = ClientCommand::ContextMenuRequest { serial: sign };
    assert_eq!(ada.ask(menu_request).messages(), ["The Bank"]);
}
