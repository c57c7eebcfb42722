//! The packets that are timed: so many, in so random an order, that no branch predictor learns them.

use std::path::Path;

use runewire_core::Capabilities;
use runewire_core::packet::{Opcode, Side, descriptor_of};

pub(crate) const PACKETS: usize = 64_000;

/// Each opcode's share of ordinary play, in 2,000 packets.
#[rustfmt::skip]
const CLIENT_SHARES: &[(u8, u64)] = &[
    (0x02, 1200), (0x06, 100), (0x09, 100), (0x73, 100), (0xAD, 100), (0xD6, 100), (0x34, 80),
    (0x07, 40), (0x6C, 40), (0x08, 35), (0xBF, 30), (0x05, 20), (0x12, 20), (0x72, 20), (0xB1, 10),
    (0x13, 5),
];
#[rustfmt::skip]
const SERVER_SHARES: &[(u8, u64)] = &[
    (0x77, 960), (0x22, 300), (0xDC, 160), (0x78, 130), (0xAE, 100), (0xD6, 100), (0x1D, 80),
    (0x2E, 50), (0x54, 50), (0xE2, 40), (0x25, 20), (0x20, 10),
];

/// [`PACKETS`] packets from one side, drawn from the folder `corpus` or else made up.
pub(crate) fn draw(side: Side, corpus: Option<&Path>) -> Vec<Vec<u8>> {
    let pool = corpus.map_or_else(|| made_up(side), |corpus| recorded(side, corpus));
    let mut random = fastrand::Rng::with_seed(1);
    (0..PACKETS).map(|_| pool[random.usize(..pool.len())].clone()).collect()
}

fn recorded(side: Side, corpus: &Path) -> Vec<Vec<u8>> {
    let path = corpus.join(format!("{side}-mix.hex"));
    let text = std::fs::read_to_string(&path)
        .unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()));
    text.split_whitespace().map(|line| hex::decode(line).expect("a line is hex")).collect()
}

fn made_up(side: Side) -> Vec<Vec<u8>> {
    let shares = if side == Side::Client { CLIENT_SHARES } else { SERVER_SHARES };
    let samples = shares.iter().flat_map(|&(opcode, share)| {
        let descriptor = descriptor_of(side, Opcode(opcode)).expect("the opcode has a type");
        (0..share).map(|seed| runewire_samples::bytes(descriptor, Capabilities::MODERN, seed))
    });
    samples.collect()
}
