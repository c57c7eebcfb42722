//! What a session costs.

use runewire_client::packet::speech::UnicodeMessage;
use runewire_client::{Layer, Serial};

use crate::script::{HOME, Script, ada, item};

#[test]
fn a_session_in_a_dressed_and_talking_crowd_holds_under_100_kib() {
    let mut kept = None;
    let memory = allocation_counter::measure(|| {
        let script = kept.insert(Script::playing(ada()));
        for number in 2..102 {
            let serial = Serial(number);
            script.meet(serial, HOME);
            for layer in 1..=5 {
                script.wear(item(10 * number + u32::from(layer)), serial, Layer(layer));
            }
            let (name, text) = ("Someone".into(), "Hail, and well met!".into());
            script.show(UnicodeMessage { serial, name, text, ..UnicodeMessage::default() });
        }
    });
    let world = kept.as_ref().unwrap().world();
    let counts = [world.mobiles().count(), world.items().count(), world.journal().count()];
    assert_eq!(counts, [100, 500, 100]);
    assert!(memory.bytes_max < 100 << 10, "{memory:?}");
}
