//! Finding a server, and judging the address that it redirects to.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use anyhow::{Context, ensure};

const DEFAULT_PORT: u16 = 2593;

/// Resolves `HOST[:PORT]` to at least one address, IPv4 first, since a redirect can name no other.
pub(crate) fn resolve(name: &str) -> anyhow::Result<Vec<SocketAddr>> {
    let has_port = name.contains(':') && name.parse::<IpAddr>().is_err();
    let found = match has_port {
        true => name.to_socket_addrs(),
        false => (name, DEFAULT_PORT).to_socket_addrs(),
    };
    let advice = || format!("cannot resolve {name:?}: check its spelling, and write it HOST:PORT");
    let mut addresses = Vec::from_iter(found.with_context(advice)?);
    ensure!(!addresses.is_empty(), advice());
    addresses.sort_by_key(SocketAddr::is_ipv6);
    Ok(addresses)
}

/// From how far away an address can be dialled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    Loopback,
    Private,
    Public,
}

impl Reach {
    pub(crate) fn of(address: SocketAddr) -> Self {
        match address.ip().to_canonical() {
            ip if ip.is_loopback() => Self::Loopback,
            IpAddr::V4(ip) if ip.is_private() || ip.is_link_local() => Self::Private,
            // Carriers and VPNs share 100.64.0.0/10.
            IpAddr::V4(ip) if matches!(ip.octets(), [100, 64..128, ..]) => Self::Private,
            IpAddr::V6(ip) if ip.is_unique_local() || ip.is_unicast_link_local() => Self::Private,
            _ => Self::Public,
        }
    }

    /// The reach of a redirect, if it is less than that of the address which the client dialled.
    pub(crate) fn narrowed(dialled: SocketAddr, redirect: SocketAddr) -> Option<Self> {
        Some(Self::of(redirect)).filter(|reach| *reach < Self::of(dialled))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(ip: &str) -> SocketAddr {
        SocketAddr::new(ip.parse().unwrap(), DEFAULT_PORT)
    }

    #[test]
    fn a_redirect_is_suspect_when_it_reaches_less_far_than_the_address_dialled() {
        for (dialled, redirect, expected) in [
            ("203.0.113.5", "127.0.0.1", Some(Reach::Loopback)),
            ("192.168.1.5", "127.0.1.1", Some(Reach::Loopback)),
            ("203.0.113.5", "172.17.0.2", Some(Reach::Private)),
            ("203.0.113.5", "100.64.0.1", Some(Reach::Private)),
            ("203.0.113.5", "203.0.113.6", None),
            ("192.168.1.5", "10.0.0.1", None),
            ("::ffff:127.0.0.1", "127.0.0.1", None),
        ] {
            assert_eq!(Reach::narrowed(at(dialled), at(redirect)), expected, "{redirect}");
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
