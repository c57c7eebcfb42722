//! What the driver needs of whatever has the sockets.

use std::io;
use std::net::TcpStream;
use std::task::Waker;

use async_io::Async;
use runewire_core::service::ConnectionId;

/// What has happened on a socket.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct News {
    /// How many bytes were read, if any were. With 0 the peer has stopped sending.
    pub(crate) input: Option<usize>,
    /// The writes that were being waited for are done.
    pub(crate) is_written: bool,
}

/// Has the sockets: on the service's own thread, or on others. After an error, close the socket.
pub(crate) trait Carrier {
    /// From now on, news of the socket wakes `task`.
    fn adopt(&mut self, id: ConnectionId, stream: Async<TcpStream>, task: &Waker);

    /// Asks for one read, when there is input.
    fn watch_input(&mut self, id: ConnectionId) -> io::Result<()>;

    /// It is false if no more may be written until there is [news](News::is_written) of this.
    fn write(&mut self, id: ConnectionId, bytes: &[u8]) -> io::Result<bool>;

    /// Whether the system has all that was written. If not, there will be news when it does.
    fn is_written(&mut self, id: ConnectionId) -> bool;

    /// Shuts the sending half, once all is written.
    fn end_output(&mut self, id: ConnectionId) -> io::Result<()>;

    fn close(&mut self, id: ConnectionId);

    /// Takes in the news so far, and says how much there is.
    fn begin_turn(&mut self) -> usize;

    /// The next of this turn's news. Any input is put in `buffer`.
    fn next_news(&mut self, buffer: &mut [u8]) -> Option<(ConnectionId, io::Result<News>)>;

    /// Whether only replies should be written for now. The task is woken when that ends.
    fn is_behind(&self) -> bool {
        false
    }

    /// Passes on what has been asked for so far.
    fn flush(&mut self) {}
}
