use runewire_core::Instant;
use runewire_core::packet::login::Ping;
use runewire_hub::{Hub, Limits};

use crate::rig::*;

fn rig() -> Rig<Hub<Plain>> {
    Rig::new(Hub::new(Plain, open_doors(), Limits::default()))
}

#[test]
fn the_servers_own_pause_is_not_its_clients_silence() {
    let mut rig = rig();
    let (mut ada, silent) = (rig.join(), rig.open([127, 0, 0, 1]).unwrap());
    rig.pass(4 * SECOND);
    rig.now += 1000 * SECOND;
    rig.pass(5 * SECOND);
    assert!(!rig.socket(silent).is_closed);
    rig.send(&mut ada, Ping::default());
    assert_eq!(rig.opcodes(&mut ada), [0x73]);

    // What it had used of its ten seconds still counts.
    rig.pass(2 * SECOND);
    assert!(rig.socket(silent).is_closed);
}

#[test]
fn standing_empty_is_no_pause() {
    let mut rig = rig();
    rig.now = Instant::START + 1000 * SECOND;
    let silent = rig.open([127, 0, 0, 1]).unwrap();
    rig.pass(10 * SECOND);
    assert!(rig.socket(silent).is_closed);
}
