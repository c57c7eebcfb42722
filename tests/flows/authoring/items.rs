use runewire::testing::TestShard;
use runewire_core::packet::item::LiftRejected;
use runewire_core::packet::tooltip::{Tooltip, TooltipRequest, TooltipRevision};
use runewire_core::wire::{Facet, Graphic, Hue, Layer, Point, Serial};
use runewire_shard::{Misfit, Place};

use super::{START, crash_after_a_save, create, east, ground, item, put, put_inside};
use crate::client::{DAGGER, GOLD};

fn piles_in(shard: &TestShard, holder: Serial) -> Vec<u16> {
    let mut piles = shard.act(|cx| {
        let gold = cx.world().all_within(holder).filter(|item| item.graphic == GOLD);
        Vec::from_iter(gold.map(|pile| pile.amount))
    });
    piles.sort_unstable();
    piles
}

#[test]
fn a_changed_item_shows_wherever_it_is_and_outlasts_a_crash() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let worn = shard.act(|cx| cx.wear(ada.serial(), "robe")).unwrap();
    let serials = [put(&shard, "dagger", 1, ground(east(1))), ada.find(DAGGER), worn];
    shard.pass(super::SECOND);
    for serial in serials {
        shard.act(|cx| {
            let changed = cx.change_item(serial, |it| {
                (it.graphic, it.hue, it.is_movable) = (Graphic(0x0F61), Hue(0x21), false);
                it.set_name("Sting");
                it.tooltip_mut().extend(["Glows".into(), String::new(), "two\nlines".into()]);
            });
            assert_eq!(changed.unwrap().label(), "Sting");
        });
        ada.sync();
        let shown = ada.item(serial);
        assert_eq!((shown.graphic(), shown.hue()), (Graphic(0x0F61), Hue(0x21)));
        assert_eq!(ada.click(serial).messages(), ["Sting"]);
        assert!(ada.lift(serial, 1).has::<LiftRejected>());
    }
    let before = serials.map(|serial| item(&shard, serial));
    crash_after_a_save(&shard);
    assert_eq!(serials.map(|serial| item(&shard, serial)), before);
}

#[test]
fn a_tooltip_line_is_announced_and_stays_text() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let dagger = put(&shard, "dagger", 1, ground(east(1)));
    let revision = ada.sync().one::<TooltipRevision>().revision;
    let add = |it: &mut runewire_shard::Item| it.tooltip_mut().push("<b>Cursed".into());
    shard.act(|cx| cx.change_item(dagger, add).map(drop)).unwrap();
    assert_ne!(ada.sync().one::<TooltipRevision>().revision, revision);
    let heard = ada.ask(TooltipRequest { serials: [dagger][..].into() });
    let lines = heard.one::<Tooltip>().properties;
    assert_eq!(lines.iter().nth(1).unwrap().arguments, "‹b›Cursed");
}

#[test]
fn an_item_is_neither_made_nor_moved_off_the_map() {
    let shard = TestShard::standard();
    let gold = put(&shard, "gold", 9, ground(START));
    for place in
        [Place::Ground { facet: Facet(9), at: START }, ground(Point::new(60_000, 60_000, 0))]
    {
        shard.act(|cx| {
            assert_eq!(cx.create_item("gold", 1, place), Err(Misfit::OffTheMap));
            assert_eq!(cx.move_item(gold, place), Err(Misfit::OffTheMap));
            assert_eq!(cx.split_item(gold, 1, place), Err(Misfit::OffTheMap));
        });
    }
    let refusals = shard.act(|cx| [0, 60_001].map(|amount| cx.set_amount(gold, amount)));
    assert_eq!((refusals, item(&shard, gold).amount), ([Err(Misfit::BadAmount); 2], 9));
}

#[test]
fn giving_joins_a_plain_pile_and_leaves_a_special_one() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let (me, gold) = (ada.serial(), ada.find(GOLD));
    let give = |amount| shard.act(|cx| cx.player(me).unwrap().give("gold", amount)).unwrap();
    assert_eq!(give(5), gold);
    shard.act(|cx| cx.set_hue(gold, Hue(0x21)));
    assert_ne!(give(5), gold);
    shard.act(|cx| cx.give_to(me, "gold", 130_000)).unwrap();
    assert_eq!(piles_in(&shard, me), [1005, 10_005, 60_000, 60_000]);
    ada.sync();
    assert_eq!(ada.world().stats().gold, 131_010);
}

#[test]
fn giving_is_whole_or_not_at_all() {
    let shard = TestShard::configured(|config| config.world.container_items = 2);
    let bag = put(&shard, "bag", 1, ground(START));
    let give = |kind, amount| shard.act(|cx| cx.give_to(bag, kind, amount));
    assert_eq!(give("gold", 1), Ok(()));
    for (kind, amount) in [("gold", 120_000), ("gold", u32::MAX), ("dagger", 2)] {
        assert_eq!(give(kind, amount), Err(Misfit::ContainerFull));
    }
    assert_eq!((give("gold", 0), piles_in(&shard, bag)), (Ok(()), vec![1]));
    assert_eq!((give("gold", 119_999), piles_in(&shard, bag)), (Ok(()), vec![60_000; 2]));
}

#[test]
fn a_creature_gets_a_backpack_for_what_it_is_given() {
    let shard = TestShard::standard();
    let rat = create(&shard, "rat", START);
    shard.act(|cx| {
        cx.give_to(rat, "dagger", 2).unwrap();
        assert_eq!(cx.count_in(rat, "Dagger"), 2);
        assert!(cx.world().worn(rat, Layer::BACKPACK).is_some());
    });
}

#[test]
fn taking_spans_piles_and_bags_or_takes_nothing() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let (me, bag) = (ada.serial(), put_inside(&shard, "bag", 1, ada.backpack()));
    for amount in [30, 200] {
        put_inside(&shard, "gold", amount, bag);
    }
    let take = |kind, amount| shard.act(|cx| cx.take_from(me, kind, amount));
    assert_eq!(take("gold", 1231), Err(Misfit::NotEnough));
    assert_eq!(take("bag", 1), Err(Misfit::NotEnough), "its contents would go with it");
    assert_eq!((take("gold", 100), piles_in(&shard, me)), (Ok(()), vec![130, 1000]));
    assert_eq!((take("gold", 1130), piles_in(&shard, me)), (Ok(()), vec![]));
    ada.sync();
    assert_eq!(ada.world().stats().gold, 0);
}

#[test]
fn a_kind_is_named_alike_when_giving_counting_and_taking() {
    let shard = TestShard::standard();
    let bag = put(&shard, "bag", 1, ground(START));
    for kind in ["GOLD", "0x0EED", "0xeed", "0x123"] {
        shard.act(|cx| {
            cx.give_to(bag, kind, 2).unwrap();
            assert_eq!((kind, cx.count_in(bag, kind)), (kind, 2));
            assert_eq!((cx.take_from(bag, kind, 2), cx.world().contents(bag).count()), (Ok(()), 0));
        });
    }
}

#[test]
fn an_item_that_the_game_takes_off_a_cursor_frees_the_hand() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let (dagger, gold) = (ada.find(DAGGER), ada.find(GOLD));
    ada.lift(dagger, 1);
    shard.act(|cx| cx.remove_item(dagger));
    ada.sync();
    assert_eq!((ada.world().held(), ada.world().item(dagger)), (None, None));
    ada.drag_to_ground(gold, east(1));
    assert_eq!(item(&shard, gold).place, ground(east(1)));
}
