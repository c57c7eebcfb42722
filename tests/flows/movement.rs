use std::time::Duration;

use runewire_core::packet::movement::{MoveRequest, ResyncRequest};
use runewire_core::packet::world::ViewRangeRequest;
use runewire_core::wire::{Direction, Point};

use crate::client::{DAGGER, Host};
use crate::realm::{Realm, WARDEN};

#[test]
pub(crate) fn a_new_direction_only_turns_and_others_see_both() {
    let realm = Realm::new();
    let (mut ada, mut bram) = (realm.join("Ada"), realm.join("Bram"));
    let start = ada.at();
    ada.sync();
    assert_eq!(one!(ada.step(Direction::EAST), MoveAck).sequence, 0);
    assert_eq!(one!(ada.step(Direction::EAST.running()), MoveAck).sequence, 1);

    let seen: Vec<_> = all!(bram.sync(), MobileMoving)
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
    let realm = Realm::new();
    let (mut ada, mut bram) = (realm.join("Ada"), realm.join("Bram"));
    let before = realm.elapsed();
    ada.step(Direction::EAST);
    assert_eq!(realm.elapsed(), before, "a player's own replies do not wait");
    bram.until(0x77);
    assert!(realm.elapsed() - before <= Duration::from_millis(25));
}

#[test]
fn a_speed_cheat_is_held_to_legal_speed_and_never_pulled_back() {
    for (direction, step_millis) in [(Direction::SOUTH, 400), (Direction::SOUTH.running(), 200)] {
        let realm = Realm::new();
        let mut ada = realm.join("Ada");
        let before = realm.elapsed();
        let sequences: Vec<u8> = (0..=255).chain(1..=4).collect();
        sequences
            .iter()
            .for_each(|&sequence| ada.send(MoveRequest { direction, sequence, fastwalk_key: 0 }));

        assert_eq!(
            all!(ada.sync(), MoveAck).iter().map(|ack| ack.sequence).collect::<Vec<_>>(),
            sequences
        );
        assert_eq!(realm.elapsed() - before, Duration::from_millis(259 * step_millis - 300));
    }
}

#[test]
pub(crate) fn a_step_off_the_map_is_denied_with_those_in_flight_behind_it() {
    let mut warden = Realm::new().join(WARDEN);
    warden.say(".go 0 10");
    warden.step(Direction::WEST);
    warden.send(MoveRequest { direction: Direction::WEST, sequence: 1, fastwalk_key: 0 });
    let heard =
        warden.ask(MoveRequest { direction: Direction::NORTH, sequence: 2, fastwalk_key: 0 });
    let denied: Vec<_> = all!(heard, MoveReject)
        .iter()
        .map(|reject| (reject.sequence, reject.at.x, reject.direction))
        .collect();
    assert_eq!(denied, [(1, 0, Direction::WEST), (2, 0, Direction::WEST)]);
    assert_eq!(one!(warden.step(Direction::NORTH), MoveAck).sequence, 0);
}

#[test]
pub(crate) fn a_resync_shows_everything_again_and_restarts_the_numbers() {
    let realm = Realm::new();
    let (_bram, mut ada) = (realm.join("Bram"), realm.join("Ada"));
    ada.run(Direction::EAST, 2);
    let at = ada.at();
    let heard = ada.ask(ResyncRequest::default());
    assert_eq!(one!(heard, PlayerUpdate).at, at);
    assert_eq!((all!(heard, MobileIncoming).len(), all!(heard, WorldItem).len()), (2, 1));
    assert_eq!(one!(ada.step(Direction::EAST), MoveAck).sequence, 0);
}

#[test]
pub(crate) fn things_come_and_go_at_the_edge_of_each_players_own_view() {
    let realm = Realm::new();
    let (mut ada, mut bram) = (realm.join("Ada"), realm.join("Bram"));
    let dagger = ada.find(DAGGER);
    ada.drag_to_ground(dagger, ada.at());
    assert_eq!(one!(ada.ask(ViewRangeRequest { range: 24 }), ViewRange).range, 18);
    assert_eq!(one!(bram.ask(ViewRangeRequest { range: 0 }), ViewRange).range, 5);

    assert_eq!(all!(bram.run(Direction::SOUTH, 5), RemoveEntity), []);
    assert_eq!(one!(bram.run(Direction::SOUTH, 1), RemoveEntity).serial, ada.serial());
    bram.run(Direction::SOUTH, 12);
    assert_eq!(all!(ada.sync(), RemoveEntity), []);
    bram.run(Direction::SOUTH, 1);
    assert_eq!(ada.sync().opcodes(), [0x1D]);

    bram.run(Direction::NORTH, 1);
    assert_eq!(one!(ada.sync(), MobileIncoming).mobile.serial, bram.serial());
    assert_eq!(all!(bram.run(Direction::NORTH, 12), WorldItem), []);
    let heard = bram.run(Direction::NORTH, 1);
    assert_eq!(
        (one!(heard, WorldItem).serial, one!(heard, MobileIncoming).mobile.serial),
        (dagger, ada.serial())
    );
    assert_eq!(
        all!(bram.ask(ViewRangeRequest { range: 6 }), WorldItem).len(),
        1,
        "the board, a tile further"
    );

    let serial = bram.serial();
    drop(bram);
    assert_eq!(one!(ada.sync(), RemoveEntity).serial, serial);
}
