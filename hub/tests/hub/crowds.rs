//! Gathering by urgency, and broadcasts to enough connections that they are batched.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::task::Waker;

use runewire_core::connection::ClientConnection;
use runewire_core::packet::login::Ping;
use runewire_core::packet::speech::UnicodeMessage;
use runewire_core::service::{ConnectionId, Output, Service};
use runewire_core::wire::Serial;
use runewire_core::{ClientVersion, Instant};
use runewire_hub::{Game, Hub, Limits, Network, Order, Recipient, Urgency};

use crate::rig::*;

const MESSAGE: u8 = 0xAE;

/// Makes its broadcasts, each a numbered message, at the next ping or else from a timer.
#[derive(Default)]
struct Announcer {
    waiting: Vec<(Vec<Recipient>, u32)>,
    is_timer: bool,
}

impl Announcer {
    fn announce(&mut self, network: &mut Network) {
        for (to, number) in self.waiting.drain(..) {
            // Some are too long for a batch, and a few dozen of the others fill one.
            let text = "x".repeat([0, 0, 0, 0, 1, 40, 600, 1900][number as usize % 8]);
            let (serial, text) = (Serial(number), text.as_str().into());
            let message = UnicodeMessage { serial, text, ..UnicodeMessage::default() };
            network.broadcast_to(&to, |_| Some(message.into()));
        }
    }
}

impl Game for Announcer {
    fn poll(&mut self, network: &mut Network, _: &Waker) -> Option<Instant> {
        if self.is_timer {
            self.announce(network);
        }
        None
    }
}

struct Crowd {
    rig: Rig<Hub<Announcer>>,
    players: Vec<Player>,
}

impl Crowd {
    fn new(size: usize, limits: Limits) -> Self {
        let mut listeners = open_doors::<Announcer>();
        listeners.on_packet::<Ping>(Order::First, |cx, _| cx.game.announce(cx.network));
        let rig = Rig::new(Hub::new(Announcer::default(), listeners, limits));
        let mut crowd = Self { rig, players: Vec::new() };
        crowd.players = (0..size).map(|number| crowd.newcomer(number)).collect();
        crowd
    }

    /// Of two layouts, each both plain and encrypted.
    fn newcomer(&mut self, number: usize) -> Player {
        let plain = ClientConnection::game(ClientVersion::MODERN, KEY);
        let player =
            self.rig.join_with(if number.is_multiple_of(2) { plain } else { plain.encrypted() });
        let version = ClientVersion::new(7, 0, [102, 9][usize::from(number.is_multiple_of(3))], 0);
        self.rig.service.parts().1.connection_mut(player.id).unwrap().set_version(version);
        player
    }

    fn everyone(&self, urgency: Urgency) -> Vec<Recipient> {
        self.players.iter().map(|player| Recipient::new(player.id, urgency)).collect()
    }

    fn announce(&mut self, actor: usize, to: Vec<Recipient>, number: u32) {
        self.rig.service.parts().0.waiting.push((to, number));
        self.rig.send(&mut self.players[actor], Ping::default());
    }

    fn heard(&mut self, player: usize) -> Vec<u32> {
        let frames = self.rig.frames(&mut self.players[player]);
        let messages = frames.iter().filter(|frame| frame[0] == MESSAGE);
        messages.map(|frame| u32::from_be_bytes(frame[3..7].try_into().unwrap())).collect()
    }
}

#[test]
fn far_waits_longer_than_near_and_rides_along_with_any_sooner_write() {
    for size in [3, 40] {
        let mut crowd = Crowd::new(size, Limits::default());
        crowd.announce(0, crowd.everyone(Urgency::Far), 1);
        assert_eq!(crowd.heard(0), [1]);
        crowd.rig.pass(86 * MILLISECOND);
        assert_eq!(crowd.heard(1), []);
        crowd.rig.pass(13 * MILLISECOND);
        assert_eq!(crowd.heard(1), [1]);

        crowd.announce(0, crowd.everyone(Urgency::Far), 2);
        crowd.rig.pass(10 * MILLISECOND);
        crowd.announce(2, crowd.everyone(Urgency::Near), 3);
        crowd.announce(0, crowd.everyone(Urgency::Far), 4);
        assert_eq!(crowd.heard(2), [1, 2, 3]);
        crowd.rig.pass(20 * MILLISECOND);
        assert_eq!(crowd.heard(1), []);
        crowd.rig.pass(4 * MILLISECOND);
        assert_eq!(crowd.heard(1), [2, 3, 4]);
        assert_eq!(crowd.rig.socket(crowd.players[1].id).writes, 2);
    }
}

#[test]
fn both_times_are_settings() {
    let mut limits = Limits::default();
    (limits.near_gather_ms, limits.far_gather_ms) = (0, 10);
    let mut crowd = Crowd::new(2, limits);
    crowd.announce(0, crowd.everyone(Urgency::Near), 1);
    crowd.announce(0, crowd.everyone(Urgency::Far), 2);
    assert_eq!(crowd.heard(1), [1]);
    crowd.rig.pass(9 * MILLISECOND);
    assert_eq!(crowd.heard(1), [2]);
}

#[test]
fn everyone_gets_exactly_their_own_packets_in_order_whatever_the_mix() {
    let (mut crowd, mut random) = (Crowd::new(60, Limits::default()), fastrand::Rng::with_seed(1));
    let mut owed: HashMap<ConnectionId, Vec<u32>> = HashMap::new();
    for round in 0..300 {
        let waiting = &mut crowd.rig.service.parts().0.waiting;
        // Now and then enough short ones to fill a batch by their count.
        let (count, stride) = if round % 100 == 99 { (1100, 8) } else { (random.u32(1..8), 1) };
        for number in (0..count).map(|index| round * 10_000 + index * stride) {
            let share = [0.05, 0.7, 1.0][random.usize(..3)];
            let chosen = crowd.players.iter().filter(|_| random.f64() < share).map(|it| it.id);
            let mut ids: Vec<_> = chosen.collect();
            ids.extend(ids.first().copied().filter(|_| number % 5 == 0));
            ids.iter().for_each(|id| owed.entry(*id).or_default().push(number));
            let urgency = |id| Recipient::new(id, [Urgency::Near, Urgency::Far][random.usize(..2)]);
            waiting.push((ids.into_iter().map(urgency).collect(), number));
        }
        crowd.rig.service.parts().0.is_timer = true;
        let player = random.usize(..crowd.players.len());
        match random.u8(..10) {
            0 => {
                crowd.rig.settle();
                let id = crowd.players[player].id;
                crowd.rig.service.parts().1.close(id);
                crowd.rig.settle();
                assert_eq!(crowd.heard(player), owed.remove(&id).unwrap_or_default());
                crowd.players[player] = crowd.newcomer(player + 1);
            }
            1..5 => crowd.rig.pass(random.u32(..20) * MILLISECOND),
            _ => crowd.rig.send(&mut crowd.players[player], Ping::default()),
        }
    }
    crowd.rig.pass(100 * MILLISECOND);
    for player in 0..crowd.players.len() {
        assert_eq!(crowd.heard(player), owed.remove(&crowd.players[player].id).unwrap_or_default());
    }
}

#[test]
fn a_member_of_a_crowd_who_reads_nothing_is_dropped_at_its_limit() {
    let mut limits = Limits::default();
    limits.outbox_bytes = NonZeroU32::new(50_000).unwrap();
    let mut crowd = Crowd::new(40, limits);
    let (to, now) = (crowd.everyone(Urgency::Near), crowd.rig.now);
    let hub = &mut crowd.rig.service;
    hub.parts().0.is_timer = true;
    let mut outputs = (0..5000).flat_map(|_| {
        hub.parts().0.waiting.push((to.clone(), 0));
        let poll =
            || Some(hub.poll(now, Waker::noop())).filter(|it| !matches!(it, Output::Wait(_)));
        Vec::from_iter(std::iter::from_fn(poll))
    });
    assert!(outputs.any(|output| matches!(output, Output::Abort(_))));
    let sent = hub.metrics().traffic().find(|sent| sent.opcode.0 == MESSAGE).unwrap().packets / 40;
    // Each of these is compressed to between 15 and 20 bytes.
    assert!((50_000 / 20..=50_000 / 15).contains(&sent), "{sent}");
}
