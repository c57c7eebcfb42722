//! A connection over TCP or WebSocket, on which no call outlasts its time.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tungstenite::http::Uri;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{HandshakeError, Message, WebSocket};

const READ_SIZE: usize = 16 << 10;
const LONGEST_MESSAGE: usize = 4 << 20;
/// A socket takes a timeout of zero to mean none.
const SHORTEST_WAIT: Duration = Duration::from_millis(1);

#[derive(Debug)]
pub(super) struct Link {
    stream: Stream,
    limit: Limit,
}

#[derive(Debug)]
enum Stream {
    Tcp(Socket),
    Web(Box<WebSocket<MaybeTlsStream<Socket>>>),
}

/// When the present call must end. It lies beneath WebSocket and TLS, which would otherwise go on
/// reading for as long as a server trickles bytes.
#[derive(Clone, Debug)]
struct Limit(Arc<Mutex<Instant>>);

#[derive(Debug)]
struct Socket {
    stream: TcpStream,
    limit: Limit,
}

impl Link {
    /// Connects, and opens a WebSocket if there is a `url`.
    pub(super) fn open(
        address: SocketAddr,
        url: Option<Uri>,
        timeout: Duration,
    ) -> io::Result<Self> {
        let stream = TcpStream::connect_timeout(&address, timeout.max(SHORTEST_WAIT))?;
        // Some systems refuse this on a socket that has already failed, which a read will show.
        let _ = stream.set_nodelay(true);
        let limit = Limit(Arc::new(Mutex::new(Instant::now() + timeout)));
        let socket = Socket { stream, limit: limit.clone() };
        let stream = match url {
            Some(url) => Stream::Web(Box::new(handshake(url, socket)?)),
            None => Stream::Tcp(socket),
        };
        Ok(Self { stream, limit })
    }

    /// Puts what comes within `wait` in `bytes`, which may be nothing. An error means a close.
    pub(super) fn read(&mut self, wait: Duration, bytes: &mut Vec<u8>) -> io::Result<()> {
        self.limit.set(wait);
        bytes.clear();
        match &mut self.stream {
            Stream::Tcp(socket) => {
                let mut piece = [0; READ_SIZE];
                match in_time(socket.read(&mut piece))? {
                    Some(0) => return Err(ErrorKind::UnexpectedEof.into()),
                    count => bytes.extend(&piece[..count.unwrap_or(0)]),
                }
            }
            Stream::Web(web) => {
                if let Some(Message::Binary(message)) = in_time(web.read().map_err(plain))? {
                    bytes.extend(message);
                }
            }
        }
        Ok(())
    }

    /// How many of `bytes` were taken within `wait`.
    pub(super) fn write(&mut self, wait: Duration, bytes: &[u8]) -> io::Result<usize> {
        self.limit.set(wait);
        match &mut self.stream {
            Stream::Tcp(_) if bytes.is_empty() => Ok(0),
            Stream::Tcp(socket) => Ok(in_time(socket.write(bytes))?.unwrap_or(0)),
            Stream::Web(web) => {
                // It keeps what it could not send, so it gets more only once that has gone.
                if in_time(web.flush().map_err(plain))?.is_none() || bytes.is_empty() {
                    return Ok(0);
                }
                in_time(web.send(Message::binary(bytes.to_vec())).map_err(plain))?;
                Ok(bytes.len())
            }
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Stream::Web(web) = &mut self.stream {
            self.limit.set(Duration::from_millis(100));
            // The socket closes in any case.
            let _ = web.close(None);
        }
    }
}

fn handshake(url: Uri, socket: Socket) -> io::Result<WebSocket<MaybeTlsStream<Socket>>> {
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_SIZE)
        .max_write_buffer_size(LONGEST_MESSAGE)
        .max_frame_size(Some(LONGEST_MESSAGE))
        .max_message_size(Some(LONGEST_MESSAGE));
    #[cfg(feature = "wss")]
    let opened = tungstenite::client_tls_with_config(url, socket, Some(config), None);
    #[cfg(not(feature = "wss"))]
    let opened =
        tungstenite::client::client_with_config(url, MaybeTlsStream::Plain(socket), Some(config));
    match opened {
        Ok((web, _)) => Ok(web),
        Err(HandshakeError::Interrupted(_)) => Err(ErrorKind::TimedOut.into()),
        Err(HandshakeError::Failure(error)) => Err(plain(error)),
    }
}

fn plain(error: tungstenite::Error) -> io::Error {
    match error {
        tungstenite::Error::Io(error) => error,
        other => io::Error::new(ErrorKind::InvalidData, other),
    }
}

/// `None` if the time ran out, or a signal came.
fn in_time<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    use ErrorKind::{Interrupted, TimedOut, WouldBlock};

    match result {
        Err(error) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => Ok(None),
        other => other.map(Some),
    }
}

impl Limit {
    fn set(&self, wait: Duration) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) =
            Instant::now() + wait.max(SHORTEST_WAIT);
    }

    fn left(&self) -> io::Result<Option<Duration>> {
        let limit = *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let left = limit.checked_duration_since(Instant::now()).ok_or(ErrorKind::WouldBlock)?;
        Ok(Some(left.max(SHORTEST_WAIT)))
    }
}

impl Read for Socket {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.stream.set_read_timeout(self.limit.left()?)?;
        self.stream.read(bytes)
    }
}

impl Write for Socket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.set_write_timeout(self.limit.left()?)?;
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
