//! Sockets and timers for a Runewire service, on blocking threads.
//!
//! Each client has a reader thread and a writer thread, which share one descriptor. The service is
//! behind one mutex that is never held across a blocking call. It runs on the readers, whose stacks
//! are 512 KiB (twice that in a debug build), and on the thread that calls [`Server::run`]. On
//! Linux those also send whatever a socket takes at once, so a writer wakes only to wait for room.
//!
//! On Linux, threads use up `vm.max_map_count`, so connections past [`most_connections`] are refused.
//!
//! Under a limit on address space, such as `ulimit -v`, set `MALLOC_ARENA_MAX=2`. Otherwise glibc
//! reserves 64 MiB for each of many arenas, which can take the room that the listener leaves free.
//!
//! ```no_run
//! # fn serve(service: impl runewire_core::service::Service + Send) -> std::io::Result<()> {
//! let server = runewire_std::Server::new(std::net::TcpListener::bind("127.0.0.1:2593")?)?;
//! let stopper = server.stopper(); // for another thread, such as a signal handler's
//! let service = server.run(service)?;
//! # Ok(()) }
//! ```

mod blocking;
mod capacity;
mod client;
mod connection;
mod listener;
mod pending;
mod sending;
mod state;
mod supervisor;
mod wakeup;

use std::net::TcpListener;
use std::sync::Arc;
use std::{io, thread};

use runewire_core::service::Service;
use socket2::SockRef;

pub use crate::capacity::most_connections;
use crate::state::Shared;
use crate::wakeup::Wakeup;

/// A listening socket, ready to carry a [`Service`].
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    wakeup: Arc<Wakeup>,
}

impl Server {
    /// Takes over a bound socket, and gives it the longest backlog that the system allows.
    ///
    /// # Errors
    ///
    /// If the system refuses to set the socket up.
    pub fn new(listener: TcpListener) -> io::Result<Self> {
        SockRef::from(&listener).listen(i32::MAX)?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, wakeup: Arc::default() })
    }

    /// A handle that ends [`run`](Self::run).
    pub fn stopper(&self) -> Stopper {
        Stopper(Arc::clone(&self.wakeup))
    }

    /// Serves until the service has finished and every thread has ended, then hands it back.
    ///
    /// # Errors
    ///
    /// If the listener's thread cannot start. A failing socket ends only its own connection, and a
    /// failing listener is retried.
    ///
    /// # Panics
    ///
    /// If the service panics, on whichever thread.
    pub fn run<S: Service + Send>(self, service: S) -> io::Result<S> {
        let shared = Shared::new(service, self.wakeup);
        thread::scope(|scope| {
            let accept = || listener::accept_all(self.listener, &shared, scope);
            shared.spawn(scope, "listener", client::READER_STACK, accept)?;
            supervisor::supervise(&shared);
            io::Result::Ok(())
        })?;
        Ok(shared.into_service())
    }
}

/// Stops a [`Server`] from any thread.
#[derive(Clone, Debug)]
pub struct Stopper(Arc<Wakeup>);

impl Stopper {
    /// Begins a clean shutdown and returns at once. It may be called early, or more than once.
    pub fn stop(&self) {
        self.0.stop();
    }
}
