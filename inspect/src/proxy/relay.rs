//! The sockets: a thread for each direction of each connection.

use std::io::{self, ErrorKind, Read};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use runewire_core::packet::Side;

use super::address::{WayBack, dial, leads_to};
use super::link::{Link, locked};
use super::observer::{Observer, Report};
use super::passing::{Passing, Rewrite};
use crate::follow::event::Event;
use crate::frame::Frame;

const MAX_CONNECTIONS: usize = 256;
const READ: usize = 16 << 10;

/// How long a client may be silent, and how much it may send, before it has shown a key.
/// After either, its connection goes to the login server.
const OPENING_PATIENCE: Duration = Duration::from_secs(5);
const LONGEST_OPENING: usize = 512;

/// Keeps a failure that lasts, such as having no file descriptors left, from spinning.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

pub(super) struct Relay {
    pub(super) upstream: Vec<SocketAddr>,
    pub(super) observer: Mutex<Observer>,
    /// Without one, bytes are forwarded as they come, whether or not they can be followed.
    pub(super) rewrite: Option<Mutex<Box<Rewrite>>>,
    pub(super) is_stopped: Arc<AtomicBool>,
}

impl Relay {
    pub(super) fn serve(self: Arc<Self>, listener: &TcpListener) {
        for client in listener.incoming().take_while(|_| !self.is_stopped.load(Ordering::SeqCst)) {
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
        let conn = self.observer().open(WayBack::to(client.local_addr()?));
        let relay = Arc::clone(self);
        let spawned = thread::Builder::new().spawn(move || {
            if let Err(error) = relay.relay(conn, &client) {
                relay.complain(conn, error);
            }
            // A link that has been kept would hold it open.
            let _ = client.shutdown(Shutdown::Both);
            relay.observer().close(conn);
        });
        spawned.map(drop).inspect_err(|_| self.observer().close(conn))
    }

    fn relay(&self, conn: u64, client: &TcpStream) -> io::Result<()> {
        let (opening, events) = self.read_opening(conn, client)?;
        let local = client.local_addr()?;
        // A shard may be set up to send its players to the proxy.
        let destination = self.observer().destination(conn);
        let elsewhere = destination.filter(|to| !to.ip().is_unspecified() && !leads_to(*to, local));
        let server = &dial(elsewhere.as_ref().map_or(&self.upstream, std::slice::from_ref))?;
        client.set_nodelay(true)?;
        server.set_nodelay(true)?;
        let link = &Link::new(client.try_clone()?, server.try_clone()?, WayBack::to(local));
        let relayed = self.forward(conn, Side::Client, &opening, events, link).and_then(|()| {
            thread::scope(|scope| {
                let replies = || self.pump(conn, Side::Server, [server, client], link);
                thread::Builder::new().spawn_scoped(scope, replies)?;
                self.pump(conn, Side::Client, [client, server], link);
                Ok(())
            })
        });
        let _ = server.shutdown(Shutdown::Both);
        relayed
    }

    /// Reads until it is clear whether this is the second connection of a login.
    fn read_opening(&self, conn: u64, mut client: &TcpStream) -> io::Result<(Vec<u8>, Vec<Event>)> {
        let (mut opening, mut events, mut buffer) = (Vec::new(), Vec::new(), [0; LONGEST_OPENING]);
        client.set_read_timeout(Some(OPENING_PATIENCE))?;
        while opening.len() < LONGEST_OPENING && self.observer().may_show_key(conn) {
            let Ok(length @ 1..) = client.read(&mut buffer) else { break };
            events.extend(self.observer().pass(conn, Side::Client, &mut buffer[..length]));
            opening.extend(&buffer[..length]);
        }
        client.set_read_timeout(None).map(|()| (opening, events))
    }

    /// Copies one direction to its end, and passes that end on.
    fn pump(&self, conn: u64, from: Side, [mut source, sink]: [&TcpStream; 2], link: &Link) {
        let mut buffer = [0; READ];
        let how = loop {
            let bytes = match source.read(&mut buffer) {
                Ok(0) => break Shutdown::Write,
                Ok(length) => &mut buffer[..length],
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(_) => break Shutdown::Both,
            };
            let events = self.observer().pass(conn, from, bytes);
            match self.forward(conn, from, bytes, events, link) {
                Ok(()) => {}
                Err(error) if error.kind() == ErrorKind::InvalidData => {
                    self.complain(conn, error);
                    let _ = source.shutdown(Shutdown::Both);
                    break Shutdown::Both;
                }
                // The other direction still has the sink's last words to deliver.
                Err(_) => return,
            }
        };
        let _ = sink.shutdown(how);
    }

    /// Sends on one read: its `bytes`, or else what is made of the `events` that they completed.
    fn forward(
        &self,
        conn: u64,
        from: Side,
        bytes: &[u8],
        events: Vec<Event>,
        link: &Link,
    ) -> io::Result<()> {
        let Some(rewrite) = &self.rewrite else { return link.send_raw(from, bytes) };
        let closed = |why| io::Error::new(ErrorKind::InvalidData, format!("closed, since {why}"));
        events.into_iter().try_for_each(|event| match event {
            Event::Seed { bytes, .. } | Event::Status(bytes) => link.send_raw(from, &bytes),
            Event::Frame { bytes, coding, .. } => {
                link.set_coding(coding);
                let mut passing =
                    Passing::new(conn, Frame { from, bytes: &bytes, caps: coding.caps }, link);
                let rewritten = catch_unwind(AssertUnwindSafe(|| locked(rewrite)(&mut passing)));
                if let Err(error) = rewritten.map_err(|_| closed("rewriting a packet panicked"))? {
                    self.complain(conn, error);
                }
                passing.outcome().try_for_each(|(from, frame)| link.send(from, coding, frame))
            }
            Event::Lost(_) => Err(closed("what cannot be followed cannot be rewritten")),
        })
    }

    fn complain(&self, conn: u64, why: impl std::fmt::Display) {
        self.observer().report(Report::Trouble(format!("connection {conn}: {why}")));
    }

    fn observer(&self) -> MutexGuard<'_, Observer> {
        locked(&self.observer)
    }
}
