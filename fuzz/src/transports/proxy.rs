//! A PROXY header is believed from a trusted proxy alone, and none of it reaches the game.

use runewire_hub::transport::ProxyProtocol;

use super::{Arrival, FROM_PROXY, proxies};

const V1: &[u8] = b"PROXY ";
const V2: &[u8] = b"\r\n\r\n\0\r\nQUIT\n";

/// Checks one input.
pub fn check(input: &[u8]) {
    carried(input);
}

/// How many bytes reached the game.
pub fn carried(input: &[u8]) -> usize {
    let arrival = Arrival::read(input);
    let bytes = arrival.bytes;
    let rig = arrival.carry(bytes, |inner| ProxyProtocol::new(inner, proxies()));
    let record = rig.record();
    let may_be_header = [V1, V2].iter().any(|it| bytes.starts_with(it) || it.starts_with(bytes));
    let expected = match (arrival.has(FROM_PROXY), record.peers.len()) {
        (false, _) if !may_be_header => bytes,
        (true, 2) => &bytes[header_length(bytes)..],
        _ => &[],
    };
    assert_eq!(record.received, expected);
    expected.len()
}

fn header_length(bytes: &[u8]) -> usize {
    if bytes.starts_with(V1) {
        return 1 + bytes.iter().position(|byte| *byte == b'\n').expect("a line has an end");
    }
    assert!(bytes.starts_with(V2));
    16 + usize::from(u16::from_be_bytes([bytes[14], bytes[15]]))
}

/// Both versions with each family, from a proxy and from a stranger.
pub fn seeds() -> Vec<Vec<u8>> {
    let v2 = |command, family, payload: &[u8]| {
        [V2, &[command, family], &(payload.len() as u16).to_be_bytes(), payload].concat()
    };
    let ends = [203, 0, 113, 9, 198, 51, 100, 1, 0x04, 0xD2, 0x0A, 0x21];
    let headers = [
        Vec::new(),
        b"PROXY TCP4 203.0.113.9 198.51.100.1 1234 2593\r\n".to_vec(),
        b"PROXY TCP6 2001:db8::9 ::ffff:198.51.100.1 1234 2593\r\n".to_vec(),
        b"PROXY UNKNOWN anything\r\n".to_vec(),
        v2(0x21, 0x11, &[&ends[..], b"\x04\0\x03pad"].concat()),
        v2(0x21, 0x21, &ends.repeat(3)),
        v2(0x21, 0x31, &[0; 216]),
        v2(0x20, 0x11, &[]),
    ];
    let seed = |flags, header: &[u8]| [&[flags, 2], header, b"\xEFa login"].concat();
    headers.iter().flat_map(|header| [seed(FROM_PROXY, header), seed(0, header)]).collect()
}
