use std::time::Duration;

use runewire::shard::{Area, SpawnPoint};
use runewire::testing::{TestPlayer, TestShard};
use runewire_core::packet::character::DeleteCharacter;
use runewire_core::packet::container::{ContainerContents, OpenContainer};
use runewire_core::packet::item::LiftRejected;
use runewire_core::packet::speech::{Keyword, UnicodeSpeech};
use runewire_core::packet::vendor::{BuyList, BuyRequest, CloseVendor, Purchase, SellList};
use runewire_core::wire::{Cliloc, Direction, Graphic, Serial};

use super::{FACET, SAVED, count, fill, give, hire, join_on, spot};
use crate::client::{BAG, DAGGER, SHIRT, Visitor};

const ARROW: Graphic = Graphic(0x0F3F);
const ITEMS: &str = "[arrow]\ngraphic = 0x0F3F\nstacks = true";
const FLETCHER: &str = "
    [fletcher]
    body = 0x0190
    restock_minutes = 5
    buys = { arrow = 2, bag = 3, dagger = 10 }
    [fletcher.sells]
    arrow = { price = 3, stock = 100 }
    bag = { price = 2147483648, stock = 4 }
    0x0F52 = { price = 21, stock = 5 }
    dye_tub = { price = 1, stock = 100 }
";

fn at_the_shop() -> (TestShard, TestPlayer, Serial) {
    let shard = TestShard::extended(|rules| {
        rules.add_item_kinds(ITEMS);
        rules.add_mobile_kinds(FLETCHER);
    });
    let vendor = hire(&shard, "fletcher", spot(1, 0));
    let ada = shard.join("Ada");
    (shard, ada, vendor)
}

fn buy(player: &mut TestPlayer, order: &[(Graphic, u16)]) -> String {
    player.say("vendor buy");
    let heard = player.buy(order);
    assert!(heard.has::<CloseVendor>());
    heard.messages().concat()
}

fn sell(player: &mut TestPlayer, order: &[(Graphic, u16)]) -> String {
    player.say("vendor sell");
    player.sell(order).messages().concat()
}

fn stock(player: &mut TestPlayer, graphic: Graphic) -> Option<u16> {
    player.say("vendor buy");
    let wares = &player.world().buy_list().unwrap().wares;
    wares.iter().find(|ware| ware.graphic == graphic).map(|ware| ware.amount)
}

/// Gold, arrows and daggers.
fn goods(shard: &TestShard, player: &TestPlayer) -> [u64; 3] {
    ["gold", "arrow", "dagger"].map(|kind| count(shard, player.serial(), kind))
}

#[test]
fn the_window_opens_in_the_order_that_clients_need_with_each_price_by_its_goods() {
    let (shard, mut ada, vendor) = at_the_shop();
    let order = |player: &mut TestPlayer| {
        let mut opcodes = player.say("Vendor Buy").opcodes();
        opcodes.retain(|opcode| ![0xAE, 0xDC].contains(opcode));
        opcodes
    };
    assert_eq!(order(&mut ada), [0x2E, 0x2E, 0x3C, 0x74, 0x24, 0x11, 0xBF]);
    let mut old = join_on(&shard, "Bram", "5.0.2b");
    assert_eq!(order(&mut old), [0x2E, 0x2E, 0x3C, 0x74, 0x74, 0x24, 0x11, 0xBF]);

    let heard = ada.say("vendor buy");
    let contents = heard.one::<ContainerContents>().items.iter().map(|it| (it.x, it.graphic.0));
    assert_eq!(Vec::from_iter(contents), [(4, 0x0FAB), (3, 0x0F52), (2, 0x0E76), (1, 0x0F3F)]);
    let prices = heard.one::<BuyList>().items.iter().map(|entry| entry.price);
    assert_eq!(Vec::from_iter(prices), [3, 1 << 31, 21, 1]);
    assert_eq!(heard.one::<OpenContainer>().serial, vendor);
}

#[test]
fn keywords_and_the_menu_open_the_lists_too_but_not_from_afar() {
    let (_shard, mut ada, vendor) = at_the_shop();
    for (keyword, is_buying) in [(0x3C, true), (0x171, true), (0x14D, false), (0x177, false)] {
        let (text, keywords) = ("händler".into(), [Keyword(keyword)]);
        let keywords = keywords[..].into();
        let heard = ada.ask(UnicodeSpeech { text, keywords, ..Default::default() });
        assert_eq!((heard.has::<BuyList>(), heard.has::<SellList>()), (is_buying, !is_buying));
    }
    assert!(ada.choose(vendor, Cliloc(3_006_104)).has::<SellList>());
    assert!(ada.choose(vendor, Cliloc(3_006_103)).has::<BuyList>());
    ada.run(Direction::WEST, 10);
    assert_eq!(ada.buy(&[(ARROW, 1)]).messages(), ["You are too far from the vendor."]);
    assert!(!ada.say("vendor buy").has::<BuyList>());
}

#[test]
fn a_purchase_is_paid_for_once_and_the_stock_comes_back() {
    let (shard, mut ada, _) = at_the_shop();
    let order = [(ARROW, 30), (DAGGER, 5), (ARROW, 10)];
    assert_eq!(buy(&mut ada, &order), "That comes to 225 gold. Thank you.");
    assert_eq!(goods(&shard, &ada), [775, 40, 6]);
    shard.pass(SAVED);
    shard.crash();

    let mut ada = shard.rejoin("Ada");
    assert_eq!((stock(&mut ada, ARROW), stock(&mut ada, DAGGER)), (Some(60), None));
    shard.pass(Duration::from_mins(5));
    assert_eq!((stock(&mut ada, ARROW), stock(&mut ada, DAGGER)), (Some(100), Some(5)));
}

#[test]
fn setting_its_spawn_point_again_does_not_restock_a_vendor() {
    let (shard, mut ada, hired) = at_the_shop();
    let point = SpawnPoint::new("fletcher", Area::around(FACET, spot(1, 0), 0));
    shard.act(|cx| cx.remove_mobile(hired));
    shard.act(|cx| cx.set_spawn_point("shop", point.clone())).unwrap();
    buy(&mut ada, &[(ARROW, 40)]);
    shard.act(|cx| cx.set_spawn_point("shop", point)).unwrap();
    assert_eq!(stock(&mut ada, ARROW), Some(60));
    shard.restart();
    assert_eq!(stock(&mut shard.rejoin("Ada"), ARROW), Some(60));
}

#[test]
fn one_of_everything_is_bought_from_the_largest_shop_with_long_names() {
    let graphics = || (0x1000..0x1064).map(Graphic);
    let shard = TestShard::extended(move |rules| {
        let mut grocer = String::from("[grocer]\nbody = 0x0190\n[grocer.sells]\n");
        for Graphic(art) in graphics() {
            let name = "é".repeat(200);
            rules
                .add_item_kinds(&format!("[w{art}]\ngraphic = {art}\nname = '{name}'\nweight = 0"));
            grocer += &format!("w{art} = {{ price = 2, stock = 1 }}\n");
        }
        rules.add_mobile_kinds(&grocer);
    });
    hire(&shard, "grocer", spot(1, 0));
    let mut ada = shard.join("Ada");
    let order = Vec::from_iter(graphics().map(|graphic| (graphic, 1)));
    assert_eq!(buy(&mut ada, &order), "That comes to 200 gold. Thank you.");
    assert!(graphics().all(|art| count(&shard, ada.serial(), &format!("w{}", art.0)) == 1));
}

#[test]
fn an_order_that_cannot_be_met_whole_buys_nothing() {
    let (shard, mut ada, _) = at_the_shop();
    let with_arrows = |ada: &mut TestPlayer, line| buy(ada, &[(ARROW, 60), line]);
    assert!(with_arrows(&mut ada, (ARROW, 41)).contains("does not have all"));
    assert!(with_arrows(&mut ada, (DAGGER, u16::MAX)).contains("does not have all"));
    // In 32 bits, this would come to 180.
    assert_eq!(with_arrows(&mut ada, (BAG, 2)), "You need 4294967476 gold in your backpack.");
    assert!(with_arrows(&mut ada, (Graphic(0x0FAB), 50)).contains("too heavy"));
    fill(&shard, ada.serial());
    shard.act(|cx| cx.take_from(ada.serial(), "0x0001", 1)).unwrap();
    assert!(with_arrows(&mut ada, (DAGGER, 1)).contains("cannot hold more"));
    assert_eq!((goods(&shard, &ada), stock(&mut ada, ARROW)), ([1000, 0, 1], Some(100)));
}

#[test]
pub(crate) fn two_cannot_buy_the_same_stock_and_nothing_else_is_for_sale() {
    let (shard, mut ada, vendor) = at_the_shop();
    let mut bram = shard.join("Bram");
    let shirt = ada.find(SHIRT);
    bram.say("vendor buy");
    buy(&mut ada, &[(DAGGER, 3)]);
    let sample = bram.world().buy_list().unwrap().wares[0].serial;
    assert!(bram.lift(sample, 1).has::<LiftRejected>());
    assert!(bram.buy(&[(DAGGER, 3)]).messages().concat().contains("does not have all"));

    let order = |bram: &mut TestPlayer, serial| {
        let items = [Purchase { serial, amount: 1, ..Purchase::default() }];
        bram.ask(BuyRequest { vendor, items: items[..].into(), ..BuyRequest::default() })
    };
    assert!(order(&mut bram, sample).is_empty());
    bram.say("vendor buy");
    assert!(order(&mut bram, shirt).messages().concat().contains("does not have all"));
    assert_eq!(goods(&shard, &bram), [1000, 0, 1]);
}

#[test]
pub(crate) fn a_sale_is_checked_again_with_repeats_summed() {
    let (shard, mut ada, _) = at_the_shop();
    give(&shard, ada.serial(), "arrow", 50);
    assert!(sell(&mut ada, &[(ARROW, 30), (ARROW, 21)]).contains("sell nothing"));
    assert!(sell(&mut ada, &[(ARROW, u16::MAX), (ARROW, 2)]).contains("sell nothing"));
    let dagger = ada.find(DAGGER);
    ada.say("vendor sell");
    ada.drag_to_ground(dagger, spot(0, 1));
    assert!(ada.sell(&[(ARROW, 1), (DAGGER, 1)]).messages().concat().contains("sell nothing"));
    ada.drag_onto(dagger, ada.backpack());
    assert_eq!(goods(&shard, &ada), [1000, 50, 1]);

    assert_eq!(sell(&mut ada, &[(ARROW, 20), (DAGGER, 1)]), "Here is your 50 gold.");
    assert_eq!(goods(&shard, &ada), [1050, 30, 0]);
}

#[test]
fn each_item_is_listed_once_and_a_bag_only_when_it_is_empty() {
    let (shard, mut ada, _) = at_the_shop();
    give(&shard, ada.serial(), "bag", 1);
    let (bag, dagger) = (ada.find(BAG), ada.find(DAGGER));
    ada.drag_onto(dagger, bag);
    let heard = ada.say("vendor sell");
    let offers = heard.one::<SellList>().items.iter().map(|offer| (offer.serial, offer.price));
    assert_eq!(Vec::from_iter(offers), [(dagger, 10)]);
}

#[test]
fn remaking_a_character_gives_nothing_to_sell() {
    let (shard, ada, _) = at_the_shop();
    drop(ada);
    Visitor::named("Ada").lobby(shard.loopback()).ask(DeleteCharacter::default());
    let mut ada = shard.join("Ada");
    assert_eq!(goods(&shard, &ada), [0, 0, 1]);
    assert_eq!(ada.say("vendor sell").messages().pop().unwrap(), "You have nothing that I buy.");
}

#[test]
fn a_faulty_shop_stops_the_start_and_names_its_line() {
    let fault = |shop: &'static str| {
        let kinds = format!("\n[smith]\nbody = 1\n{shop}");
        let shard = TestShard::builder().extend(move |rules| rules.add_mobile_kinds(&kinds));
        shard.try_start().unwrap_err().to_string()
    };
    assert!(fault("buys = { anvil = 1 }").contains("line 2: [smith] names \"anvil\""));
    assert!(fault("sells = { bag = { price = 0, stock = 1 } }").contains("line 4"));
    let at_a_loss = "sells = { bag = { price = 1, stock = 1 } }\nbuys = { Bag = 2 }";
    assert!(fault(at_a_loss).contains("mints gold"));
}
