use runewire::testing::TestShard;
use runewire_core::wire::{Direction, Facet};
use runewire_shard::event::{AreaEntered, AreaLeft};
use runewire_shard::{Area, Order};

use super::{FACET, START, create, east, recorded};

/// The inn is two rectangles that overlap, across the edge of a 128-tile square.
fn town() -> TestShard {
    let builder = TestShard::builder().configure(|config| config.shard.areas.clear());
    let builder = builder.extend(|rules| {
        rules.name_area("town", Area::around(FACET, START, 20));
        rules.name_area("inn", Area::new(FACET, east(2), east(8)));
        rules.name_area("inn", Area::new(FACET, east(10), east(6)));
        rules.on_event::<AreaEntered>(Order::Normal, |cx, it| {
            cx.shared_mut::<Vec<String>>().push(format!("into {}", it.area));
        });
        rules.on_event::<AreaLeft>(Order::Normal, |cx, it| {
            cx.shared_mut::<Vec<String>>().push(format!("out of {}", it.area));
        });
    });
    builder.start()
}

#[test]
fn a_player_crosses_each_edge_once_however_it_comes_and_goes() {
    let shard = town();
    recorded::<String>(&shard);
    let mut ada = shard.join("Ada");
    ada.run(Direction::EAST, 10);
    assert_eq!(recorded::<String>(&shard), ["into town", "into inn"]);
    ada.run(Direction::EAST, 1);
    shard.act(|cx| cx.teleport_mobile(ada.serial(), Facet(1), east(3))).unwrap();
    assert_eq!(recorded::<String>(&shard), ["out of inn", "out of town"]);
    shard.act(|cx| cx.teleport_mobile(ada.serial(), FACET, START)).unwrap();
    let serial = ada.serial();
    drop(ada);
    shard.act(|cx| cx.teleport_mobile(serial, FACET, east(3))).unwrap();
    assert_eq!(recorded::<String>(&shard), ["into town", "out of town"]);
}

#[test]
fn a_creature_does_too_and_an_area_may_be_named_later() {
    let shard = town();
    recorded::<String>(&shard);
    let rat = create(&shard, "rat", east(20));
    shard.act(|cx| {
        cx.name_area("moor", Area::around(FACET, east(25), 4));
        cx.step_mobile(rat, Direction::EAST);
        cx.remove_mobile(rat);
        assert_eq!(Vec::from_iter(cx.areas_at(FACET, east(7))), ["town", "inn"]);
    });
    assert_eq!(
        recorded::<String>(&shard),
        ["into town", "out of town", "into moor", "out of moor"]
    );
}
