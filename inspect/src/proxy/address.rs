//! Where the proxy is, and where it dials.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpStream};
use std::time::Duration;

use runewire_core::packet::login::ServerRedirect;

const DIAL_PATIENCE: Duration = Duration::from_secs(10);

/// The address and port that bring a client back to the proxy, as a redirect holds them.
#[derive(Clone, Copy)]
pub(super) struct WayBack([u8; 6]);

impl WayBack {
    /// For a client that dialled `local`.
    pub(super) fn to(local: SocketAddr) -> Self {
        // A redirect cannot hold an IPv6 address, but 0 means "the same place again".
        let [a, b, c, d] = match local.ip().to_canonical() {
            IpAddr::V4(address) => address.octets(),
            IpAddr::V6(_) => Ipv4Addr::UNSPECIFIED.octets(),
        };
        let [high, low] = local.port().to_be_bytes();
        Self([a, b, c, d, high, low])
    }

    /// What to put in place of the byte that follows `start`, the start of a server's packet.
    pub(super) fn byte_after(self, start: &[u8]) -> Option<u8> {
        self.0.get(start.strip_prefix(&[ServerRedirect::OPCODE.0])?.len()).copied()
    }

    /// Points a server's packet back at the proxy, if it is a redirect.
    pub(super) fn apply(self, frame: &mut [u8]) {
        for at in 1..frame.len().min(1 + self.0.len()) {
            frame[at] = self.byte_after(&frame[..at]).unwrap_or(frame[at]);
        }
    }
}

pub(super) fn dial(addresses: &[SocketAddr]) -> io::Result<TcpStream> {
    let mut outcome = Err(io::Error::other("the upstream has no address"));
    for address in addresses {
        outcome = outcome.or_else(|_| {
            TcpStream::connect_timeout(address, DIAL_PATIENCE)
                .map_err(|why| io::Error::new(why.kind(), format!("cannot reach {address}: {why}")))
        });
    }
    outcome
}

/// Whether dialling `address` would reach the socket at `local`.
pub(super) fn leads_to(address: SocketAddr, local: SocketAddr) -> bool {
    let (to, own) = (address.ip().to_canonical(), local.ip().to_canonical());
    let is_here = |ip: IpAddr| ip.is_loopback() || ip.is_unspecified();
    let is_wildcard = to.is_unspecified() || own.is_unspecified();
    address.port() == local.port() && (to == own || is_wildcard && is_here(to) && is_here(own))
}
