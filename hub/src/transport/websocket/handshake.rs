use std::mem;

use tungstenite::handshake::machine::TryParse;
use tungstenite::handshake::server::{Request, create_response, write_response};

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
                .and_then(|accepted| write_response(&mut response, &accepted))
                .map_err(|_| "the HTTP request does not ask for a WebSocket")?;
            return Ok(Progress::Accepted { response, rest: self.received.split_off(len) });
        }
        if head.len() == MAX_REQUEST {
            return Err("the HTTP request is too long");
        }
        Ok(Progress::Incomplete)
    }
}
