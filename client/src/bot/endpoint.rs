//! A server's address as people write it.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;

use tungstenite::http::Uri;
use tungstenite::http::uri::Authority;

use crate::address::resolve;

#[derive(Debug)]
pub(super) struct Endpoint {
    pub(super) address: SocketAddr,
    /// It has one for WebSocket.
    url: Option<Uri>,
}

impl Endpoint {
    pub(super) fn find(name: &str) -> io::Result<Self> {
        let invalid = |why: &str| io::Error::new(ErrorKind::InvalidInput, why);
        if !name.contains("://") {
            return Ok(Self { address: resolve(name)?[0], url: None });
        }
        let url: Uri = name.parse().map_err(|_| invalid("it is no URL"))?;
        let usual_port = match url.scheme_str() {
            Some("ws") => 80,
            Some("wss") if cfg!(feature = "wss") => 443,
            Some("wss") => {
                return Err(invalid("runewire-client was built without its wss feature"));
            }
            _ => return Err(invalid("a URL must begin with ws:// or wss://")),
        };
        let host = format!("{}:{}", url.host().unwrap_or(""), url.port_u16().unwrap_or(usual_port));
        Ok(Self { address: resolve(&host)?[0], url: Some(url) })
    }

    /// The URL for a connection to `address`, which a redirect may have named.
    pub(super) fn url_at(&self, address: SocketAddr) -> Option<Uri> {
        let url = self.url.clone()?;
        // The name is kept for the same machine, since certificates and virtual hosts go by it.
        let authority = match url.host().filter(|_| address.ip() == self.address.ip()) {
            Some(_) if address == self.address => return Some(url),
            Some(host) => format!("{host}:{}", address.port()),
            None => address.to_string(),
        };
        let mut parts = url.into_parts();
        parts.authority = authority.parse::<Authority>().ok();
        Uri::from_parts(parts).ok()
    }
}
