//! Which address a client is sent to after choosing the shard.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4, ToSocketAddrs};
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::service::Peer;

use crate::config::ShardConfig;
use crate::error::Error;

/// In a redirect, this tells ClassicUO to dial the same host and port again.
const SAME_PLACE: Ipv4Addr = Ipv4Addr::UNSPECIFIED;

const WARNING_INTERVAL: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub(crate) struct Addresses {
    lan: Option<Ipv4Addr>,
    public: Option<Ipv4Addr>,
    port: Option<u16>,
    next_warning: Instant,
}

impl Addresses {
    /// Host names are resolved here, once.
    pub(crate) fn resolve(config: &ShardConfig) -> Result<Self, Error> {
        Ok(Self {
            lan: config
                .lan_address
                .as_deref()
                .map(|host| resolve("lan_address", host))
                .transpose()?,
            public: config
                .public_address
                .as_deref()
                .map(|host| resolve("public_address", host))
                .transpose()?,
            port: config.advertised_port.map(u16::from),
            next_warning: Instant::START,
        })
    }

    pub(crate) fn for_peer(&mut self, now: Instant, peer: Peer) -> SocketAddrV4 {
        let is_public = !is_private(peer.remote.ip());
        let configured = if is_public { self.public } else { self.lan };
        let address = match (configured, peer.local.ip().to_canonical()) {
            _ if peer.tunnelled => SAME_PLACE,
            (Some(address), _) | (None, IpAddr::V4(address)) => address,
            (None, IpAddr::V6(_)) => SAME_PLACE,
        };
        if is_public && is_private(address.into()) && now >= self.next_warning {
            self.next_warning = now + WARNING_INTERVAL;
            tracing::warn!(
                peer = %peer.remote, %address,
                "a public peer is being sent to a private address, and will hang after choosing the shard; \
                 set public_address under [shard]"
            );
        }
        SocketAddrV4::new(address, self.port.unwrap_or(peer.local.port()))
    }
}

fn resolve(key: &str, host: &str) -> Result<Ipv4Addr, Error> {
    let fault = |why: &dyn std::fmt::Display| Error::Invalid(format!("{key} = {host:?}: {why}"));
    let mut found = (host, 0).to_socket_addrs().map_err(|error| fault(&error))?;
    found
        .find_map(|address| if let SocketAddr::V4(v4) = address { Some(*v4.ip()) } else { None })
        .ok_or_else(|| fault(&"it has no IPv4 address, and a redirect can carry no other"))
}

fn is_private(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(v4) => {
            let is_carrier_nat = matches!(v4.octets(), [100, 64..128, ..]);
            v4.is_private() || v4.is_loopback() || v4.is_link_local() || is_carrier_nat
        }
        IpAddr::V6(v6) => v6.is_loopback() || v6.is_unique_local() || v6.is_unicast_link_local(),
    }
}
