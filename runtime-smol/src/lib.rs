//! Sockets and timers for a Runewire service, on smol.
//!
//! The thread that calls [`Server::run`] owns the service. It has the sockets too, unless
//! [other threads](Server::io_threads) carry their bytes. A connection has no task and no buffer of
//! its own, unless a write to it is blocked.
//!
//! ```no_run
//! # fn serve(service: impl runewire_core::service::Service) -> std::io::Result<()> {
//! let server = runewire_smol::Server::new(std::net::TcpListener::bind("127.0.0.1:2593")?)?;
//! let stopper = server.stopper(); // for another thread, such as a signal handler's
//! let service = server.run(service)?;
//! # Ok(()) }
//! ```

mod carrier;
mod driver;
mod listener;
mod socket;
mod sockets;
mod threads;
mod timer;

use std::net::TcpListener;
use std::num::NonZeroUsize;
use std::pin::pin;
use std::{io, thread};

use futures_lite::future;
use runewire_core::service::Service;
use smol::channel::{self, Receiver, Sender};

use crate::carrier::Carrier;
use crate::driver::Driver;
use crate::listener::Listener;
use crate::sockets::Sockets;
use crate::threads::Threads;

/// A listening socket, ready to carry a [`Service`].
#[derive(Debug)]
pub struct Server {
    listener: Listener,
    io_threads: NonZeroUsize,
    stopper: Stopper,
    stopped: Receiver<()>,
}

impl Server {
    /// Takes over a bound socket, and gives it the longest backlog that the system allows.
    ///
    /// # Errors
    ///
    /// If the system refuses to set the socket up.
    pub fn new(listener: TcpListener) -> io::Result<Self> {
        let (stop, stopped) = channel::bounded(1);
        let (listener, io_threads) = (Listener::new(listener)?, usual_io_threads());
        Ok(Self { listener, io_threads, stopper: Stopper(stop), stopped })
    }

    /// Sets how many threads carry the sockets. With 1, that is the service's own. With more, they
    /// are others, which takes more CPU in all but leaves the service a core to itself.
    ///
    /// By default it is one fewer than the cores, and from 1 to 4.
    #[must_use]
    pub fn io_threads(self, io_threads: NonZeroUsize) -> Self {
        Self { io_threads, ..self }
    }

    /// A handle that ends [`run`](Self::run).
    pub fn stopper(&self) -> Stopper {
        self.stopper.clone()
    }

    /// Serves until the service has finished, then hands it back.
    ///
    /// # Errors
    ///
    /// If a thread cannot start. A failing socket ends only its own connection, and a failing
    /// listener is retried.
    pub fn run<S: Service>(self, service: S) -> io::Result<S> {
        Ok(match self.io_threads.get() {
            1 => smol::block_on(self.drive(service, Sockets::default())),
            // Unlike smol's, this `block_on` leaves the reactor to the other threads.
            count => future::block_on(self.drive(service, Threads::start(count)?)),
        })
    }

    async fn drive<S: Service>(self, service: S, carrier: impl Carrier) -> S {
        let mut driver = Driver::new(service, carrier, self.listener);
        let mut stopped = pin!(self.stopped.recv());
        future::poll_fn(|cx| {
            if driver.is_listening() && stopped.as_mut().poll(cx).is_ready() {
                driver.shut_down();
            }
            driver.turn(cx)
        })
        .await;
        driver.finish()
    }
}

fn usual_io_threads() -> NonZeroUsize {
    /// Writes are most of a server's work, but not so much that more would keep busy.
    const MOST: usize = 4;
    let spare_cores = thread::available_parallelism().map_or(0, |cores| cores.get() - 1);
    NonZeroUsize::new(spare_cores.min(MOST)).unwrap_or(NonZeroUsize::MIN)
}

/// Stops a [`Server`] from any thread.
#[derive(Clone, Debug)]
pub struct Stopper(Sender<()>);

impl Stopper {
    /// Begins a clean shutdown and returns at once. It may be called early, or more than once.
    pub fn stop(&self) {
        self.0.close();
    }
}
