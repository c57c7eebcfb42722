use runewire::testing::{TestPlayer, TestShard};
use runewire_core::packet::container::OpenContainer;
use runewire_core::packet::item::LiftRejected;
use runewire_core::packet::speech::{Keyword, UnicodeSpeech};
use runewire_core::packet::world::RemoveEntity;
use runewire_core::wire::{Cliloc, Direction, Layer, Serial};

use super::{FACET, SAVED, count, fill, give, hire, spot};
use crate::client::{BAG, DAGGER, GOLD, TUB};

fn at_the_bank() -> (TestShard, TestPlayer, Serial) {
    let shard = TestShard::standard();
    let banker = hire(&shard, "banker", spot(1, 0));
    let ada = shard.join("Ada");
    (shard, ada, banker)
}

fn open(player: &mut TestPlayer) -> Serial {
    player.say("Bank, please").one::<OpenContainer>().serial
}

fn reply(player: &mut TestPlayer, text: &str) -> String {
    player.say(text).messages().pop().unwrap()
}

#[test]
fn a_box_opens_by_word_keyword_or_menu_and_only_near_a_banker() {
    let (_shard, mut ada, banker) = at_the_bank();
    let mut opcodes = ada.say("bank").opcodes();
    opcodes.retain(|opcode| [0x2E, 0x24, 0x3C].contains(opcode));
    assert_eq!(opcodes, [0x2E, 0x24, 0x3C]);
    assert!(ada.world().worn(ada.serial(), Layer::BANK).is_some());
    let (text, keywords) = ("банк".into(), [Keyword(2)][..].into());
    assert!(ada.ask(UnicodeSpeech { text, keywords, ..Default::default() }).has::<OpenContainer>());
    assert!(ada.choose(banker, Cliloc(3_006_105)).has::<OpenContainer>());
    assert!(!ada.say("bankrupt").has::<OpenContainer>());
    ada.run(Direction::WEST, 12);
    assert!(!ada.say("bank").has::<OpenContainer>());
}

#[test]
fn what_is_banked_weighs_nothing_and_outlasts_a_crash() {
    let (shard, mut ada, _) = at_the_bank();
    let (gold, bank, weight) = (ada.find(GOLD), open(&mut ada), ada.world().stats().weight);
    ada.drag_onto(gold, bank);
    assert_eq!((ada.world().stats().gold, ada.world().stats().weight), (0, weight - 20));
    shard.pass(SAVED);
    shard.crash();
    let mut ada = shard.rejoin("Ada");
    assert!(ada.lift(gold, 1).has::<LiftRejected>());
    assert_eq!((open(&mut ada), ada.item(gold).amount()), (bank, 1000));
}

#[test]
fn once_closed_by_a_step_nothing_reaches_in_at_any_depth() {
    let (shard, mut ada, _) = at_the_bank();
    let mut bram = shard.join("Bram");
    give(&shard, ada.serial(), "bag", 1);
    let [bag, dagger, tub, gold] = [BAG, DAGGER, TUB, GOLD].map(|graphic| ada.find(graphic));
    let bank = open(&mut ada);
    ada.drag_onto(dagger, bag);
    ada.drag_onto(bag, bank);
    assert!(ada.double_click(bag).has::<OpenContainer>());
    assert!(bram.lift(dagger, 1).has::<LiftRejected>());
    ada.double_click(tub);

    assert_eq!(ada.step(Direction::SOUTH).one::<RemoveEntity>().serial, bank);
    assert_eq!(ada.target(dagger).messages(), ["You cannot see that."]);
    assert!(ada.lift(dagger, 1).has::<LiftRejected>());
    for container in [bank, bag] {
        assert!(!ada.double_click(container).has::<OpenContainer>());
        assert!(ada.drag_onto(gold, container).has::<LiftRejected>());
    }
    assert_eq!((count(&shard, bank, "dagger"), count(&shard, bank, "gold")), (1, 0));
}

#[test]
fn a_teleport_closes_the_box_before_anything_else() {
    let (shard, mut ada, _) = at_the_bank();
    let bank = open(&mut ada);
    shard.act(|cx| cx.teleport_mobile(ada.serial(), FACET, spot(100, 0))).unwrap();
    assert_eq!(ada.sync().all::<RemoveEntity>()[0].serial, bank);
    assert!(ada.world().item(bank).is_none());
}

#[test]
fn deposits_and_withdrawals_keep_the_total() {
    let (shard, mut ada, banker) = at_the_bank();
    let (gold, dagger, bank) = (ada.find(GOLD), ada.find(DAGGER), open(&mut ada));
    assert_eq!(ada.drag_onto(gold, banker).messages(), ["You have 1000 gold in the bank."]);
    assert!(ada.drag_onto(dagger, banker).has::<LiftRejected>());
    assert_eq!(reply(&mut ada, "withdraw 300"), "You have 700 gold in the bank.");
    assert_eq!(reply(&mut ada, "withdraw 701"), "You do not have that much in the bank.");
    assert!(reply(&mut ada, "withdraw -5").starts_with("Say how much"));
    give(&shard, bank, "gold", 50_000);
    assert_eq!(reply(&mut ada, "withdraw 50,000"), "That is too heavy for you to carry.");
    assert_eq!(reply(&mut ada, "balance"), "You have 50700 gold in the bank.");
    assert_eq!(count(&shard, ada.serial(), "gold"), 300);
}

#[test]
fn a_full_box_takes_gold_for_which_its_piles_have_room() {
    let (shard, mut ada, banker) = at_the_bank();
    let (gold, bank) = (ada.find(GOLD), open(&mut ada));
    shard.act(|cx| {
        for _ in 0..2 {
            cx.create_item("gold", 59_400, cx.world().spot_in(bank)).unwrap();
        }
    });
    fill(&shard, bank);
    ada.drag_onto(gold, banker);
    assert_eq!((count(&shard, bank, "gold"), count(&shard, ada.serial(), "gold")), (119_800, 0));

    give(&shard, ada.serial(), "gold", 201);
    let gold = ada.find(GOLD);
    assert!(ada.drag_onto(gold, banker).has::<LiftRejected>());
    assert_eq!((count(&shard, bank, "gold"), count(&shard, ada.serial(), "gold")), (119_800, 201));
}
