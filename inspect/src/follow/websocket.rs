//! Taking the game's bytes out of a connection that may be a WebSocket.

use std::io::{Cursor, Write};
use std::mem;

use flate2::write::DeflateDecoder;
use runewire_core::packet::Side;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Data, OpCode};

/// The longest HTTP request or response that opens one.
pub(super) const LONGEST_HANDSHAKE: usize = 8 << 10;

const REQUEST: &[u8] = b"GET ";

/// The layer between TCP and the game, if there is one.
pub(super) enum Transport {
    /// The client's first bytes, while they may be the start of a request.
    Undecided(Vec<u8>),
    Plain,
    WebSocket(Box<[Direction; 2]>),
}

impl Default for Transport {
    fn default() -> Self {
        Self::Undecided(Vec::new())
    }
}

impl Transport {
    /// The game's bytes among the next from one side, and why no more will come, if none will.
    pub(super) fn unwrap(&mut self, from: Side, bytes: Vec<u8>) -> (Vec<u8>, Option<String>) {
        match self {
            Self::Undecided(start) if from == Side::Client => {
                start.extend(bytes);
                if start.len() < REQUEST.len() && REQUEST.starts_with(start) {
                    return Default::default();
                }
                let start = mem::take(start);
                *self = match start.starts_with(REQUEST) {
                    true => Self::WebSocket(Box::default()),
                    false => Self::Plain,
                };
                self.unwrap(from, start)
            }
            Self::Undecided(_) | Self::Plain => (bytes, None),
            Self::WebSocket(directions) => {
                let (direction, mut out) = (&mut directions[from as usize], Vec::new());
                if direction.is_lost {
                    return Default::default();
                }
                let loss = direction.read(from, &bytes, &mut out).err();
                direction.is_lost = loss.is_some();
                (out, loss.map(|why| format!("the WebSocket {why}")))
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Direction {
    has_shaken_hands: bool,
    is_lost: bool,
    /// Part of the handshake, or of a frame's header.
    waiting: Vec<u8>,
    /// The frame under way, with how much of its payload has come and how much there is.
    frame: Option<(FrameHeader, u64, u64)>,
    /// Whether the message under way is binary, and whether it is compressed.
    message: (bool, bool),
    inflater: Option<DeflateDecoder<Vec<u8>>>,
}

impl Direction {
    fn read(&mut self, from: Side, bytes: &[u8], out: &mut Vec<u8>) -> Result<(), &'static str> {
        let mut input = mem::take(&mut self.waiting);
        input.extend(bytes);
        let mut rest = &mut input[..];
        if !self.has_shaken_hands {
            let Some(length) = handshake(from, rest)? else {
                self.waiting = input;
                return Ok(());
            };
            (self.has_shaken_hands, rest) = (true, &mut rest[length..]);
        }
        loop {
            let (header, before, length) = match self.frame.take() {
                Some(frame) => frame,
                None => {
                    let mut cursor = Cursor::new(&*rest);
                    let header = FrameHeader::parse(&mut cursor).map_err(|_| "has a bad frame")?;
                    let Some((header, length)) = header else { break };
                    let used = cursor.position() as usize;
                    rest = &mut rest[used..];
                    (header, 0, length)
                }
            };
            let payload;
            (payload, rest) = rest.split_at_mut((length - before).min(rest.len() as u64) as usize);
            let mask =
                header.mask.unwrap_or_default().into_iter().cycle().skip(before as usize % 4);
            payload.iter_mut().zip(mask).for_each(|(byte, mask)| *byte ^= mask);
            let done = before + payload.len() as u64;
            self.take_payload(&header, payload, done == length, out)?;
            if done < length {
                self.frame = Some((header, done, length));
                break;
            }
        }
        self.waiting = rest.to_vec();
        Ok(())
    }

    fn take_payload(
        &mut self,
        header: &FrameHeader,
        payload: &[u8],
        ends_frame: bool,
        out: &mut Vec<u8>,
    ) -> Result<(), &'static str> {
        match header.opcode {
            OpCode::Control(_) => return Ok(()),
            OpCode::Data(Data::Continue) => {}
            OpCode::Data(kind) => self.message = (kind == Data::Binary, header.rsv1),
        }
        let (is_binary, is_compressed) = self.message;
        let inflated;
        let payload = if is_compressed {
            // The sender leaves this off the end of each message.
            let end: &[u8] = if header.is_final && ends_frame { b"\0\0\xFF\xFF" } else { b"" };
            let inflater = self.inflater.get_or_insert_with(|| DeflateDecoder::new(Vec::new()));
            let written = inflater.write_all(&[payload, end].concat());
            written
                .and_then(|()| inflater.flush())
                .map_err(|_| "has a message that does not inflate")?;
            inflated = mem::take(inflater.get_mut());
            &inflated
        } else {
            payload
        };
        if is_binary {
            out.extend(payload);
        }
        Ok(())
    }
}

/// The length of the request or response that `bytes` begin with, once it is whole.
fn handshake(from: Side, bytes: &[u8]) -> Result<Option<usize>, &'static str> {
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let head = &bytes[..bytes.len().min(LONGEST_HANDSHAKE)];
    let parsed = match from {
        Side::Client => httparse::Request::new(&mut headers).parse(head),
        Side::Server => httparse::Response::new(&mut headers).parse(head),
    };
    let upgrades = |header: &httparse::Header<'_>| {
        header.name.eq_ignore_ascii_case("upgrade")
            && header.value.eq_ignore_ascii_case(b"websocket")
    };
    match parsed {
        Ok(httparse::Status::Complete(length)) if headers.iter().any(upgrades) => Ok(Some(length)),
        Ok(httparse::Status::Partial) if head.len() < LONGEST_HANDSHAKE => Ok(None),
        _ => Err("was not opened: this is no upgrade"),
    }
}
