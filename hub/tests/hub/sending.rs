use std::task::Waker;

use runewire_core::Instant;
use runewire_core::packet::login::Pong;
use runewire_core::packet::speech::UnicodeMessage;
use runewire_core::service::Service;
use runewire_hub::{Game, Hub, Limits, Network};

use crate::rig::*;

/// Sends everybody a packet each millisecond while it has any left, and a word at the end.
#[derive(Default)]
struct Ticker {
    left: usize,
    due: Instant,
}

impl Game for Ticker {
    fn poll(&mut self, network: &mut Network, _: &Waker) -> Option<Instant> {
        if self.left > 0 && self.due <= network.now() {
            (self.left, self.due) = (self.left - 1, network.now() + MILLISECOND);
            network.broadcast(network.ids().collect::<Vec<_>>(), Pong::default());
        }
        (self.left > 0).then_some(self.due)
    }

    fn stopping(&mut self, network: &mut Network) {
        network.broadcast(network.ids().collect::<Vec<_>>(), UnicodeMessage::default());
    }
}

fn rig() -> Rig<Hub<Ticker>> {
    Rig::new(Hub::new(Ticker::default(), open_doors(), Limits::default()))
}

#[test]
fn what_timers_send_gathers_after_the_first_packet() {
    let mut rig = rig();
    let mut ada = rig.join();
    rig.service.parts().0.left = 20;
    rig.settle();
    assert_eq!(rig.opcodes(&mut ada).len(), 1);
    rig.pass(26 * MILLISECOND);
    assert_eq!((rig.opcodes(&mut ada).len(), rig.socket(ada.id).writes), (19, 2));
}

#[test]
fn a_workers_answer_to_a_login_goes_at_once() {
    let mut rig = rig();
    let id = rig.open([127, 0, 0, 1]).unwrap();
    rig.service.parts().0.left = 2;
    rig.pass(MILLISECOND);
    assert_eq!(rig.socket(id).unread, [0x73, 0, 0x73, 0]);
}

#[test]
fn a_word_at_shutdown_arrives_before_the_close() {
    let mut rig = rig();
    let mut ada = rig.join();
    rig.service.handle_shutdown(rig.now);
    rig.settle();
    assert_eq!((rig.opcodes(&mut ada), rig.socket(ada.id).is_closed), (vec![0xAE], true));
}
