//! Finding the TCP segment in a captured frame.

use std::net::{IpAddr, SocketAddr};

use etherparse::{EtherType, LaxNetSlice, LaxSlicedPacket, TransportSlice};
use pcap_file::DataLink;

pub(super) struct Segment<'a> {
    pub(super) source: SocketAddr,
    pub(super) destination: SocketAddr,
    pub(super) sequence: u32,
    pub(super) syn: bool,
    pub(super) ack: bool,
    pub(super) fin: bool,
    pub(super) rst: bool,
    pub(super) payload: &'a [u8],
    /// Whether the capture kept less of the payload than was sent.
    pub(super) is_clipped: bool,
}

/// The frames are of a kind that cannot be unwrapped.
pub(super) struct UnknownLink;

impl<'a> Segment<'a> {
    /// `None` for anything but TCP.
    pub(super) fn inside(link: DataLink, frame: &'a [u8]) -> Result<Option<Self>, UnknownLink> {
        let ip_after = |header| LaxSlicedPacket::from_ip(frame.get(header..)?).ok();
        let cooked = |type_at: usize, header: usize| {
            let kind = u16::from_be_bytes(*frame.get(type_at..)?.first_chunk()?);
            Some(LaxSlicedPacket::from_ether_type(EtherType(kind), frame.get(header..)?))
        };
        let packet = match link {
            DataLink::ETHERNET => LaxSlicedPacket::from_ethernet(frame).ok(),
            DataLink::LINUX_SLL => cooked(14, 16),
            DataLink::LINUX_SLL2 => cooked(0, 20),
            DataLink::NULL | DataLink::LOOP => ip_after(4),
            DataLink::RAW | DataLink::IPV4 | DataLink::IPV6 => ip_after(0),
            // Raw IP, as some systems number it.
            DataLink::Unknown(12 | 14) => ip_after(0),
            _ => return Err(UnknownLink),
        };
        Ok(packet.and_then(Self::of))
    }

    fn of(packet: LaxSlicedPacket<'a>) -> Option<Self> {
        let is_clipped = packet.ip_payload()?.incomplete;
        let (source, destination): (IpAddr, IpAddr) = match packet.net? {
            LaxNetSlice::Ipv4(ip) => {
                (ip.header().source_addr().into(), ip.header().destination_addr().into())
            }
            LaxNetSlice::Ipv6(ip) => {
                (ip.header().source_addr().into(), ip.header().destination_addr().into())
            }
            _ => return None,
        };
        let TransportSlice::Tcp(tcp) = packet.transport? else { return None };
        Some(Self {
            source: SocketAddr::new(source, tcp.source_port()),
            destination: SocketAddr::new(destination, tcp.destination_port()),
            sequence: tcp.sequence_number(),
            syn: tcp.syn(),
            ack: tcp.ack(),
            fin: tcp.fin(),
            rst: tcp.rst(),
            payload: tcp.payload(),
            is_clipped,
        })
    }
}

/// The TCP payload of `bytes`, if they are a whole frame, as Wireshark copies one.
pub(crate) fn payload_of_frame(bytes: &[u8]) -> Option<&[u8]> {
    use DataLink::{ETHERNET, LINUX_SLL, LINUX_SLL2, NULL, RAW};
    let segments =
        [ETHERNET, LINUX_SLL, LINUX_SLL2, NULL, RAW].map(|it| Segment::inside(it, bytes));
    let whole = segments.into_iter().flatten().flatten().find(|segment| !segment.is_clipped);
    whole.map(|segment| segment.payload)
}
