//! Prints random packets of every type in hex. `.ci/compat` builds it inside the release.

use runewire_core::Capabilities;
use runewire_core::packet::descriptors;

fn main() {
    let from = std::env::args().nth(1).unwrap();
    for descriptor in descriptors().filter(|it| it.side().to_string() == from) {
        for seed in 0..100 {
            println!(
                "{}",
                hex::encode(runewire_samples::bytes(descriptor, Capabilities::MODERN, seed))
            );
        }
    }
}
