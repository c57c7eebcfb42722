use std::time::Duration;

use runewire::testing::{TestPlayer, TestShard};
use runewire_core::packet::item::WorldItem;
use runewire_core::packet::mobile::{MobileIncoming, MobileMoving, PlayerUpdate};
use runewire_core::packet::movement::{MoveAck, MoveReject, MoveRequest, ResyncRequest};
use runewire_core::packet::world::{RemoveEntity, ViewRange, ViewRangeRequest};
use runewire_core::wire::{Direction, Point};

use crate::client::DAGGER;

#[test]
pub(crate) fn a_new_direction_only_turns_and_others_see_both() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    let start = ada.position();
    ada.sync();
    assert_eq!(ada.step(Direction::EAST).one::<MoveAck>().sequence, 0);
    assert_eq!(ada.step(Direction::EAST.running()).one::<MoveAck>().sequence, 1);

    let seen: Vec<_> = bram
        .sync()
        .all::<MobileMoving>()
        .iter()
        .map(|moving| (moving.at, moving.direction))
        .collect();
    assert_eq!(
        seen,
        [(start, Direction::EAST), (Point { x: start.x + 1, ..start }, Direction::EAST.running())]
    );
}

#[test]
fn what_others_do_arrives_unasked_within_25_ms() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    let before = shard.elapsed();
    ada.step(Direction::EAST);
    assert_eq!(shard.elapsed(), before, "a player's own replies do not wait");
    bram.until::<MobileMoving>();
    assert!(shard.elapsed() - before <= Duration::from_millis(25));
}

#[test]
fn a_far_step_waits_up_to_100_ms_unless_it_can_ride_along() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    ada.run(Direction::EAST, 12);
    bram.sync();
    let mut wait_for = |act: &dyn Fn(&mut TestPlayer)| {
        shard.pass(Duration::from_secs(1));
        let before = shard.elapsed();
        act(&mut ada);
        bram.until::<MobileMoving>();
        (shard.elapsed() - before).as_millis()
    };
    let alone = wait_for(&|ada| _ = ada.step(Direction::EAST));
    assert!((26..=100).contains(&alone), "{alone} ms");
    let with_speech = wait_for(&|ada| {
        ada.step(Direction::EAST);
        ada.say("Over here!");
    });
    assert!(with_speech <= 25, "{with_speech} ms");
}

#[test]
fn a_speed_cheat_is_held_to_legal_speed_and_never_pulled_back() {
    for (direction, step_millis) in [(Direction::SOUTH, 400), (Direction::SOUTH.running(), 200)] {
        let shard = TestShard::standard();
        let mut ada = shard.join("Ada");
        let before = shard.elapsed();
        let sequences: Vec<u8> = (0..=255).chain(1..=4).collect();
        sequences
            .iter()
            .for_each(|&sequence| ada.send(MoveRequest { direction, sequence, fastwalk_key: 0 }));

        assert_eq!(
            ada.sync().all::<MoveAck>().iter().map(|ack| ack.sequence).collect::<Vec<_>>(),
            sequences
        );
        assert_eq!(shard.elapsed() - before, Duration::from_millis(259 * step_millis - 300));
    }
}

#[test]
pub(crate) fn a_step_off_the_map_is_denied_with_those_in_flight_behind_it() {
    let mut warden = TestShard::standard().join_as_staff();
    warden.say(".go 0 10");
    warden.step(Direction::WEST);
    warden.send(MoveRequest { direction: Direction::WEST, sequence: 1, fastwalk_key: 0 });
    let heard =
        warden.ask(MoveRequest { direction: Direction::NORTH, sequence: 2, fastwalk_key: 0 });
    let denied: Vec<_> = heard
        .all::<MoveReject>()
        .iter()
        .map(|reject| (reject.sequence, reject.at.x, reject.direction))
        .collect();
    assert_eq!(denied, [(1, 0, Direction::WEST), (2, 0, Direction::WEST)]);
    assert_eq!(warden.step(Direction::NORTH).one::<MoveAck>().sequence, 0);
}

#[test]
pub(crate) fn a_resync_shows_everything_again_and_restarts_the_numbers() {
    let shard = TestShard::standard();
    let (_bram, mut ada) = (shard.join("Bram"), shard.join("Ada"));
    ada.run(Direction::EAST, 2);
    let at = ada.position();
    let heard = ada.ask(ResyncRequest::default());
    assert_eq!(heard.one::<PlayerUpdate>().at, at);
    assert_eq!((heard.all::<MobileIncoming>().len(), heard.all::<WorldItem>().len()), (2, 1));
    assert_eq!(ada.step(Direction::EAST).one::<MoveAck>().sequence, 0);
}

#[test]
pub(crate) fn things_come_and_go_at_the_edge_of_each_players_own_view() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    let dagger = ada.find(DAGGER);
    ada.drag_to_ground(dagger, ada.position());
    for (range, granted) in [(25, 24), (18, 18)] {
        assert_eq!(ada.ask(ViewRangeRequest { range }).one::<ViewRange>().range, granted);
    }
    assert_eq!(bram.ask(ViewRangeRequest { range: 0 }).one::<ViewRange>().range, 5);

    assert_eq!(bram.run(Direction::SOUTH, 5).all::<RemoveEntity>(), []);
    assert_eq!(bram.run(Direction::SOUTH, 1).one::<RemoveEntity>().serial, ada.serial());
    bram.run(Direction::SOUTH, 12);
    assert_eq!(ada.sync().all::<RemoveEntity>(), []);
    bram.run(Direction::SOUTH, 1);
    assert_eq!(ada.sync().opcodes(), [0x1D]);

    bram.run(Direction::NORTH, 1);
    assert_eq!(ada.sync().one::<MobileIncoming>().mobile.serial, bram.serial());
    assert_eq!(bram.run(Direction::NORTH, 12).all::<WorldItem>(), []);
    let heard = bram.run(Direction::NORTH, 1);
    assert_eq!(
        (heard.one::<WorldItem>().serial, heard.one::<MobileIncoming>().mobile.serial),
        (dagger, ada.serial())
    );
    assert_eq!(
        bram.ask(ViewRangeRequest { range: 6 }).all::<WorldItem>().len(),
        1,
        "the board, a tile further"
    );

    let serial = bram.serial();
    drop(bram);
    assert_eq!(ada.sync().one::<RemoveEntity>().serial, serial);
}
