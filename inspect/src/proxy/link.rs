//! Writing packets to either end of a connection, compressed and encrypted as that end expects.

use std::fmt;
use std::io::{self, Write};
use std::net::TcpStream;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use runewire_core::Capabilities;
use runewire_core::packet::{ClientPacket, Packet, ServerPacket, Side};
use runewire_core::stream::cipher::Md5Cipher;
use runewire_core::stream::{Encryption, Upstream};

use super::address::WayBack;
use crate::follow::event::{Coding, compressed};
use crate::frame::written;

/// Sends packets of your own on one connection of a [`Proxy`](crate::Proxy), from any thread.
///
/// They go out between the packets that are relayed. Once the connection has closed, sending fails.
#[derive(Clone)]
pub struct Link(Arc<Ends>);

struct Ends {
    way_back: WayBack,
    /// As of the latest packet. It has a lock of its own, so that neither outlet waits on the other.
    coding: Mutex<Coding>,
    /// By the side that seems to have sent what is written there.
    outlets: [Mutex<Outlet>; 2],
}

struct Outlet {
    socket: TcpStream,
    cipher: Cipher,
    /// What `cipher` was made from.
    keyed_for: Option<(Encryption, u32)>,
}

enum Cipher {
    None,
    Requests(Box<Upstream>),
    Replies(Md5Cipher),
}

impl Link {
    pub(super) fn new(client: TcpStream, server: TcpStream, way_back: WayBack) -> Self {
        let outlet = |socket| Mutex::new(Outlet { socket, cipher: Cipher::None, keyed_for: None });
        let coding = Coding { caps: Capabilities::MODERN, cipher: None, is_compressed: false };
        Self(Arc::new(Ends {
            way_back,
            coding: coding.into(),
            outlets: [server, client].map(outlet),
        }))
    }

    /// Sends a packet to the client, as if from the server.
    pub fn send_to_client<'p>(&self, packet: impl Into<ServerPacket<'p>>) -> io::Result<()> {
        self.inject(Side::Server, &packet.into())
    }

    /// Sends a packet to the server, as if from the client. That must have begun to log in.
    pub fn send_to_server<'p>(&self, packet: impl Into<ClientPacket<'p>>) -> io::Result<()> {
        self.inject(Side::Client, &packet.into())
    }

    fn inject(&self, from: Side, packet: &impl Packet) -> io::Result<()> {
        let coding = *locked(&self.0.coding);
        if coding.cipher.is_none() {
            return Err(io::Error::new(io::ErrorKind::NotConnected, "the cipher is not yet known"));
        }
        self.send(from, coding, written(packet, coding.caps).map_err(io::Error::other)?)
    }

    pub(super) fn set_coding(&self, coding: Coding) {
        *locked(&self.0.coding) = coding;
    }

    /// Sends bytes that are neither compressed nor encrypted, such as a seed.
    pub(super) fn send_raw(&self, from: Side, bytes: &[u8]) -> io::Result<()> {
        locked(&self.0.outlets[from as usize]).socket.write_all(bytes)
    }

    pub(super) fn send(&self, from: Side, coding: Coding, mut frame: Vec<u8>) -> io::Result<()> {
        if from == Side::Server {
            self.0.way_back.apply(&mut frame);
            frame = if coding.is_compressed { compressed(&frame) } else { frame };
        }
        let key = coding.cipher.filter(|_| from == Side::Client || coding.is_compressed);
        let mut outlet = locked(&self.0.outlets[from as usize]);
        if outlet.keyed_for != key {
            outlet.keyed_for = key;
            outlet.cipher = match (from, key) {
                (Side::Client, Some((kind, seed))) => {
                    Cipher::Requests(Upstream::new(kind, seed).into())
                }
                (Side::Server, Some((Encryption::Game, seed))) => {
                    Cipher::Replies(Md5Cipher::new(seed))
                }
                _ => Cipher::None,
            };
        }
        match &mut outlet.cipher {
            Cipher::None => {}
            Cipher::Requests(cipher) => cipher.apply(&mut frame),
            Cipher::Replies(cipher) => cipher.apply(&mut frame),
        }
        outlet.socket.write_all(&frame)
    }
}

/// A panic in one connection's thread is no reason to fail the others.
pub(super) fn locked<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl fmt::Debug for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Link").finish_non_exhaustive()
    }
}
