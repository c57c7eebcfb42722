//! The contract between a runtime, which owns sockets and timers, and what it serves.

mod slots;

use core::fmt;
use core::net::SocketAddr;
use core::task::Waker;
use core::time::Duration;

pub use slots::{Slot, Slots};

use crate::Instant;

/// A server with no sockets and no clock: all that a runtime knows of what it runs.
///
/// `handle_*` methods take input and `poll*` methods yield output. A runtime must:
///
/// 1. Call [`handle_open`] for each accepted socket, and close the socket if that gives `None`.
/// 2. Pass what it reads to [`handle_input`], at most [`MAX_READ`] bytes a call, and start no
///    read while [`wants_input`] is false.
/// 3. Call [`poll`] until it gives [`Output::Wait`]: after any `handle_*` call or batch of them,
///    when the last wait ends, and when the waker is woken. It need not follow [`poll_transmit`].
/// 4. After [`Output::Ready`], call [`poll_transmit`] until it gives [`Transmit::Idle`] or
///    [`Transmit::Close`], writing each piece in full before asking for the next. While a write is
///    blocked the service keeps the rest, and aborts the connection if that goes on too long.
/// 5. Call [`handle_closed`] exactly once for each connection, whichever side ended it. Its id
///    means nothing after that, and an [`Output`] that names it is ignored. A peer that stops
///    sending is first given what was ready for it.
/// 6. To stop, accept no more, call [`handle_shutdown`], and go on until [`Output::Finished`].
///    Abort the connections that are still open then, or after [`SHUTDOWN_GRACE`].
///
/// [`handle_open`]: Self::handle_open
/// [`handle_input`]: Self::handle_input
/// [`handle_closed`]: Self::handle_closed
/// [`handle_shutdown`]: Self::handle_shutdown
/// [`wants_input`]: Self::wants_input
/// [`poll`]: Self::poll
/// [`poll_transmit`]: Self::poll_transmit
pub trait Service {
    /// A socket was accepted. `None` refuses it.
    fn handle_open(&mut self, now: Instant, peer: Peer) -> Option<ConnectionId>;

    /// A transport has learned more about who is connected. Runtimes never call this.
    fn handle_peer(&mut self, now: Instant, id: ConnectionId, peer: Peer);

    /// Bytes arrived. They are taken whole, even if a read was under way when
    /// [`wants_input`](Self::wants_input) turned false.
    fn handle_input(&mut self, now: Instant, id: ConnectionId, bytes: &[u8]);

    /// The socket is gone.
    fn handle_closed(&mut self, now: Instant, id: ConnectionId, why: Closed);

    /// The server is stopping: close every connection, finish all work, then report
    /// [`Output::Finished`].
    fn handle_shutdown(&mut self, now: Instant);

    /// Whether to read from this socket. [`Output::Ready`] announces a change back to true.
    fn wants_input(&self, id: ConnectionId) -> bool;

    /// Moves bytes that are waiting to be sent into `out`. See [`MIN_WRITE`] for its size.
    fn poll_transmit(&mut self, id: ConnectionId, out: &mut [u8]) -> Transmit;

    /// Does the work that is due and says what the runtime should do next. Another thread that
    /// has a result for the service wakes `waker`.
    fn poll(&mut self, now: Instant, waker: &Waker) -> Output;
}

/// The most bytes for one [`Service::handle_input`], which bounds a connection's work per turn.
pub const MAX_READ: usize = 4096;

/// The smallest buffer that a runtime gives [`Service::poll_transmit`]. A transport keeps a few
/// bytes of it for framing, so the service inside may be given less.
pub const MIN_WRITE: usize = 256;

/// The longest that a socket outlives [`Transmit::Close`].
pub const LINGER: Duration = Duration::from_secs(2);

/// The longest that a socket outlives [`Service::handle_shutdown`]. The service itself may take
/// as long as it needs, so that a save is never cut short.
pub const SHUTDOWN_GRACE: Duration = Duration::from_secs(5);

/// Names one connection to a [`Service`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId {
    slot: u32,
    generation: u32,
}

impl ConnectionId {
    /// An id for the `generation`th connection to use `slot`.
    pub const fn new(slot: u32, generation: u32) -> Self {
        Self { slot, generation }
    }

    /// A small index that no other open connection has, for tables such as [`Slots`].
    pub const fn slot(self) -> usize {
        self.slot as usize
    }
}

impl fmt::Display for ConnectionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.slot, self.generation)
    }
}

/// The two ends of a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Peer {
    /// Where the client is.
    pub remote: SocketAddr,
    /// The address that the client dialled.
    pub local: SocketAddr,
    /// `remote` is a trusted proxy, which has yet to say whom it speaks for.
    pub awaiting_proxy: bool,
    /// The client came through a tunnel such as a WebSocket, and must come back the same way.
    pub tunnelled: bool,
}

impl Peer {
    /// A client connected directly.
    pub const fn new(remote: SocketAddr, local: SocketAddr) -> Self {
        Self { remote, local, awaiting_proxy: false, tunnelled: false }
    }
}

/// Why a socket is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Closed {
    /// The peer closed it.
    ByPeer,
    /// The service asked, by [`Transmit::Close`] or [`Output::Abort`].
    ByService,
    /// A read or a write failed.
    Broken,
    /// A runtime or transport would not carry it, for this reason.
    Refused(&'static str),
}

/// What [`Service::poll_transmit`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transmit {
    /// Write this many bytes from the start of the buffer, then ask again.
    Bytes(usize),
    /// Nothing to send until the next [`Output::Ready`].
    Idle,
    /// Everything has been handed over: close the socket so that the peer still receives it.
    ///
    /// Closing with input unread would reset the connection and could destroy those last bytes. So
    /// a runtime shuts down its sending half, discards input until the peer closes or [`LINGER`]
    /// has passed, and only then reports [`Closed::ByService`].
    Close,
}

/// What [`Service::poll`] wants from the runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// This connection has something to transmit, or wants input again.
    Ready(ConnectionId),
    /// Close this socket now, dropping whatever is unsent. [`Service::handle_closed`] comes before
    /// the next [`Service::poll`].
    Abort(ConnectionId),
    /// Nothing more until this time, if any, or until there is input or a wake-up.
    Wait(Option<Instant>),
    /// The shutdown is complete.
    Finished,
}
