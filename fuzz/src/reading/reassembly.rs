//! However TCP cuts, repeats and reorders a conversation, its capture decodes to the packets sent.
//!
//! The input is a byte of flags, each side's first sequence number, and then three bytes for each
//! segment: its side and start, and its length.

use std::sync::LazyLock;

use runewire_core::ClientVersion;
use runewire_inspect::{Options, Record, Secrets, read_from};

use super::transcript::{LINKS, SIDES, Transcript};
use crate::input::Input;

const ENCRYPTED: u8 = 1;
/// What the segments leave out is never sent again.
const LOSSY: u8 = 2;

static TRANSCRIPTS: LazyLock<[Transcript; 2]> =
    LazyLock::new(|| [false, true].map(Transcript::new));

/// Checks one input.
pub fn check(input: &[u8]) {
    let mut input = Input(input);
    let [flags] = input.array();
    let transcript = &TRANSCRIPTS[usize::from(flags & ENCRYPTED)];
    let origins = [(); 2].map(|()| u32::from_be_bytes(input.array()));
    let parts = input.0.as_chunks().0.iter().map(|&[high, low, length]| {
        let (side, start) = (usize::from(high >> 7), u16::from_be_bytes([high & 0x7F, low]));
        let whole = transcript.streams[side].len();
        let start = usize::from(start) % whole;
        (side, start..whole.min(start + usize::from(length)))
    });
    let capture = transcript.capture(LINKS[0], origins, parts);
    let is_lossy = flags & LOSSY != 0;
    let file = if is_lossy { capture.file } else { capture.finished() };

    let mut options = Options::default();
    (options.secrets, options.client_version) = (Secrets::Revealed, Some(ClientVersion::MODERN));
    let records: Vec<_> = read_from(&file[..], &options).map(|it| it.expect("a capture")).collect();
    let shown = || String::from_iter(records.iter().map(|record| format!("{record}\n")));
    for (side, sent) in SIDES.into_iter().zip(&transcript.packets) {
        let own = records.iter().filter(|it| it.sender() == Some(side));
        let packets = own.filter_map(Record::packet).filter(|it| it.name() != "Seed");
        let found = Vec::from_iter(packets.map(|it| it.bytes().to_vec()));
        assert!(sent.starts_with(&found) && (is_lossy || found == *sent), "{}", shown());
    }
    assert!(is_lossy || records.iter().all(|it| it.fault().is_none()), "{}", shown());
}

/// Overlapping segments, forwards and backwards, with sequence numbers that wrap.
pub fn seeds() -> Vec<Vec<u8>> {
    let forwards = Vec::from_iter((0..10).flat_map(|n| [[0, n * 25, 40], [0x80, n * 25, 30]]));
    let backwards = Vec::from_iter(forwards.iter().rev().copied());
    let origins = [u32::MAX - 100, i32::MAX as u32 - 20].map(u32::to_be_bytes).concat();
    let seed = |flags, parts: &[[u8; 3]]| [&[flags][..], &origins, parts.as_flattened()].concat();
    (0..4).flat_map(|flags| [seed(flags, &forwards), seed(flags, &backwards)]).collect()
}
