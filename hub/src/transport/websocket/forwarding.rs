//! Whom a reverse proxy speaks for.

use std::net::{IpAddr, SocketAddr};

use runewire_core::service::Peer;
use tungstenite::handshake::server::Request;

use super::handshake::list;
use crate::transport::address_range::{AddressRange, canonical};

/// The reverse proxies whose `X-Forwarded-For` is believed.
#[derive(Debug, Default)]
pub(super) struct ForwardingProxies(pub(super) Vec<AddressRange>);

impl ForwardingProxies {
    pub(super) fn contains(&self, address: SocketAddr) -> bool {
        self.0.iter().any(|range| range.contains(address.ip()))
    }

    /// The peer before its request has come. A proxy's own address must not be held to a cap.
    pub(super) fn provisional(&self, mut peer: Peer) -> Peer {
        peer.awaiting_proxy |= self.contains(peer.remote);
        peer
    }

    /// Each proxy appends the address that it heard from, so the list is read from its end, for as
    /// long as the writer is trusted. The rest is the client's own claim.
    pub(super) fn client(&self, mut hop: SocketAddr, request: &Request) -> SocketAddr {
        for entry in list(request, "x-forwarded-for").rev() {
            match parse(entry) {
                Some(earlier) if self.contains(hop) => hop = canonical(earlier),
                _ => break,
            }
        }
        hop
    }
}

/// Some proxies add a port, or brackets.
fn parse(entry: &[u8]) -> Option<SocketAddr> {
    let entry = str::from_utf8(entry).ok()?;
    let bare = || Some((entry.trim_matches(['[', ']']).parse::<IpAddr>().ok()?, 0).into());
    entry.parse().ok().or_else(bare)
}
