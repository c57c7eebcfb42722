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

/// How to reach a shard. What is `None` is taken from the address that the client dialled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Addresses {
    pub(crate) lan: Option<Ipv4Addr>,
    pub(crate) public: Option<Ipv4Addr>,
    pub(crate) port: Option<u16>,
}

impl Addresses {
    /// Host names are resolved here, once.
    pub(crate) fn resolve(config: &ShardConfig) -> Result<Self, Error> {
        let resolve = |key, host: &Option<String>| host.as_deref().map(|it| resolve(key, it));
        Ok(Self {
            lan: resolve("lan_address", &config.lan_address).transpose()?,
            public: resolve("public_address", &config.public_address).transpose()?,
            port: config.advertised_port.map(u16::from),
        })
    }
}

#[derive(Debug)]
pub(crate) struct Redirects {
    own: Addresses,
    next_warning: Instant,
}

impl Redirects {
    pub(crate) fn new(own: Addresses) -> Self {
        Self { own, next_warning: Instant::START }
    }

    /// Where a peer finds this process's shard, or else the one that is `elsewhere`.
    pub(crate) fn for_peer(
        &mut self,
        now: Instant,
        peer: Peer,
        elsewhere: Option<&Addresses>,
    ) -> SocketAddrV4 {
        let shard = elsewhere.unwrap_or(&self.own);
        let is_public = !is_private(peer.remote.ip());
        let configured = if is_public { shard.public } else { shard.lan };
        let address = match (configured, peer.local.ip().to_canonical()) {
            _ if peer.tunnelled && elsewhere.is_none() => SAME_PLACE,
            (Some(address), _) | (None, IpAddr::V4(address)) => address,
            (None, IpAddr::V6(v6)) if v6.is_loopback() && elsewhere.is_some() => {
                Ipv4Addr::LOCALHOST
            }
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
        SocketAddrV4::new(address, shard.port.unwrap_or(peer.local.port()))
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
