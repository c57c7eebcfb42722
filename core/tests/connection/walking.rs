use std::time::Duration;

use runewire_core::connection::{Config, Received, Refusal};
use runewire_core::intent::Intent;
use runewire_core::packet::login::Ping;
use runewire_core::packet::mobile::PlayerUpdate;
use runewire_core::packet::movement::{MoveAck, MoveReject, MoveRequest};
use runewire_core::wire::{Direction, Point};

use crate::link::*;

const EAST: Direction = Direction::EAST;
const RUNNING_EAST: Direction = Direction(EAST.0 | 0x80);

fn post_step(link: &mut Link, direction: Direction) {
    link.post(link.client.step(direction).unwrap());
}

/// Takes a step as soon as the server allows, and gives its number.
fn step(link: &mut Link, direction: Direction) -> u8 {
    post_step(link, direction);
    if let Ok(Received::Paused { until: Some(due) }) = link.clone().receive() {
        link.now = due;
    }
    let Ok(Intent::Step(step)) = link.verdict() else { panic!("the step was refused") };
    let sequence = step.sequence;
    link.tell(MoveAck { sequence, ..MoveAck::default() });
    sequence
}

/// How long it takes to start 101 steps.
fn hurry(link: &mut Link, direction: Direction) -> Duration {
    let start = link.now;
    (0..=100).for_each(|_| _ = step(link, direction));
    link.now - start
}

#[test]
fn step_numbers_go_from_255_to_1() {
    let mut link = Link::in_world();
    let numbers: Vec<u8> = (0..258).map(|_| step(&mut link, EAST)).collect();
    assert!(numbers.into_iter().eq((0..=255).chain(1..=2)));
    assert_eq!(link.client.position(), Point { x: HOME.x + 258, ..HOME });
}

#[test]
fn turning_takes_no_time_and_covers_no_ground() {
    let mut link = Link::in_world();
    let start = link.now;
    for direction in [EAST, Direction::WEST, EAST, Direction::WEST] {
        step(&mut link, direction);
    }
    assert_eq!((link.now, link.client.facing()), (start, Direction::WEST));
    assert_eq!(link.client.position(), Point { x: HOME.x + 1, ..HOME });
}

#[test]
fn a_rejection_or_a_placement_makes_steps_in_flight_stale() {
    let reject = MoveReject { sequence: 0, at: HOME, direction: EAST };
    let update = PlayerUpdate { serial: PLAYER, at: HOME, direction: EAST, ..Default::default() };
    let resets: [runewire_core::packet::ServerPacket<'_>; 2] = [reject.into(), update.into()];
    for reset in resets {
        let mut link = Link::in_world();
        post_step(&mut link, EAST);
        post_step(&mut link, EAST);
        link.verdict().unwrap();
        link.tell(reset);
        link.wait(400);
        assert!(matches!(link.verdict(), Err(Refusal::StaleStep { sequence: 1, .. })));
        assert_eq!((link.client.unanswered_steps(), link.client.position()), (0, HOME));
        assert_eq!(step(&mut link, EAST), 0);
    }
}

#[test]
fn a_skipped_number_is_refused() {
    let mut link = Link::in_world();
    let skipped = link.ask(MoveRequest { sequence: 2, ..MoveRequest::default() });
    assert!(matches!(skipped, Err(Refusal::StaleStep { sequence: 2, .. })));
}

#[test]
fn a_cheat_is_held_to_legal_speed_however_long_it_rested() {
    for (direction, is_mounted, pace) in [
        (EAST, false, 400),
        (RUNNING_EAST, false, 200),
        (EAST, true, 200),
        (RUNNING_EAST, true, 100),
    ] {
        let mut link = Link::in_world();
        link.server.set_mounted(is_mounted);
        link.wait(60_000);
        assert_eq!(hurry(&mut link, direction), Duration::from_millis(100 * pace - 300));
    }
}

#[test]
fn the_speed_limit_can_be_lifted() {
    let mut config = Config::default();
    config.legal_speed = false;
    assert_eq!(hurry(&mut Link::game(config).at_character_list().entered(), EAST), Duration::ZERO);
}

#[test]
fn packets_wait_in_order_behind_an_early_step() {
    let mut link = Link::in_world();
    step(&mut link, EAST);
    post_step(&mut link, EAST);
    link.post(Ping::default());
    let until = Some(link.now + Duration::from_millis(100));
    link.wait(99);
    assert_eq!(link.receive(), Ok(Received::Paused { until }));
    link.wait(1);
    assert!(matches!(link.verdict(), Ok(Intent::Step(_))));
    assert!(matches!(link.receive(), Ok(Received::Frame { bytes: [0x73, _], .. })));
}

#[test]
fn a_client_leaves_at_most_five_steps_unanswered() {
    let mut link = Link::in_world();
    (0..5).for_each(|_| post_step(&mut link, EAST));
    assert_eq!(link.client.step(EAST), None);
    link.tell(MoveAck::default());
    assert_eq!(link.client.step(EAST).map(|step| step.sequence), Some(5));
}

#[test]
fn a_client_asks_once_for_a_resync_after_an_ack_that_it_cannot_place() {
    let mut link = Link::in_world();
    post_step(&mut link, EAST);
    link.tell(MoveAck::default());
    assert_eq!(link.client.resync(), None);
    link.tell(MoveAck::default());
    let request = link.client.resync().expect("that step was answered already");
    link.post(request);
    assert_eq!(link.client.resync(), None);
}
