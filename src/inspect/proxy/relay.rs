//! The sockets: a thread for each direction of each connection.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use runewire_core::packet::Side;

use super::observer::{Observer, Report};

const MAX_CONNECTIONS: usize = 256;
const READ: usize = 16 << 10;

/// How long a client may be silent, and how much it may send, before it has shown a key.
/// After either, its connection goes to the login server.
const OPENING_PATIENCE: Duration = Duration::from_secs(5);
const LONGEST_OPENING: usize = 512;

const DIAL_PATIENCE: Duration = Duration::from_secs(10);

/// Keeps a failure that lasts, such as having no file descriptors left, from spinning.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

pub(super) struct Proxy {
    upstream: Vec<SocketAddr>,
    observer: Mutex<Observer>,
}

impl Proxy {
    pub(super) fn new(upstream: Vec<SocketAddr>, observer: Observer) -> Self {
        Self { upstream, observer: Mutex::new(observer) }
    }

    pub(super) fn serve(self: Arc<Self>, listener: &TcpListener) {
        for client in listener.incoming() {
            if let Err(error) = client.and_then(|client| self.admit(client)) {
                self.observer().report(Report::Trouble(format!("refused a client: {error}")));
                thread::sleep(ACCEPT_PAUSE);
            }
        }
    }

    fn admit(self: &Arc<Self>, client: TcpStream) -> io::Result<()> {
        if self.observer().open_connections() >= MAX_CONNECTIONS {
            return Err(io::Error::other(format!("{MAX_CONNECTIONS} connections are open")));
        }
        let conn = self.observer().open(client.local_addr()?);
        let proxy = Arc::clone(self);
        let spawned = thread::Builder::new().spawn(move || {
            if let Err(error) = proxy.relay(conn, &client) {
                proxy.observer().report(Report::Trouble(format!("connection {conn}: {error:#}")));
            }
            proxy.observer().close(conn);
        });
        spawned.map(drop).inspect_err(|_| self.observer().close(conn))
    }

    fn relay(&self, conn: u64, client: &TcpStream) -> anyhow::Result<()> {
        let opening = self.read_opening(conn, client)?;
        let local = client.local_addr()?;
        // A shard may be set up to send its players to the proxy.
        let destination = self.observer().destination(conn);
        let elsewhere = destination.filter(|to| !to.ip().is_unspecified() && !leads_to(*to, local));
        let mut server = &dial(elsewhere.as_ref().map_or(&self.upstream, std::slice::from_ref))?;
        client.set_nodelay(true)?;
        server.set_nodelay(true)?;
        server.write_all(&opening)?;
        thread::scope(|scope| {
            let replies = || self.pump(conn, Side::Server, server, client);
            thread::Builder::new().spawn_scoped(scope, replies)?;
            self.pump(conn, Side::Client, client, server);
            Ok(())
        })
    }

    /// Reads until it is clear whether this is the second connection of a login.
    fn read_opening(&self, conn: u64, mut client: &TcpStream) -> io::Result<Vec<u8>> {
        let (mut opening, mut buffer) = (Vec::new(), [0; LONGEST_OPENING]);
        client.set_read_timeout(Some(OPENING_PATIENCE))?;
        while opening.len() < LONGEST_OPENING && self.observer().may_show_key(conn) {
            let Ok(length @ 1..) = client.read(&mut buffer) else { break };
            self.observer().pass(conn, Side::Client, &mut buffer[..length]);
            opening.extend(&buffer[..length]);
        }
        client.set_read_timeout(None).map(|()| opening)
    }

    /// Copies one direction to its end, and passes that end on.
    fn pump(&self, conn: u64, from: Side, mut source: &TcpStream, mut sink: &TcpStream) {
        let mut buffer = [0; READ];
        let how = loop {
            let bytes = match source.read(&mut buffer) {
                Ok(0) => break Shutdown::Write,
                Ok(length) => &mut buffer[..length],
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(_) => break Shutdown::Both,
            };
            self.observer().pass(conn, from, bytes);
            if sink.write_all(bytes).is_err() {
                // The other direction still has the sink's last words to deliver.
                return;
            }
        };
        let _ = sink.shutdown(how);
    }

    fn observer(&self) -> MutexGuard<'_, Observer> {
        self.observer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn dial(addresses: &[SocketAddr]) -> anyhow::Result<TcpStream> {
    let mut outcome = Err(anyhow::anyhow!("the upstream has no address"));
    for address in addresses {
        outcome = outcome.or_else(|_| {
            TcpStream::connect_timeout(address, DIAL_PATIENCE)
                .with_context(|| format!("cannot reach {address}"))
        });
    }
    outcome
}

/// Whether dialling `address` would reach the socket at `local`.
pub(super) fn leads_to(address: SocketAddr, local: SocketAddr) -> bool {
    let (to, own) = (address.ip().to_canonical(), local.ip().to_canonical());
    let is_here = |ip: std::net::IpAddr| ip.is_loopback() || ip.is_unspecified();
    let is_wildcard = to.is_unspecified() || own.is_unspecified();
    address.port() == local.port() && (to == own || is_wildcard && is_here(to) && is_here(own))
}
