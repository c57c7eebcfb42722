use runewire::testing::{TestPlayer, TestShard};
use runewire_core::packet::item::LiftRejected;
use runewire_core::wire::{Facet, Layer, Serial};
use runewire_shard::{Access, Misfit, Place};

use super::{START, create, east, ground, item, put, put_inside};
use crate::client::{DAGGER, GOLD};

fn open(shard: &TestShard, player: &TestPlayer, container: Serial, access: Access) {
    shard.act(|cx| cx.player(player.serial()).unwrap().open_container(container, access)).unwrap();
}

#[track_caller]
fn assert_in_step(shard: &TestShard, player: &mut TestPlayer, container: Serial) {
    player.sync();
    assert!(player.item(container).is_open());
    let shown = player.world().contents(container).map(|it| (it.serial(), it.amount()));
    let mut real: Vec<_> =
        shard.act(|cx| cx.world().contents(container).map(|it| (it.serial, it.amount)).collect());
    real.sort();
    assert_eq!(Vec::from_iter(shown), real);
}

#[test]
fn any_container_opens_and_stays_in_step_for_all_who_have_it_open() {
    let shard = TestShard::standard();
    let (mut ada, mut bram, cora) = (shard.join("Ada"), shard.join("Bram"), shard.join("Cora"));
    let rat = create(&shard, "rat", east(5));
    let containers = [
        put(&shard, "chest", 1, ground(east(1))),
        put(&shard, "chest", 1, ground(east(500))),
        put_inside(&shard, "bag", 1, put(&shard, "chest", 1, ground(east(9)))),
        put(&shard, "backpack", 1, Place::Worn { mobile: rat, layer: Layer::BACKPACK }),
        cora.backpack(),
        shard.join("Dara").backpack(),
    ];
    let dagger = ada.find(DAGGER);
    for container in containers {
        let gold = put_inside(&shard, "gold", 50, container);
        for player in [&ada, &bram] {
            open(&shard, player, container, Access::Full);
        }
        assert_in_step(&shard, &mut ada, container);
        ada.drag_onto(dagger, container);
        assert_in_step(&shard, &mut bram, container);
        bram.lift(gold, 20);
        bram.drop_onto(bram.serial());
        shard.act(|cx| cx.give_to(container, "gold", 1)).unwrap();
        for player in [&mut ada, &mut bram] {
            assert_in_step(&shard, player, container);
        }
        assert_eq!(item(&shard, dagger).place.parent(), Some(container));
    }
    assert_eq!(bram.world().stats().gold, 1000 + 6 * 20);
}

#[test]
fn looking_is_not_taking_and_closing_ends_both() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    let (pack, gold) = (bram.backpack(), bram.find(GOLD));
    open(&shard, &ada, pack, Access::Usual);
    assert_in_step(&shard, &mut ada, pack);
    assert!(ada.lift(gold, 1).has::<LiftRejected>());
    assert_in_step(&shard, &mut ada, pack);

    open(&shard, &ada, pack, Access::Full);
    shard.act(|cx| cx.player(ada.serial()).unwrap().close_container(pack));
    ada.sync();
    assert!(!ada.item(pack).is_open() && ada.lift(gold, 1).has::<LiftRejected>());
    shard.act(|cx| cx.set_amount(gold, 7)).unwrap();
    assert!(ada.sync().is_empty());
    let opened =
        shard.act(|cx| cx.player(ada.serial()).unwrap().open_container(gold, Access::Full));
    assert_eq!(opened, Err(Misfit::NotAContainer));
}

#[test]
fn a_distant_container_is_known_after_a_jump_and_closes_when_it_is_removed() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let chest = put(&shard, "chest", 1, ground(east(500)));
    let gold = put_inside(&shard, "gold", 50, chest);
    open(&shard, &ada, chest, Access::Full);
    shard.act(|cx| cx.teleport_mobile(ada.serial(), Facet(1), START)).unwrap();
    ada.sync();
    assert_eq!(ada.find_in(chest, GOLD), gold);
    shard.act(|cx| cx.remove_item(chest));
    ada.sync();
    assert_eq!((ada.world().item(chest), ada.world().item(gold)), (None, None));
}
