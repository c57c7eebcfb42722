//! What a game connection inherits from the login before it.

use std::collections::VecDeque;
use std::net::SocketAddrV4;

use runewire_core::ClientVersion;

/// How many unused redirects are remembered.
const MAX_PENDING: usize = 1024;

/// Stands for the clients that open with a bare seed, and so state no version until much later.
const BEFORE_SEED_PACKET: ClientVersion = ClientVersion::new(5, 0, 9, 1);

/// A redirect that no game connection has taken up yet.
pub(crate) struct Redirect {
    pub(super) key: u32,
    pub(super) version: ClientVersion,
    pub(super) address: SocketAddrV4,
}

/// What all the connections of one capture or proxy share.
pub(crate) struct Logins {
    pending: VecDeque<Redirect>,
    assumed: Option<ClientVersion>,
    latest: Option<ClientVersion>,
}

impl Logins {
    /// `assumed` serves for clients whose version the traffic does not show.
    pub(crate) fn new(assumed: Option<ClientVersion>) -> Self {
        Self { pending: VecDeque::new(), assumed, latest: None }
    }

    /// Whether any client is expected on a game connection.
    pub(crate) fn expects_a_client(&self) -> bool {
        !self.pending.is_empty()
    }

    #[cfg(feature = "pcap")]
    pub(crate) fn expects_a_client_on(&self, port: u16) -> bool {
        self.pending.iter().any(|redirect| redirect.address.port() == port)
    }

    pub(crate) fn is_key(&self, key: u32) -> bool {
        self.pending.iter().any(|redirect| redirect.key == key)
    }

    pub(super) fn remember(&mut self, redirect: Redirect) {
        self.latest = Some(redirect.version);
        self.pending.truncate(MAX_PENDING - 1);
        self.pending.push_front(redirect);
    }

    /// The newest redirect with this key; some servers give everyone the same.
    pub(super) fn take(&mut self, key: u32) -> Option<Redirect> {
        let index = self.pending.iter().position(|redirect| redirect.key == key)?;
        self.pending.remove(index)
    }

    /// The best guess for a login connection that opened with a bare seed.
    pub(super) fn version_of_bare_login(&self) -> ClientVersion {
        self.assumed.unwrap_or(BEFORE_SEED_PACKET)
    }

    /// The best guess for a game connection whose redirect was not seen.
    pub(super) fn version_of_stranger(&self) -> ClientVersion {
        self.assumed.or(self.latest).unwrap_or_default()
    }
}
