use runewire::testing::{Heard, TestPlayer, TestShard};
use runewire_core::packet::target::{DyeReply, DyeWindow, TargetReply, TargetRequest};
use runewire_core::wire::{Direction, Graphic, Hue, Serial};

use crate::client::{DAGGER, GOLD, NOTHING, SHIRT, TUB};

const DYES: Graphic = Graphic(0x0FA9);

fn use_on(client: &mut TestPlayer, tool: Serial, serial: Serial) -> Heard {
    client.double_click(tool).one::<TargetRequest>();
    client.target(serial)
}

fn pick(client: &mut TestPlayer, serial: Serial, hue: u16) -> Heard {
    client.ask(DyeReply { serial, hue: Hue(hue), ..DyeReply::default() })
}

#[test]
pub(crate) fn an_undyed_tub_asks_for_a_hue_and_a_dyed_one_gives_its_own() {
    let mut ada = TestShard::standard().join("Ada");
    let (dyes, tub, shirt) = (ada.find(DYES), ada.find(TUB), ada.find(SHIRT));
    let window = use_on(&mut ada, tub, shirt).one::<DyeWindow>();
    pick(&mut ada, window.serial, 0x7FFF);
    assert_eq!((ada.item(shirt).hue(), ada.item(tub).hue()), (Hue(1001), Hue(0)));

    let window = use_on(&mut ada, dyes, tub).one::<DyeWindow>();
    pick(&mut ada, window.serial, 443);
    assert_eq!(use_on(&mut ada, tub, shirt).all::<DyeWindow>(), []);
    assert_eq!((ada.item(shirt).hue(), ada.item(tub).hue()), (Hue(443), Hue(443)));
    assert_eq!(use_on(&mut ada, dyes, shirt).messages(), ["Use dyes on a dye tub."]);
}

#[test]
fn dye_windows_left_open_are_each_answered() {
    let mut ada = TestShard::standard().join("Ada");
    let (tub, shirt, dagger) = (ada.find(TUB), ada.find(SHIRT), ada.find(DAGGER));
    use_on(&mut ada, tub, shirt);
    use_on(&mut ada, tub, dagger);
    pick(&mut ada, dagger, 20);
    pick(&mut ada, shirt, 30);
    assert_eq!((ada.item(shirt).hue(), ada.item(dagger).hue()), (Hue(30), Hue(20)));
}

#[test]
fn unasked_misdirected_and_repeated_dye_replies_change_nothing() {
    let mut ada = TestShard::standard().join("Ada");
    let (tub, shirt, dagger) = (ada.find(TUB), ada.find(SHIRT), ada.find(DAGGER));
    assert_eq!(pick(&mut ada, shirt, 10).opcodes(), NOTHING);
    use_on(&mut ada, tub, shirt);
    assert_eq!(pick(&mut ada, dagger, 20).opcodes(), NOTHING);
    pick(&mut ada, shirt, 30);
    assert_eq!(pick(&mut ada, shirt, 40).opcodes(), NOTHING);
    assert_eq!((ada.item(shirt).hue(), ada.item(dagger).hue()), (Hue(30), Hue(0)));
}

#[test]
fn unasked_misnumbered_cancelled_and_repeated_targets_do_nothing() {
    let mut ada = TestShard::standard().join("Ada");
    let (tub, serial) = (ada.find(TUB), ada.find(SHIRT));
    let reply = |ada: &mut TestPlayer, cursor| {
        ada.ask(TargetReply { cursor, serial, ..TargetReply::default() }).opcodes()
    };
    assert_eq!(reply(&mut ada, Default::default()), NOTHING);

    let replaced = ada.double_click(tub).one::<TargetRequest>().cursor;
    let cursor = ada.double_click(tub).one::<TargetRequest>().cursor;
    assert_eq!(reply(&mut ada, replaced), NOTHING);
    assert_eq!(reply(&mut ada, cursor), [0x95]);
    assert_eq!(reply(&mut ada, cursor), NOTHING);

    let cursor = ada.double_click(tub).one::<TargetRequest>().cursor;
    assert_eq!(ada.ask(TargetReply::cancel(cursor)).opcodes(), NOTHING);
    assert_eq!(reply(&mut ada, cursor), NOTHING);
}

#[test]
fn reach_is_checked_at_the_target_and_again_at_the_hue() {
    let shard = TestShard::standard();
    let (mut bram, mut ada) = (shard.join("Bram"), shard.join("Ada"));
    let (tub, shirt) = (ada.find(TUB), ada.find(SHIRT));
    assert_eq!(use_on(&mut ada, tub, bram.find(SHIRT)).messages(), ["You cannot see that."]);
    assert_eq!(use_on(&mut ada, tub, bram.backpack()).messages(), ["That does not belong to you."]);

    ada.drag_to_ground(shirt, ada.position());
    use_on(&mut ada, tub, shirt);
    ada.run(Direction::SOUTH, 3);
    assert_eq!(pick(&mut ada, shirt, 30).messages(), ["That is too far away."]);
}

#[test]
fn gold_cannot_be_dyed() {
    let mut ada = TestShard::standard().join("Ada");
    let (tub, gold) = (ada.find(TUB), ada.find(GOLD));
    assert_eq!(use_on(&mut ada, tub, gold).messages(), ["That cannot be dyed."]);
}
