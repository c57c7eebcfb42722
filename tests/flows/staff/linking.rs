use runewire::testing::TestShard;
use runewire_core::wire::{Direction, Facet, Point};

use super::{add_at, say_at, spot};

#[test]
fn two_teleporters_lead_to_each_other_one_hop_for_each_step() {
    let shard = TestShard::standard();
    let mut warden = shard.join_as_staff();
    let near = add_at(&mut warden, "teleporter", spot(1, 0));
    let far = add_at(&mut warden, "teleporter", spot(10, 10));
    say_at(&mut warden, ".link", near);
    assert_eq!(warden.target(far).messages(), ["Linked, both ways."]);

    shard.restart();
    let mut ada = shard.join("Ada");
    ada.run(Direction::EAST, 1);
    assert_eq!(ada.position(), spot(10, 10));
    ada.run(Direction::EAST, 1);
    ada.run(Direction::WEST, 1);
    assert_eq!(ada.position(), spot(1, 0));
}

#[test]
fn a_teleporter_leads_to_a_targeted_spot_or_to_another_facet() {
    let shard = TestShard::standard();
    let mut warden = shard.join_as_staff();
    let teleporter = add_at(&mut warden, "teleporter", spot(1, 0));
    say_at(&mut warden, ".link", teleporter);
    assert_eq!(warden.target_ground(spot(2, 0)).messages(), ["Linked, one way."]);
    warden.run(Direction::EAST, 1);
    assert_eq!(warden.position(), spot(2, 0));

    say_at(&mut warden, ".link 100 200 5 2", teleporter);
    warden.run(Direction::WEST, 1);
    assert_eq!((warden.world().facet(), warden.position()), (Facet(2), Point::new(100, 200, 5)));
}

#[test]
fn a_link_to_nowhere_is_refused() {
    let shard = TestShard::standard();
    let mut warden = shard.join_as_staff();
    let teleporter = add_at(&mut warden, "teleporter", spot(1, 0));
    let door = add_at(&mut warden, "door", spot(4, 4));
    assert_eq!(say_at(&mut warden, ".link", door).messages(), ["That is not a teleporter."]);
    let heard = say_at(&mut warden, ".link 9000 1", teleporter);
    assert_eq!(heard.messages(), ["That is not on the map."]);
    for (second, why) in [(door, "nowhere to stand"), (teleporter, "to itself")] {
        say_at(&mut warden, ".link", teleporter);
        assert!(warden.target(second).messages()[0].contains(why));
    }
    warden.run(Direction::EAST, 1);
    assert_eq!(warden.position(), spot(1, 0));
}
