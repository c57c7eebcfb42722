#![expect(
    dead_code,
    reason = "each example's `main` binds the default port, so tests call what it calls"
)]

#[path = "../../examples/custom_shard.rs"]
mod custom_shard;
#[path = "../../examples/treasure_hunt.rs"]
mod treasure_hunt;

use runewire::testing::internals::{Host, Loopback};
use runewire::testing::{Login, TestShard};
use runewire_core::packet::container::ContainerItem;
use runewire_core::packet::gump::CompressedGump;
use runewire_core::packet::world::RemoveEntity;
use runewire_core::wire::{Direction, Graphic};

use crate::gumps::{answer, lines_of};

#[test]
fn the_custom_shards_lamp_grants_one_wish() {
    let mut ada = TestShard::new(custom_shard::rules).join("Ada");
    ada.say(".lamp");
    let lamp = ada.find(Graphic(0x0A25));
    let (first, second) = (ada.double_click(lamp), ada.double_click(lamp));
    assert_eq!(lines_of(&first.one::<CompressedGump>())[0], "What is your wish, <b>Ada</b>?");

    let heard = ada.ask(answer(&first.one::<CompressedGump>(), 1));
    assert_eq!(
        (heard.one::<ContainerItem>().amount, heard.one::<RemoveEntity>().serial),
        (1500, lamp)
    );
    assert_eq!(
        ada.ask(answer(&second.one::<CompressedGump>(), 2)).messages(),
        ["That is not there."]
    );
}

#[test]
fn the_treasure_hunt_can_be_won() {
    let mut hunter =
        Loopback::new(treasure_hunt::hunt()).log_in(Login::new("anyone", "anything")).unwrap();
    assert_eq!(hunter.run(Direction::SOUTH_WEST, 1).messages(), ["Colder."]);
    assert_eq!(
        hunter.run(Direction::NORTH_EAST, 4).messages()[2..],
        ["Warmer.", "You found the treasure!"]
    );
}
