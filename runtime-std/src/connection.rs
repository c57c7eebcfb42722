//! What the threads know of each connection.

use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::thread::Thread;
use std::time::Duration;

use runewire_core::service::{Closed, ConnectionId, Service, Slot, Slots, Transmit};
use socket2::SockRef;

/// An open connection. Its threads end when they find it gone.
pub(crate) struct Connection {
    pub(crate) handle: Handle,
    /// Who takes what the service has to send, until it runs out.
    pub(crate) sender: Option<Sender>,
    /// The end of a write that did not fit, which the writer sends first.
    pub(crate) unsent: Vec<u8>,
    /// The peer has stopped sending.
    pub(crate) input_ended: bool,
    /// The service has closed it, and input is being discarded.
    pub(crate) lingering: bool,
    /// Why the supervisor is about to close it.
    pub(crate) ended: Option<Closed>,
    pub(crate) parked_reader: Option<Thread>,
    pub(crate) parked_writer: Option<Thread>,
}

/// Names a connection, and lets its socket be used outside the lock.
#[derive(Clone)]
pub(crate) struct Handle {
    pub(crate) id: ConnectionId,
    pub(crate) socket: Arc<TcpStream>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sender {
    /// The thread that heard the service announce it, which must not block.
    Poller,
    /// The connection's own writer.
    Writer,
}

impl Connection {
    pub(crate) fn new(handle: Handle) -> Self {
        Self {
            handle,
            sender: None,
            unsent: Vec::new(),
            input_ended: false,
            lingering: false,
            ended: None,
            parked_reader: None,
            parked_writer: None,
        }
    }

    /// For its sender, who is one no longer unless this gives bytes.
    pub(crate) fn next_piece(&mut self, service: &mut impl Service, out: &mut [u8]) -> Transmit {
        let transmit = service.poll_transmit(self.handle.id, out);
        self.sender = self.sender.filter(|_| matches!(transmit, Transmit::Bytes(_)));
        if transmit == Transmit::Close {
            self.lingering = true;
            self.parked_reader.take().iter().for_each(Thread::unpark);
        }
        transmit
    }

    pub(crate) fn wake_writer(&mut self) {
        self.parked_writer.take().iter().for_each(Thread::unpark);
    }
}

impl Drop for Connection {
    /// Frees both threads, whether they are parked or blocked on the socket.
    fn drop(&mut self) {
        if self.sender == Some(Sender::Writer) {
            // Or the kernel could hold a full buffer for a peer that does not read.
            _ = SockRef::from(&*self.handle.socket).set_linger(Some(Duration::ZERO));
        }
        _ = self.handle.socket.shutdown(Shutdown::Both);
        self.parked_reader.iter().chain(&self.parked_writer).for_each(Thread::unpark);
    }
}

pub(crate) type Connections = Slots<Vec<Slot<Connection>>>;

impl Handle {
    /// Compares sockets as well, since the service may have given the id to a later connection.
    pub(crate) fn find<'a>(&self, connections: &'a mut Connections) -> Option<&'a mut Connection> {
        connections
            .get_mut(self.id)
            .filter(|it| Arc::ptr_eq(&it.handle.socket, &self.socket) && it.ended.is_none())
    }
}
