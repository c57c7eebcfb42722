use std::time::Duration;

use runewire::shard::Order;
use runewire::shard::event::ItemChanged;
use runewire::testing::{Heard, TestPlayer, TestShard};
use runewire_core::packet::container::OpenContainer;
use runewire_core::packet::item::{LiftRejected, WearItem};
use runewire_core::packet::trade::{Trade, TradeAction, TradeRequest, TradeUpdate};
use runewire_core::wire::{Direction, Hue, Layer, Serial};

use super::{FACET, SAVED, count, fill, give, join_on, spot};
use crate::client::{BAG, BOOK, DAGGER, GOLD, SHIRT};

/// Ada offers her dagger, and Bram his book.
struct Deal {
    shard: TestShard,
    ada: TestPlayer,
    bram: TestPlayer,
    dagger: Serial,
}

/// The daggers, books and gold in a backpack.
type Goods = [u64; 3];
const UNTRADED: [Goods; 2] = [[1, 1, 1000]; 2];
const TRADED: [Goods; 2] = [[0, 2, 1000], [2, 0, 1000]];

impl Deal {
    fn new() -> Self {
        Self::on(TestShard::standard())
    }

    fn on(shard: TestShard) -> Self {
        let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
        let (dagger, book) = (ada.find(DAGGER), bram.find(BOOK));
        ada.drag_onto(dagger, bram.serial());
        bram.sync();
        bram.drag_onto(book, bram.trade().mine.container);
        ada.sync();
        Self { shard, ada, bram, dagger }
    }

    fn goods(&self) -> [Goods; 2] {
        [&self.ada, &self.bram].map(|player| goods(&self.shard, player.serial()))
    }

    /// Ada's tick and Bram's, which both must be shown alike.
    fn ticks(&mut self) -> [bool; 2] {
        self.ada.sync();
        self.bram.sync();
        let (hers, his) = (self.ada.trade(), self.bram.trade());
        let ticks = [hers.mine.has_accepted, hers.theirs.has_accepted];
        assert_eq!(ticks, [his.theirs.has_accepted, his.mine.has_accepted]);
        ticks
    }

    fn both_accept(&mut self) -> Heard {
        self.ada.sync();
        self.ada.accept_trade(true);
        self.bram.sync();
        self.bram.accept_trade(true)
    }

    fn is_over(&mut self) -> bool {
        self.ada.sync();
        self.bram.sync();
        self.ada.world().trades().is_empty() && self.bram.world().trades().is_empty()
    }
}

fn goods(shard: &TestShard, mobile: Serial) -> Goods {
    ["dagger", "book", "gold"].map(|kind| count(shard, mobile, kind))
}

fn offer_gold(player: &mut TestPlayer, gold: u32) -> Heard {
    let container = player.trade().mine.container;
    player.ask(TradeRequest { action: TradeAction::Offer { container, gold, platinum: 0 } })
}

#[test]
fn each_client_knows_both_boxes_before_its_window_opens() {
    let shard = TestShard::standard();
    let (mut ada, mut old) = (shard.join("Ada"), join_on(&shard, "Bram", "5.0.9.1"));
    let dagger = ada.find(DAGGER);
    ada.lift(dagger, 1);
    let (hers, his) = (ada.drop_onto(old.serial()), old.sync());
    let has_balance = |heard: &Heard| {
        heard.all::<Trade>().iter().any(|it| matches!(it.update, TradeUpdate::Balance { .. }))
    };
    for heard in [&hers, &his] {
        let opcodes = heard.opcodes().into_iter().filter(|opcode| [0x25, 0x6F].contains(opcode));
        assert_eq!(Vec::from_iter(opcodes.take(4)), [0x25, 0x25, 0x6F, 0x6F]);
    }
    assert_eq!((has_balance(&hers), has_balance(&his)), (true, false));
    assert_eq!(old.trade().partner_name, "Ada");
    assert_eq!(old.find_in(old.trade().theirs.container, DAGGER), dagger);
}

#[test]
pub(crate) fn the_goods_change_hands_when_both_accept() {
    let mut deal = Deal::new();
    deal.ada.accept_trade(true);
    assert_eq!(deal.ticks(), [true, false]);
    deal.ada.accept_trade(false);
    assert_eq!(deal.ticks(), [false, false]);
    deal.bram.accept_trade(true);
    assert_eq!(deal.ticks(), [false, true]);
    deal.ada.accept_trade(true);
    assert!(deal.is_over());
    assert_eq!(deal.goods(), TRADED);
    assert_eq!(deal.bram.item(deal.dagger).place().parent(), deal.bram.backpack());
}

#[test]
fn any_change_clears_both_ticks() {
    // Even a listener that hides changes from the others.
    let stops = |rules: &mut runewire::shard::Rules| {
        rules.on_event::<ItemChanged>(Order::First, |cx, _| cx.stop())
    };
    let mut deal = Deal::on(TestShard::extended(stops));
    give(&deal.shard, deal.ada.serial(), "bag", 1);
    let [bag, shirt, gold] = [BAG, SHIRT, GOLD].map(|graphic| deal.ada.find(graphic));
    let (own_box, dagger) = (deal.ada.trade().mine.container, deal.dagger);
    let changes: [&dyn Fn(&mut Deal); 8] = [
        &|deal| _ = deal.ada.drag_onto(bag, own_box),
        &|deal| _ = deal.ada.drag_onto(shirt, bag),
        &|deal| deal.shard.act(|cx| cx.set_hue(shirt, Hue(5))),
        &|deal| deal.shard.act(|cx| cx.remove_item(shirt)),
        &|deal| give(&deal.shard, bag, "gold", 5),
        &|deal| _ = offer_gold(&mut deal.ada, 900),
        &|deal| deal.shard.act(|cx| cx.set_amount(gold, 800).unwrap()),
        &|deal| _ = deal.ada.lift(dagger, 1),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        deal.bram.accept_trade(true);
        assert_eq!(deal.ticks(), [false, true], "before change {index}");
        change(&mut deal);
        assert_eq!(deal.ticks(), [false, false], "after change {index}");
    }
    assert_eq!(deal.bram.trade().theirs.money.gold, 800);
}

#[test]
fn an_acceptance_that_crossed_a_change_does_not_count() {
    let mut deal =
        Deal::on(TestShard::configured(|config| config.connections.trade_delay_ms = 500));
    deal.shard.pass(SAVED);
    deal.ada.drag_onto(deal.dagger, deal.ada.backpack());
    assert!(deal.bram.accept_trade(true).messages().concat().contains("just changed"));
    assert_eq!(deal.ticks(), [false, false]);
}

#[test]
fn each_trader_reaches_only_their_own_box_but_sees_into_an_offered_bag() {
    let mut deal = Deal::new();
    give(&deal.shard, deal.ada.serial(), "bag", 1);
    let (bag, gold, her_box) = (deal.ada.find(BAG), deal.bram.find(GOLD), deal.ada.trade().mine);
    deal.ada.drag_onto(deal.dagger, bag);
    deal.ada.drag_onto(bag, her_box.container);
    let mut cleo = deal.shard.join("Cleo");

    assert!(deal.bram.double_click(bag).has::<OpenContainer>());
    assert_eq!(deal.bram.find_in(bag, DAGGER), deal.dagger);
    assert!(!cleo.double_click(bag).has::<OpenContainer>());
    for item in [bag, deal.dagger, her_box.container] {
        assert!(deal.bram.lift(item, 1).has::<LiftRejected>());
        assert!(cleo.lift(item, 1).has::<LiftRejected>());
    }
    assert!(deal.bram.drag_onto(gold, her_box.container).has::<LiftRejected>());
    let action = TradeAction::Accept { container: her_box.container, accepted: true };
    deal.bram.ask(TradeRequest { action });
    assert_eq!(deal.ticks(), [false, false]);
}

#[test]
fn cancelling_walking_off_teleporting_or_hiding_returns_everything() {
    let endings: [fn(&mut Deal); 4] = [
        |deal| _ = deal.bram.cancel_trade(),
        |deal| _ = deal.ada.run(Direction::SOUTH, 3),
        |deal| {
            deal.shard.act(|cx| cx.teleport_mobile(deal.ada.serial(), FACET, spot(1, 0)).unwrap())
        },
        |deal| {
            deal.shard.act(|cx| _ = cx.change_mobile(deal.ada.serial(), |it| it.is_hidden = true))
        },
    ];
    for (index, ending) in endings.into_iter().enumerate() {
        let mut deal = Deal::new();
        deal.bram.run(Direction::EAST, 2);
        deal.ada.accept_trade(true);
        ending(&mut deal);
        assert!(deal.is_over(), "ending {index}");
        assert_eq!(deal.goods(), UNTRADED, "ending {index}");
    }
}

#[test]
fn a_disconnect_or_a_crash_returns_everything() {
    let Deal { shard, ada, mut bram, .. } = Deal::new();
    let traders = [ada.serial(), bram.serial()];
    drop(ada);
    bram.sync();
    assert_eq!((traders.map(|it| goods(&shard, it)), bram.world().trades().len()), (UNTRADED, 0));

    let deal = Deal::new();
    deal.shard.pass(SAVED);
    deal.shard.crash();
    assert_eq!(deal.goods(), UNTRADED);
    let worn = |cx: &mut runewire::shard::Context<'_>| {
        cx.world().worn(deal.ada.serial(), Layer::SECURE_TRADE).is_some()
    };
    assert!(!deal.shard.act(worn));
}

#[test]
fn a_crash_just_after_the_exchange_keeps_all_of_it_or_none() {
    for (wait, expected) in [(Duration::ZERO, UNTRADED), (SAVED, TRADED)] {
        let mut deal = Deal::new();
        deal.shard.pass(SAVED);
        deal.both_accept();
        deal.shard.pass(wait);
        deal.shard.crash();
        assert_eq!(deal.goods(), expected);
    }
}

#[test]
fn nothing_moves_unless_both_have_room_and_strength() {
    let mut deal = Deal::new();
    fill(&deal.shard, deal.bram.serial());
    assert_eq!(deal.both_accept().messages(), ["Bram has no room for that."]);
    assert_eq!(deal.ticks(), [false, false]);
    // His book goes back even so.
    deal.ada.cancel_trade();
    assert_eq!(deal.goods(), UNTRADED);

    let mut deal = Deal::new();
    give(&deal.shard, deal.bram.trade().mine.container, "dye_tub", 30);
    assert_eq!(deal.both_accept().messages(), ["Ada cannot carry that much."]);
    assert_eq!(count(&deal.shard, deal.ada.serial(), "dye_tub"), 1);
}

#[test]
fn offered_gold_comes_from_the_backpack_and_no_more_than_is_there() {
    let mut deal = Deal::new();
    assert_eq!(deal.ada.trade().balance.gold, 1000);
    assert!(offer_gold(&mut deal.ada, u32::MAX).messages().concat().contains("only the gold"));
    offer_gold(&mut deal.bram, 300);
    assert_eq!(deal.bram.trade().theirs.money.gold, 1000);
    deal.both_accept();
    assert_eq!(deal.goods(), [[0, 2, 300], [2, 0, 1700]]);
}

#[test]
fn offered_goods_still_count_and_a_refused_equip_puts_one_back() {
    let mut deal = Deal::new();
    let (gold, own_box) = (deal.ada.find(GOLD), deal.ada.trade().mine.container);
    let before = *deal.ada.world().stats();
    deal.ada.drag_onto(gold, own_box);
    let after = deal.ada.world().stats();
    assert_eq!((after.gold, after.weight), (before.gold, before.weight));

    deal.ada.lift(gold, u16::MAX);
    deal.ada.ask(WearItem { item: gold, layer: Layer::ONE_HANDED, mobile: deal.ada.serial() });
    assert_eq!(deal.ada.item(gold).place().parent(), own_box);
}

#[test]
fn a_trade_needs_two_who_are_near_and_free() {
    let mut deal = Deal::new();
    let (mut cleo, mut dov) = (deal.shard.join("Cleo"), deal.shard.join("Dov"));
    let (dagger, shirt) = (cleo.find(DAGGER), deal.ada.find(SHIRT));
    dov.run(Direction::SOUTH, 3);
    let refusal = |from: &mut TestPlayer, item, to| from.drag_onto(item, to).messages().concat();
    assert!(refusal(&mut cleo, dagger, deal.ada.serial()).contains("busy"));
    assert!(refusal(&mut cleo, dagger, dov.serial()).contains("beside"));
    assert!(refusal(&mut deal.ada, shirt, cleo.serial()).contains("already trading"));
    assert_eq!(goods(&deal.shard, cleo.serial()), UNTRADED[0]);
    deal.ada.drag_onto(shirt, deal.bram.serial());
    assert_eq!(deal.ada.item(shirt).place().parent(), deal.ada.trade().mine.container);
}
