//! What holds for every packet in every layout.

use crate::Any;
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use runewire_core::{
    Capabilities,
    packet::{
        Descriptor, ErrorKind, Length, Packet, Side, descriptors, length_of, sample, second_forms,
    },
};
use runewire_samples::{Arena, Sampler, layouts};

fn every_layout() -> impl Iterator<Item = (&'static Descriptor, Capabilities)> {
    descriptors()
        .chain(second_forms())
        .flat_map(|descriptor| layouts().map(move |caps| (descriptor, caps)))
}

fn build<'a>(arena: &'a Arena, descriptor: &Descriptor, caps: Capabilities, seed: u64) -> Any<'a> {
    let mut sampler = Sampler::new(arena, caps, seed);
    match descriptor.side() {
        Side::Client => Any::Client(sample::client_named(descriptor.name(), &mut sampler).unwrap()),
        Side::Server => Any::Server(sampler.server(descriptor.opcode())),
    }
}

fn sample_bytes(descriptor: &Descriptor, caps: Capabilities, seed: u64) -> Vec<u8> {
    build(&Arena::new(), descriptor, caps, seed).bytes(caps).unwrap()
}

/// Makes the length field true again, so that damage reaches the fields behind it.
fn reframe(descriptor: &Descriptor, caps: Capabilities, bytes: &mut [u8]) {
    let length = bytes.len() as u16;
    if let (Length::Variable, [_, high, low, ..]) = (descriptor.length(caps), bytes) {
        [*high, *low] = length.to_be_bytes();
    }
}

/// Whatever parses can be written, and parses to the same again.
fn assert_stable(descriptor: &Descriptor, bytes: &[u8], caps: Capabilities) {
    match Any::parse(descriptor.side(), bytes, caps) {
        Ok(packet) => {
            let written = packet.bytes(caps).unwrap_or_else(|error| panic!("{error}: {packet:?}"));
            assert_eq!(Any::parse(descriptor.side(), &written, caps), Ok(packet));
        }
        Err(error) => {
            assert!(!error.field().is_empty() && error.offset() <= bytes.len(), "{error}")
        }
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..<_>::default()
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn what_is_built_comes_back(seed: u64) {
        for (layout, (descriptor, caps)) in (0..).zip(every_layout()) {
            let arena = Arena::new();
            let packet = build(&arena, descriptor, caps, seed ^ layout);
            let bytes = packet.bytes(caps).unwrap_or_else(|error| panic!("{error}: {packet:?}"));
            prop_assert_eq!(Any::parse(descriptor.side(), &bytes, caps), Ok(packet));
            if let Length::Fixed(length) = descriptor.length(caps) {
                prop_assert_eq!(bytes.len(), usize::from(length));
            }
        }
    }

    #[test]
    fn what_is_damaged_is_refused_or_stable(
        seed: u64,
        damage in prop::collection::vec(
            (any::<Index>(), prop_oneof![Just(0), Just(0xFF), any::<u8>()]),
            1..6,
        ),
    ) {
        for (layout, (descriptor, caps)) in (0..).zip(every_layout()) {
            let mut bytes = sample_bytes(descriptor, caps, seed ^ layout);
            for (place, byte) in &damage {
                *place.get_mut(&mut bytes) = *byte;
            }
            bytes[0] = descriptor.opcode().0;
            reframe(descriptor, caps, &mut bytes);
            assert_stable(descriptor, &bytes, caps);
        }
    }
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn what_is_cut_short_is_refused_or_stable(seed: u64) {
        for (layout, (descriptor, caps)) in (0..).zip(every_layout()) {
            let whole = sample_bytes(descriptor, caps, seed ^ layout);
            for length in 0..whole.len().min(160) {
                let mut cut = whole[..length].to_vec();
                prop_assert!(Any::parse(descriptor.side(), &cut, caps).is_err());
                reframe(descriptor, caps, &mut cut);
                assert_stable(descriptor, &cut, caps);
            }
        }
    }

    #[test]
    fn a_buffer_one_byte_short_is_an_error(seed: u64) {
        for (descriptor, caps) in every_layout() {
            let arena = Arena::new();
            let packet = build(&arena, descriptor, caps, seed);
            let mut out = vec![0; packet.bytes(caps).unwrap().len() - 1];
            let result = match packet {
                Any::Client(packet) => packet.write(caps, &mut out),
                Any::Server(packet) => packet.write(caps, &mut out),
            };
            prop_assert_eq!(result.map_err(|error| error.kind()), Err(ErrorKind::BufferTooSmall));
        }
    }

    #[test]
    fn what_is_parsed_for_one_client_is_written_for_another_as_if_built(seed: u64) {
        for ((descriptor, from), to) in every_layout().zip(layouts().skip(1).cycle()) {
            let arena = Arena::new();
            let built = build(&arena, descriptor, from, seed);
            let bytes = built.bytes(from).unwrap();
            let parsed = Any::parse(descriptor.side(), &bytes, from).unwrap();
            prop_assert_eq!(parsed.bytes(to), built.bytes(to));
        }
    }
}

#[test]
fn the_framer_finds_the_end_of_every_packet() {
    // The framer knows the one second form whose length differs by its bytes.
    for (descriptor, caps) in every_layout().filter(|(it, _)| it.name() != "TimeSyncRequest") {
        let framed = length_of(descriptor.side(), descriptor.opcode(), caps);
        // Before a client knows these three, their opcodes mean something else to it.
        let reused = [0x0B, 0x16, 0x31].contains(&descriptor.opcode().0);
        if !reused || caps == Capabilities::MODERN {
            assert_eq!(framed, Some(descriptor.length(caps)), "{}", descriptor.name());
        }
    }
}
