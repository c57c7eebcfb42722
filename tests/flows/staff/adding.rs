use runewire::testing::TestShard;
use runewire_core::packet::item::WorldItem;
use runewire_core::packet::menu::Menu;
use runewire_core::wire::{Direction, Graphic};

use super::{DOOR, KEY, add_at, creatures, say_over, spot};
use crate::client::{DAGGER, GOLD};

fn count(shard: &TestShard, kind: &str) -> usize {
    shard.act(|cx| {
        let lying = cx.world().items().filter(|item| item.place.parent().is_none());
        lying.filter(|item| item.kind.key == kind).count()
    })
}

#[test]
fn what_can_be_lifted_goes_in_the_pack_and_fixtures_go_underfoot() {
    let shard = TestShard::standard();
    let mut warden = shard.join_as_staff();
    assert_eq!(warden.say(".add key").messages(), ["Added key."]);
    warden.find(KEY);
    for (kind, graphic) in
        [("door", DOOR), ("sign", Graphic(0xBD2)), ("teleporter", Graphic(0x1BC3))]
    {
        let heard = warden.say(&format!(".add {kind}"));
        let item = heard.one::<WorldItem>();
        assert_eq!((item.graphic, item.at), (graphic, spot(0, 0)));
    }
}

#[test]
fn an_item_appears_where_it_is_targeted_with_its_amount_and_name() {
    let shard = TestShard::standard();
    let (mut ada, mut warden) = (shard.join("Ada"), shard.join_as_staff());
    let gold = add_at(&mut warden, "gold 500", spot(3, 4));
    let sign = add_at(&mut warden, "sign \"The Blue Boar, at last\"", spot(2, 1));
    add_at(&mut warden, "DOOR", spot(2, 0));

    ada.sync();
    assert_eq!((ada.item(gold).graphic(), ada.item(gold).amount()), (GOLD, 500));
    assert_eq!(ada.click(sign).messages(), ["The Blue Boar, at last"]);
    ada.run(Direction::EAST, 3);
    assert_eq!(ada.position(), spot(1, 0), "the door stops a step");
}

#[test]
fn a_cancelled_or_unseen_target_adds_nothing() {
    let shard = TestShard::standard();
    let mut warden = shard.join_as_staff();
    warden.say(".add dagger at");
    warden.cancel_target();
    warden.say(".add dagger area");
    warden.target_ground(spot(1, 1));
    warden.cancel_target();
    warden.say(".add dagger at");
    assert_eq!(warden.target_ground(spot(200, 0)).messages(), ["You cannot see that."]);
    assert_eq!(count(&shard, "dagger"), 0);
}

#[test]
fn wrong_arguments_are_refused_before_any_cursor() {
    let shard = TestShard::standard();
    let mut warden = shard.join_as_staff();
    for line in ["dagger at area", "dagger 1 2", "sign \"open", "\"only a name\"", "gold -1 at"] {
        assert!(warden.say(&format!(".add {line}")).messages()[0].starts_with("Usage"), "{line}");
    }
    assert!(warden.say(".add unicorn at").messages()[0].contains("no such kind"));
    assert!(warden.world().cursor().is_none());
}

#[test]
fn an_area_gets_one_on_each_tile_up_to_a_limit() {
    let shard = TestShard::standard();
    let mut warden = shard.join_as_staff();
    let heard = say_over(&mut warden, ".add dagger area", spot(5, 4), spot(2, 2));
    assert_eq!(heard.messages(), ["Added dagger, 12 times."]);
    let mut spots: Vec<_> = heard.all::<WorldItem>().iter().map(|it| (it.graphic, it.at)).collect();
    spots.dedup();
    assert_eq!(
        (spots.len(), spots[0], spots[11]),
        (12, (DAGGER, spot(2, 2)), (DAGGER, spot(5, 4)))
    );

    let heard = say_over(&mut warden, ".add dagger area", spot(-16, -16), spot(16, 15));
    assert_eq!(heard.messages(), ["An area can have at most 1024 tiles."]);
    let heard = say_over(&mut warden, ".add rat area", spot(0, 0), spot(10, 9));
    assert_eq!(heard.messages(), ["You can make 1 to 100 creatures at once."]);
    assert_eq!((count(&shard, "dagger"), creatures(&shard).len()), (12, 0));
}

#[test]
fn an_area_with_one_unfit_tile_gets_nothing() {
    let shard = TestShard::configured(|config| config.world.tile_items = 1);
    let mut warden = shard.join_as_staff();
    add_at(&mut warden, "door", spot(3, 3));
    let heard = say_over(&mut warden, ".add dagger area", spot(2, 2), spot(4, 4));
    assert_eq!(heard.messages(), ["There is no room for more items there."]);
    let heard = say_over(&mut warden, ".add rat area", spot(2, 2), spot(4, 4));
    assert_eq!(heard.messages(), ["There is nowhere to stand there."]);
    assert_eq!((count(&shard, "dagger"), creatures(&shard).len()), (0, 0));
}

#[test]
fn the_menu_leaves_out_concealed_kinds() {
    let mut warden = TestShard::standard().join_as_staff();
    let heard = warden.say(".add");
    let keys: Vec<_> = heard.one::<Menu>().entries.iter().map(|it| it.text.to_string()).collect();
    assert!(keys.contains(&"door".into()) && !keys.contains(&"bank_box".into()), "{keys:?}");
}
