use std::mem;

use tungstenite::handshake::machine::TryParse;
use tungstenite::handshake::server::{Request, create_response, write_response};
use tungstenite::http::header::{HeaderValue, SEC_WEBSOCKET_PROTOCOL};

const METHOD: &[u8] = b"GET ";
const MAX_REQUEST: usize = 8 * 1024;

/// The first bytes of a connection, which may be a request for a WebSocket.
#[derive(Default)]
pub(super) struct Handshake {
    received: Vec<u8>,
}

pub(super) enum Progress {
    Incomplete,
    /// Not a WebSocket. These are all the bytes so far.
    Plain(Vec<u8>),
    Accepted {
        request: Box<Request>,
        response: Vec<u8>,
        rest: Vec<u8>,
    },
}

impl Handshake {
    pub(super) fn receive(&mut self, bytes: &[u8]) -> Result<Progress, &'static str> {
        self.received.extend(bytes);
        if self.received.iter().zip(METHOD).any(|(byte, expected)| byte != expected) {
            return Ok(Progress::Plain(mem::take(&mut self.received)));
        }
        let head = &self.received[..self.received.len().min(MAX_REQUEST)];
        // Only a line can finish the request, so one that drips in is not parsed for every byte.
        if bytes.contains(&b'\n')
            && let Some((len, request)) =
                Request::try_parse(head).map_err(|_| "the HTTP request is malformed")?
        {
            let mut response = Vec::new();
            create_response(&request)
                .and_then(|mut accepted| {
                    if let Some(name) = subprotocol(&request) {
                        accepted.headers_mut().insert(SEC_WEBSOCKET_PROTOCOL, name);
                    }
                    write_response(&mut response, &accepted)
                })
                .map_err(|_| "the HTTP request does not ask for a WebSocket")?;
            let rest = self.received.split_off(len);
            return Ok(Progress::Accepted { request: request.into(), response, rest });
        }
        if head.len() == MAX_REQUEST {
            return Err("the HTTP request is too long");
        }
        Ok(Progress::Incomplete)
    }
}

/// The entries of a header that is a list, which may be spread over several lines.
pub(super) fn list<'a>(
    request: &'a Request,
    name: &str,
) -> impl DoubleEndedIterator<Item = &'a [u8]> {
    let lines = request.headers().get_all(name).into_iter();
    lines.flat_map(|line| line.as_bytes().split(|byte| *byte == b',')).map(<[u8]>::trim_ascii)
}

/// A browser hangs up unless one of those that it offered comes back. Clients made for websockify
/// offer `base64` too, which would change the encoding.
fn subprotocol(request: &Request) -> Option<HeaderValue> {
    let offered = list(request, SEC_WEBSOCKET_PROTOCOL.as_str())
        .filter(|name| !name.is_empty() && name.iter().all(u8::is_ascii_graphic));
    HeaderValue::from_bytes(offered.min_by_key(|name| *name != b"binary")?).ok()
}
