//! Sitting between clients and a shard.

mod address;
mod link;
mod observer;
mod passing;
mod recorder;
mod relay;

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, ToSocketAddrs};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::{fmt, io, thread, vec};

use runewire_core::packet::Error;

use crate::fault::Fault;
use crate::follow::event::Event;
use crate::follow::logins::Logins;
use crate::follow::timeline::record_of;
use crate::options::Options;
use crate::record::{Record, Stamp};
use observer::{Observer, Report};
use passing::Rewrite;
use recorder::Recorder;
use relay::Relay;

pub use link::Link;
pub use passing::Passing;

/// How many reads may wait to be taken as records. Past that they are only counted, so that no
/// player waits.
const BACKLOG: usize = 4096;

/// Relays clients to a shard, over both connections of a login, with threads of its own.
///
/// It points the login's redirect at itself, and changes nothing else unless it is given a
/// [`rewrite`](Self::rewrite). `examples/censor.rs` is a whole program.
pub struct Proxy {
    listener: TcpListener,
    upstream: Vec<SocketAddr>,
    options: Options,
    recorder: Option<Recorder>,
    rewrite: Option<Box<Rewrite>>,
}

impl Proxy {
    /// Listens for clients of the login server at `upstream`. Of the `options`, the filters affect
    /// only the records.
    pub fn bind(
        listen: impl ToSocketAddrs,
        upstream: impl ToSocketAddrs,
        options: &Options,
    ) -> io::Result<Self> {
        let upstream = Vec::from_iter(upstream.to_socket_addrs()?);
        let listener = TcpListener::bind(listen)?;
        let local = listener.local_addr()?;
        if upstream.iter().any(|address| address::leads_to(*address, local)) {
            let why = "the upstream is the proxy itself: listen on another port";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, why));
        }
        Ok(Self { listener, upstream, options: options.clone(), recorder: None, rewrite: None })
    }

    /// Where clients connect.
    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Also writes the traffic, as its senders sent it, to a recording whose header names `server`.
    pub fn record(self, path: impl AsRef<Path>, server: &str) -> io::Result<Self> {
        let recorder = Recorder::create(path.as_ref(), server, self.options.secrets)?;
        Ok(Self { recorder: Some(recorder), ..self })
    }

    /// Shows `rewrite` every packet before it goes on, one at a time, to drop, change or add to.
    ///
    /// An error that it returns becomes a record. A connection that cannot be followed is closed,
    /// since its packets would otherwise pass unseen.
    #[must_use]
    pub fn rewrite(
        self,
        rewrite: impl FnMut(&mut Passing<'_>) -> Result<(), Error> + Send + 'static,
    ) -> Self {
        Self { rewrite: Some(Box::new(rewrite)), ..self }
    }

    /// Begins to relay.
    pub fn start(self) -> io::Result<Traffic> {
        let Self { listener, upstream, options, recorder, rewrite } = self;
        let (sender, reports) = mpsc::sync_channel(BACKLOG);
        let observer = Observer::new(Logins::new(options.client_version), recorder, sender.clone());
        let (observer, rewrite) = (Mutex::new(observer), rewrite.map(Mutex::new));
        let stopper = Stopper { local: listener.local_addr()?, is_stopped: Arc::default(), sender };
        let relay = Relay { upstream, observer, rewrite, is_stopped: stopper.is_stopped.clone() };
        thread::Builder::new().spawn(move || Arc::new(relay).serve(&listener))?;
        Ok(Traffic { reports, read: None, options, stopper })
    }
}

/// The records of a running [`Proxy`]: each packet as its sender sent it, and any trouble.
///
/// Taking the next waits for it. Dropping this stops the proxy, as its [`Stopper`] does.
pub struct Traffic {
    reports: Receiver<Report>,
    read: Option<(Stamp, vec::IntoIter<Event>)>,
    options: Options,
    stopper: Stopper,
}

impl Traffic {
    /// A handle for stopping the proxy from another thread.
    pub fn stopper(&self) -> Stopper {
        self.stopper.clone()
    }
}

impl Iterator for Traffic {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        loop {
            if let Some((stamp, events)) = &mut self.read
                && let Some(record) = events.find_map(|it| record_of(*stamp, it, &self.options))
            {
                return Some(record);
            }
            let is_stopped = self.stopper.is_stopped.load(Ordering::SeqCst);
            match if is_stopped { self.reports.try_recv().ok() } else { self.reports.recv().ok() }?
            {
                Report::Traffic(stamp, events) => self.read = Some((stamp, events.into_iter())),
                Report::Trouble(why) => return Some(Record::of_fault(None, Fault::new(why))),
                Report::Stop => return None,
            }
        }
    }
}

impl Drop for Traffic {
    fn drop(&mut self) {
        self.stopper.stop();
    }
}

/// Stops a running [`Proxy`].
#[derive(Clone, Debug)]
pub struct Stopper {
    local: SocketAddr,
    is_stopped: Arc<AtomicBool>,
    sender: SyncSender<Report>,
}

impl Stopper {
    /// Takes no more clients, and ends the [`Traffic`] after the records that are waiting.
    /// Connections that are open go on until they close.
    pub fn stop(&self) {
        if self.is_stopped.swap(true, Ordering::SeqCst) {
            return;
        }
        let _ = self.sender.try_send(Report::Stop);
        let mut own = self.local;
        if own.ip().is_unspecified() {
            own.set_ip(if own.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                Ipv6Addr::LOCALHOST.into()
            });
        }
        // Only a client wakes the thread that waits for one.
        let _ = address::dial(&[own]);
    }
}

impl fmt::Debug for Proxy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Proxy").field("upstream", &self.upstream).finish_non_exhaustive()
    }
}

impl fmt::Debug for Traffic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Traffic").field("local", &self.stopper.local).finish_non_exhaustive()
    }
}
