//! The transports, each before a service that only records what it is given.
//!
//! The input is a byte of flags, a size to cut by, and the client's bytes.

pub mod proxy;
#[allow(dead_code, reason = "the hub's tests use the rest")]
#[path = "../../../hub/tests/transport/rig.rs"]
mod rig;
pub mod websocket;

use std::net::SocketAddr;

use runewire_core::service::{MAX_READ, Peer, Service};
use runewire_hub::transport::AddressRange;

use self::rig::{Inner, Rig, peer};
use crate::input::Input;

/// The flag of a client that connects from a trusted proxy's address.
const FROM_PROXY: u8 = 1;

struct Arrival<'a> {
    flags: u8,
    crumb: usize,
    bytes: &'a [u8],
}

fn proxies() -> [AddressRange; 1] {
    ["10.0.0.0/8".parse().expect("a range")]
}

impl<'a> Arrival<'a> {
    fn read(input: &'a [u8]) -> Self {
        let mut input = Input(input);
        let [flags, crumb] = input.array();
        Self { flags, crumb: usize::from(crumb) + 1, bytes: input.0 }
    }

    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    fn peer(&self) -> Peer {
        peer(if self.has(FROM_PROXY) { "10.1.2.3:4000" } else { "192.0.2.1:4000" }, "10.0.0.1:2593")
    }

    /// Feeds `bytes` whole and in crumbs, and checks what every transport promises.
    fn carry<S: Service>(&self, bytes: &[u8], wrap: impl Fn(Inner) -> S) -> Rig<S> {
        let [whole, crumbled] = [MAX_READ, self.crumb].map(|split| {
            let mut rig = Rig::open(self.peer(), &wrap);
            rig.feed(bytes, split);
            rig
        });
        assert_eq!(whole.record().received, crumbled.record().received);
        assert_eq!(whole.record().peers, crumbled.record().peers);
        if !self.has(FROM_PROXY) {
            let remotes: Vec<SocketAddr> =
                whole.record().peers.iter().map(|it| it.remote).collect();
            assert!(remotes.iter().all(|it| *it == self.peer().remote), "a stranger was believed");
        }
        whole
    }
}
