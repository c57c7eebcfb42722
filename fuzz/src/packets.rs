//! Whatever parses can be written, and parses to the same again.
//!
//! The input is a version to parse for, a version to convert to, a count of filler, and a packet.

use runewire_core::Capabilities;
use runewire_core::packet::{ClientPacket, Error, ErrorKind, ServerPacket, Side, descriptors};
use runewire_core::stream::MAX_FRAME;
use runewire_samples::{VERSIONS, to_bytes};

use crate::input::{Input, numbered_versions, reframed, version};

/// A rewrite adds the terminators and padding that a sender left off, which are never this many.
const MOST_GROWTH: usize = 1024;

macro_rules! checks {
    ($($name:ident: $packet:ident from $side:ident;)*) => {$(
        #[doc = concat!("Checks the laws of [`", stringify!($packet), "`] on one input.")]
        pub fn $name(input: &[u8]) {
            each_case(Side::$side, input, |bytes, caps, other| {
                let packet = match $packet::try_parse(bytes, caps) {
                    Ok(packet) => packet,
                    Err(error) => return assert_points_into(error, bytes),
                };
                match to_bytes(&packet, caps) {
                    Ok(again) => assert_eq!($packet::try_parse(&again, caps), Ok(packet)),
                    Err(error) => assert_outgrew_the_wire(error, bytes),
                }
                // Another client may lack the room for a value, but can read what it is sent.
                if let Ok(converted) = to_bytes(&packet, other) {
                    $packet::try_parse(&converted, other).expect("what is written parses");
                }
            });
        }
    )*};
}

checks! {
    check_client: ClientPacket from Client;
    check_server: ServerPacket from Server;
}

fn each_case(side: Side, input: &[u8], check: impl Fn(&[u8], Capabilities, Capabilities)) {
    let mut input = Input(input);
    let [caps, other] = [input.version(), input.version()].map(Capabilities::from);
    let [stretch] = input.array();
    let mut bytes = input.0.to_vec();
    check(&bytes, caps, other);
    // Repeating the last byte reaches the limits of 8 and 16 bits from a short input.
    let filler = input.0.last().copied().unwrap_or(0);
    match stretch {
        ..0xF0 => {}
        0xFF => bytes.resize(MAX_FRAME, filler),
        _ => bytes.resize(bytes.len() + 256, filler),
    }
    check(&reframed(side, &bytes, caps), caps, other);
}

fn assert_points_into(error: Error, bytes: &[u8]) {
    assert!(!error.field().is_empty() && error.offset() <= bytes.len(), "{error}");
}

fn assert_outgrew_the_wire(error: Error, bytes: &[u8]) {
    assert!(error.kind() == ErrorKind::TooLong && bytes.len() > MAX_FRAME - MOST_GROWTH, "{error}");
}

/// Every packet from `side`, in every layout.
pub fn seeds(side: Side) -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for descriptor in descriptors().filter(|descriptor| descriptor.side() == side) {
        for (number, from) in numbered_versions().take(2 * VERSIONS.len()) {
            let to = VERSIONS[number as usize / 2];
            let packet = runewire_samples::bytes(descriptor, from.capabilities(), number);
            seeds.push([&version(from)[..], &version(to), &[0], &packet].concat());
        }
    }
    seeds
}
