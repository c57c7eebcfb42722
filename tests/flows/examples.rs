#![expect(
    dead_code,
    reason = "each example's `main` binds the default port, so tests call what it calls"
)]

#[path = "../../examples/custom_shard.rs"]
mod custom_shard;
#[path = "../../examples/treasure_hunt.rs"]
mod treasure_hunt;

use runewire_core::wire::{Direction, Graphic};

use crate::client::Host;
use crate::gumps::{answer, lines_of};
use crate::realm::Realm;

#[test]
fn the_custom_shards_lamp_grants_one_wish() {
    let mut ada = Realm::extended(|rules| *rules = custom_shard::rules()).join("Ada");
    ada.say(".lamp");
    let lamp = ada.find(Graphic(0x0A25));
    let (first, second) = (ada.double_click(lamp), ada.double_click(lamp));
    assert_eq!(lines_of(&one!(first, CompressedGump))[0], "What is your wish, <b>Ada</b>?");

    let heard = ada.ask(answer(&one!(first, CompressedGump), 1));
    assert_eq!((one!(heard, ContainerItem).amount, one!(heard, RemoveEntity).serial), (500, lamp));
    assert_eq!(
        ada.ask(answer(&one!(second, CompressedGump), 2)).messages(),
        ["That is not there."]
    );
}

#[test]
fn the_treasure_hunt_can_be_won() {
    let mut hunter = Realm::of(treasure_hunt::hunt()).rejoin("anyone");
    assert_eq!(hunter.run(Direction::SOUTH_WEST, 1).messages(), ["Colder."]);
    assert_eq!(
        hunter.run(Direction::NORTH_EAST, 4).messages()[2..],
        ["Warmer.", "You found the treasure!"]
    );
}
