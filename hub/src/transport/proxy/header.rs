use std::net::{IpAddr, SocketAddr};

use ppp::{v1, v2};

const V1_PREFIX: &[u8] = b"PROXY ";
const V1_LONGEST: usize = 107;

/// The most bytes of addresses and extensions in version 2.
const V2_MAX_PAYLOAD: usize = 4096;
/// The version and command of a proxy's own connection.
const V2_LOCAL: u8 = 0x20;

const TOO_LONG: &str = "the PROXY header is too long";
const MALFORMED: &str = "the PROXY header is malformed";

/// Which header a connection starts with.
pub(super) enum Version {
    Undecided,
    Neither,
    One,
    Two,
}

impl Version {
    pub(super) fn of(bytes: &[u8]) -> Self {
        match bytes {
            _ if bytes.starts_with(V1_PREFIX) => Self::One,
            _ if bytes.starts_with(v2::PROTOCOL_PREFIX) => Self::Two,
            _ if V1_PREFIX.starts_with(bytes) || v2::PROTOCOL_PREFIX.starts_with(bytes) => {
                Self::Undecided
            }
            _ => Self::Neither,
        }
    }
}

pub(super) struct Header {
    pub(super) len: usize,
    /// The client and what it dialled, if the header names them.
    pub(super) ends: Option<(SocketAddr, SocketAddr)>,
}

impl Header {
    /// The header at the start of `bytes`, once all of it is there.
    pub(super) fn parse(bytes: &[u8]) -> Result<Option<Self>, &'static str> {
        match Version::of(bytes) {
            Version::Undecided => Ok(None),
            Version::Neither => Err("a trusted proxy sent no PROXY header"),
            Version::One => Self::parse_v1(bytes),
            Version::Two => Self::parse_v2(bytes),
        }
    }

    fn parse_v1(bytes: &[u8]) -> Result<Option<Self>, &'static str> {
        let Some(end) = bytes.iter().take(V1_LONGEST).position(|byte| *byte == b'\n') else {
            return if bytes.len() < V1_LONGEST { Ok(None) } else { Err(TOO_LONG) };
        };
        let line = &bytes[..=end];
        let ends = match v1::Header::try_from(line).map_err(|_| MALFORMED)?.addresses {
            v1::Addresses::Tcp4(ends) => Some(ends_v4(ends)),
            v1::Addresses::Tcp6(ends) => Some(ends_v6(ends)),
            v1::Addresses::Unknown => None,
        };
        Ok(Some(Self { len: line.len(), ends }))
    }

    fn parse_v2(bytes: &[u8]) -> Result<Option<Self>, &'static str> {
        let Some(&[.., command, _family, high, low]) = bytes.first_chunk::<16>() else {
            return Ok(None);
        };
        let len = match u16::from_be_bytes([high, low]).into() {
            payload @ ..=V2_MAX_PAYLOAD => 16 + payload,
            _ => return Err(TOO_LONG),
        };
        // Its family is to be ignored, and the library would insist on addresses to match.
        if command == V2_LOCAL {
            return Ok((bytes.len() >= len).then_some(Self { len, ends: None }));
        }
        let header = match v2::Header::try_from(bytes) {
            Err(v2::ParseError::Partial(..)) => return Ok(None),
            header => header.map_err(|_| MALFORMED)?,
        };
        let ends = match (header.protocol, header.addresses) {
            (v2::Protocol::Datagram, _) => return Err("the PROXY header is not for TCP"),
            (v2::Protocol::Stream, v2::Addresses::IPv4(ends)) => Some(ends_v4(ends)),
            (v2::Protocol::Stream, v2::Addresses::IPv6(ends)) => Some(ends_v6(ends)),
            _ => None,
        };
        Ok(Some(Self { len, ends }))
    }
}

fn ends_v4(ends: v1::IPv4) -> (SocketAddr, SocketAddr) {
    let (from, to) = (IpAddr::V4(ends.source_address), IpAddr::V4(ends.destination_address));
    ((from, ends.source_port).into(), (to, ends.destination_port).into())
}

fn ends_v6(ends: v1::IPv6) -> (SocketAddr, SocketAddr) {
    let (from, to) = (IpAddr::V6(ends.source_address), IpAddr::V6(ends.destination_address));
    ((from, ends.source_port).into(), (to, ends.destination_port).into())
}
