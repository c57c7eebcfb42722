//! Finding a server, and judging the address that it redirects to.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

const DEFAULT_PORT: u16 = 2593;

/// Resolves `HOST[:PORT]` to at least one address, IPv4 first, since a redirect can name no other.
/// The port is 2593 if it is left out.
pub fn resolve(name: &str) -> io::Result<Vec<SocketAddr>> {
    let has_port = name.contains(':') && name.parse::<IpAddr>().is_err();
    let mut addresses = Vec::from_iter(match has_port {
        true => name.to_socket_addrs()?,
        false => (name, DEFAULT_PORT).to_socket_addrs()?,
    });
    addresses.sort_by_key(SocketAddr::is_ipv6);
    if addresses.is_empty() { Err(io::ErrorKind::NotFound.into()) } else { Ok(addresses) }
}

/// From how far away an address can be dialled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// From its own machine.
    Loopback,
    /// From its own network.
    Private,
    /// From anywhere.
    Public,
}

impl Reach {
    /// The reach of an address.
    pub fn of(address: SocketAddr) -> Self {
        match address.ip().to_canonical() {
            ip if ip.is_loopback() || ip.is_unspecified() => Self::Loopback,
            IpAddr::V4(ip) if ip.is_private() || ip.is_link_local() => Self::Private,
            // Carriers and VPNs share 100.64.0.0/10.
            IpAddr::V4(ip) if matches!(ip.octets(), [100, 64..128, ..]) => Self::Private,
            IpAddr::V6(ip) if ip.is_unique_local() || ip.is_unicast_link_local() => Self::Private,
            _ => Self::Public,
        }
    }

    /// The reach of a redirect, if it is less than that of the address which the client dialled.
    pub fn narrowed(dialled: SocketAddr, redirect: SocketAddr) -> Option<Self> {
        Some(Self::of(redirect)).filter(|reach| *reach < Self::of(dialled))
    }
}

/// What to do with the address in the login server's redirect, where the password goes next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Redirects {
    /// Follow it, but neither from a loopback server to another IP address, nor from any other
    /// server to a loopback one.
    #[default]
    Guarded,
    /// Follow it anywhere, as the game's own client does.
    Follow,
    /// Dial the first address and port again.
    Ignore,
}

impl Redirects {
    /// The address to dial, or `None` if the redirect is refused.
    pub(crate) fn choose(self, dialled: SocketAddr, named: SocketAddr) -> Option<SocketAddr> {
        let is_safe = match (Reach::of(dialled), dialled.ip().to_canonical()) {
            (Reach::Loopback, ip) if ip == named.ip() => true,
            // A redirect has no other way to name these.
            (Reach::Loopback, ip) if ip.is_ipv6() || ip.is_unspecified() => {
                named.ip() == Ipv4Addr::LOCALHOST
            }
            (Reach::Loopback, _) => false,
            _ => Reach::of(named) != Reach::Loopback,
        };
        match self {
            Self::Ignore => Some(dialled),
            Self::Follow => Some(named),
            Self::Guarded => (is_safe || named == dialled).then_some(named),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(ip: &str) -> SocketAddr {
        SocketAddr::new(ip.parse().unwrap(), DEFAULT_PORT)
    }

    #[test]
    fn a_guarded_redirect_neither_leaves_this_machine_nor_enters_it() {
        for (dialled, named, is_followed, narrowed) in [
            ("127.0.0.1", "127.0.0.1", true, None),
            ("::1", "127.0.0.1", true, None),
            ("::ffff:127.0.0.1", "127.0.0.1", true, None),
            ("127.0.0.1", "127.0.0.2", false, None),
            ("127.0.0.1", "203.0.113.5", false, None),
            ("0.0.0.0", "192.168.1.5", false, None),
            ("203.0.113.5", "127.0.0.1", false, Some(Reach::Loopback)),
            ("192.168.1.5", "127.0.1.1", false, Some(Reach::Loopback)),
            ("203.0.113.5", "172.17.0.2", true, Some(Reach::Private)),
            ("203.0.113.5", "100.64.0.1", true, Some(Reach::Private)),
            ("203.0.113.5", "203.0.113.6", true, None),
        ] {
            let (dialled, named) = (at(dialled), at(named));
            assert_eq!(Redirects::Guarded.choose(dialled, named).is_some(), is_followed, "{named}");
            assert_eq!(Reach::narrowed(dialled, named), narrowed, "{named}");
        }
    }

    #[test]
    fn the_port_may_be_left_out() {
        assert_eq!(resolve("127.0.0.1").unwrap(), [at("127.0.0.1")]);
        assert_eq!(resolve("::1").unwrap(), [at("::1")]);
        assert_eq!(resolve("localhost:7").unwrap()[0].to_string(), "127.0.0.1:7");
        assert!(resolve("127.0.0.1:70000").is_err());
    }
}
