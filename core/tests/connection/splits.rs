use std::iter::repeat;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use runewire_core::connection::{ClientConnection, Config};
use runewire_core::packet::{Descriptor, Side, descriptors};
use runewire_core::stream::MAX_FRAME;
use runewire_core::{Capabilities, ClientVersion};
use runewire_samples::VERSIONS;

use crate::link::*;

/// Random packets from one side, but for those whose opcode is `left_out`.
fn samples(
    side: Side,
    left_out: &[u8],
) -> impl Strategy<Value = Vec<(&'static Descriptor, u64)>> + use<> {
    let wanted =
        |packet: &&Descriptor| packet.side() == side && !left_out.contains(&packet.opcode().0);
    vec((select(descriptors().filter(wanted).collect::<Vec<_>>()), any::<u64>()), 1..30)
}

const LOGIN_PACKETS: &[u8] = &[0x00, 0x5D, 0x80, 0x83, 0x8D, 0x91, 0xA0, 0xEF, 0xF8];
/// These mean something else to some clients.
const REUSED_OPCODES: &[u8] = &[0x0B, 0x16, 0x31];

fn in_world(version: ClientVersion, is_encrypted: bool) -> Link {
    let client = encrypted_if(is_encrypted, ClientConnection::game(version, KEY));
    Link::new(client).at_character_list().entered()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..<_>::default()
    })]

    #[test]
    fn any_split_of_a_clients_stream_gives_the_same_events(
        version in select(&VERSIONS[..]),
        is_encrypted: bool,
        packets in samples(Side::Client, LOGIN_PACKETS),
        noise in vec(any::<u8>(), 0..8),
        pieces in vec(1..40usize, 1..20),
    ) {
        let mut link = in_world(version, is_encrypted);
        for &(descriptor, seed) in &packets {
            link.post_frame(&runewire_samples::bytes(descriptor, version.into(), seed));
        }
        link.post_frame(&noise);
        let whole = link.clone().transcript([]);
        prop_assert!(whole.len() > packets.len(), "{whole:#?}");
        prop_assert_eq!(link.transcript(pieces.into_iter().cycle()), whole);
    }

    #[test]
    fn any_split_of_a_servers_stream_gives_the_packets_that_were_sent(
        version in select(&VERSIONS[..]),
        is_encrypted: bool,
        packets in samples(Side::Server, REUSED_OPCODES),
        piece in 1..400usize,
    ) {
        let (mut link, caps) = (in_world(version, is_encrypted), Capabilities::from(version));
        let (mut sent, mut wire, mut buffer) = (vec![], vec![], vec![0; MAX_FRAME]);
        for (descriptor, seed) in packets {
            let frame = runewire_samples::bytes(descriptor, caps, seed);
            let encoded = link.server.layout().encode_frame(&frame, &mut buffer).unwrap();
            let mut copy = encoded.wire().to_vec();
            link.server.forward(link.now, &encoded, &mut copy);
            wire.extend(copy);
            sent.push(frame);
        }
        let mut read = vec![];
        for mut input in wire.chunks(piece) {
            while let Some(incoming) = link.client.receive(&mut input, &mut buffer).unwrap() {
                read.push(incoming.bytes.to_vec());
            }
        }
        prop_assert_eq!(read, sent);
    }
}

#[test]
fn a_stray_opcode_is_judged_alike_alone_and_with_bytes_behind_it() {
    let lobby = Link::game(Config::default()).at_character_list();
    for opcode in 0..=u8::MAX {
        let mut link = lobby.clone();
        link.post_frame(&[opcode, 0, 3]);
        assert_eq!(link.clone().transcript(repeat(1)), link.transcript([]), "{opcode:#04X}");
    }
}
