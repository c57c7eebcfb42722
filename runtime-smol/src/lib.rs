//! Sockets and timers for a Runewire service, on smol.
//!
//! The thread that calls [`Server::run`] owns the service and every socket. A connection has no
//! task and no buffer of its own, unless a write to it is blocked.
//!
//! ```no_run
//! # fn serve(service: impl runewire_core::service::Service) -> std::io::Result<()> {
//! let server = runewire_smol::Server::new(std::net::TcpListener::bind("127.0.0.1:2593")?)?;
//! let stopper = server.stopper(); // for another thread, such as a signal handler's
//! let service = server.run(service)?;
//! # Ok(()) }
//! ```

mod driver;
mod listener;
mod socket;
mod timer;

use std::io;
use std::net::TcpListener;
use std::pin::pin;

use futures_lite::future;
use runewire_core::service::Service;
use smol::channel::{self, Receiver, Sender};

use crate::driver::Driver;
use crate::listener::Listener;

/// A listening socket, ready to carry a [`Service`].
#[derive(Debug)]
pub struct Server {
    listener: Listener,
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
        Ok(Self { listener: Listener::new(listener)?, stopper: Stopper(stop), stopped })
    }

    /// A handle that ends [`run`](Self::run).
    pub fn stopper(&self) -> Stopper {
        self.stopper.clone()
    }

    /// Serves until the service has finished, then hands it back.
    ///
    /// # Errors
    ///
    /// None on this runtime, whose signature matches the others'. A failing socket ends only its
    /// own connection, and a failing listener is retried.
    pub fn run<S: Service>(self, service: S) -> io::Result<S> {
        let mut driver = Driver::new(service, self.listener);
        let mut stopped = pin!(self.stopped.recv());
        smol::block_on(future::poll_fn(|cx| {
            if driver.is_listening() && stopped.as_mut().poll(cx).is_ready() {
                driver.shut_down();
            }
            driver.turn(cx)
        }));
        Ok(driver.finish())
    }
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
