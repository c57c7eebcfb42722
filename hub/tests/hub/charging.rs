use runewire_core::Instant;
use runewire_core::intent::{Look, Speak, Step, Use};
use runewire_core::packet::item::{DoubleClick, SingleClick};
use runewire_core::packet::login::Ping;
use runewire_core::packet::mobile::MobileMoving;
use runewire_core::packet::movement::MoveRequest;
use runewire_core::packet::speech::{UnicodeMessage, UnicodeSpeech};
use runewire_core::wire::Direction;
use runewire_hub::{Hub, Limits, Order::Normal};

use crate::rig::*;

/// Everybody sees every step, word and double click. A single click is hard work.
fn crowd(size: usize) -> (Rig<Hub<Plain>>, Vec<Player>) {
    let mut listeners = open_doors();
    listeners.on_intent::<Step>(Normal, |cx, _| {
        // One by one, as a game does when each must be told something different.
        for id in cx.network.ids().collect::<Vec<_>>() {
            cx.network.send(id, MobileMoving::default());
        }
    });
    listeners.on_intent::<Speak>(Normal, |cx, speech| {
        let all: Vec<_> = cx.network.ids().collect();
        cx.network.broadcast(all, UnicodeMessage { text: speech.text, ..Default::default() });
    });
    listeners.on_intent::<Use>(Normal, |cx, _| {
        let all: Vec<_> = cx.network.ids().collect();
        let text = "a dagger flies to the ground".into();
        cx.network.broadcast(all, UnicodeMessage { text, ..Default::default() });
    });
    listeners.on_intent::<Look>(Normal, |cx, _| cx.network.charge(cx.id, 1199));
    let mut rig = Rig::new(Hub::new(Plain, listeners, Limits::default()));
    let players = (0..size).map(|_| rig.join()).collect();
    (rig, players)
}

/// The whole seconds from the start until all that a player has sent is handled.
fn seconds_until_served(rig: &mut Rig<Hub<Plain>>, player: &mut Player) -> u64 {
    rig.send(player, Ping::default());
    while !rig.opcodes(player).contains(&0x73) {
        rig.pass(10 * MILLISECOND);
    }
    (rig.now - Instant::START).as_secs()
}

#[test]
fn one_client_can_send_a_bystander_only_so_much() {
    let (mut rig, mut players) = crowd(2);
    for _ in 0..2000 {
        rig.send(&mut players[0], DoubleClick::default());
        rig.pass(5 * MILLISECOND);
    }
    let bytes = rig.socket(players[1].id).unread.len();
    assert!((17 << 10..19 << 10).contains(&bytes), "8 KiB, then 1 KiB a second: {bytes}");
    assert!(rig.service.metrics().refusals().contains_key("too much sent to others"));

    seconds_until_served(&mut rig, &mut players[0]);
    rig.pass(SECOND);
    assert_eq!(rig.opcodes(&mut players[1]).len(), 2000, "none is lost");
}

#[test]
fn a_crowd_of_a_thousand_slows_no_honest_runner_or_talker() {
    let (mut rig, mut players) = crowd(1000);
    let (ada, line) = (&mut players[0], "\u{4e16}".repeat(128));
    rig.service.parts().1.connection_mut(ada.id).unwrap().set_mounted(true);
    // At a gallop, turning twice for each step, and saying the longest line five times a second.
    for tick in 0..200 {
        for direction in [Direction::EAST, Direction::NORTH, Direction::NORTH.running()] {
            rig.send(ada, MoveRequest { direction, ..Default::default() });
        }
        if tick % 2 == 0 {
            rig.send(ada, UnicodeSpeech { text: line.as_str().into(), ..Default::default() });
        }
        assert_eq!(rig.opcodes(ada).len(), 4 - tick % 2);
        rig.pass(100 * MILLISECOND);
    }
    assert!(rig.service.metrics().refusals().is_empty());
}

#[test]
fn long_packets_and_costly_work_count_as_many() {
    let (mut rig, mut players) = crowd(1);
    rig.send(&mut players[0], SingleClick::default());
    assert_eq!(seconds_until_served(&mut rig, &mut players[0]), 1);

    let (mut rig, mut players) = crowd(1);
    let mut long = [0; 4096];
    long[..5].copy_from_slice(&[0xBF, 0x10, 0, 0x77, 0x77]);
    (0..400).for_each(|_| rig.write(players[0].id, &long));
    assert_eq!(seconds_until_served(&mut rig, &mut players[0]), (400 * 5 - 1000) / 200);
}

#[test]
fn a_client_that_drips_is_read_only_so_often() {
    let (mut rig, mut players) = crowd(1);
    let mut long = vec![0; 0x2000];
    long[..5].copy_from_slice(&[0xBF, 0x20, 0, 0x77, 0x77]);
    long.chunks(1).for_each(|byte| rig.write(players[0].id, byte));
    assert_eq!(seconds_until_served(&mut rig, &mut players[0]), (0x2000 - 2000) / 2000);
}
