//! Frames from the client.
//!
//! Only their headers go through tungstenite. Its message reader would hold a whole message back,
//! and it logs payloads, passwords among them, at trace level.

use std::io::Cursor;

use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{self, CloseCode, Data, OpCode};

const MAX_HEADER: usize = 14;
const MAX_CONTROL: u64 = 125;
const MAX_MESSAGE: u64 = 128 * 1024;
const MALFORMED: Fault = Fault(CloseCode::Protocol, "a WebSocket frame is malformed");
const TOO_LONG: Fault = Fault(CloseCode::Size, "a WebSocket message is too long");

/// What to tell the client, and the log.
#[derive(Clone, Copy)]
pub(super) struct Fault(pub(super) CloseCode, pub(super) &'static str);

/// A frame that needs an answer.
pub(super) enum Control<'a> {
    Ping(&'a [u8]),
    Close,
}

/// Unmasks payloads as they arrive.
#[derive(Default)]
pub(super) struct Incoming {
    /// The part that has come of a header or of a ping.
    partial: Vec<u8>,
    frame: Option<Frame>,
    /// The message that has more frames to come.
    message: Option<Message>,
    closed: bool,
}

struct Frame {
    opcode: OpCode,
    mask: [u8; 4],
    left: usize,
}

struct Message {
    kind: Data,
    len: u64,
}

impl Incoming {
    pub(super) fn is_closed(&self) -> bool {
        self.closed
    }

    /// Appends the content of binary messages to `payload`.
    pub(super) fn receive(
        &mut self,
        mut bytes: &[u8],
        payload: &mut Vec<u8>,
        mut answer: impl FnMut(Control<'_>),
    ) -> Result<(), Fault> {
        while !bytes.is_empty() && !self.closed {
            if self.frame.is_none() {
                self.frame = self.read_header(&mut bytes)?;
            }
            let Some(frame) = &mut self.frame else { break };
            let piece;
            (piece, bytes) = bytes.split_at(frame.left.min(bytes.len()));
            let unmasked =
                piece.iter().zip(frame.mask.iter().cycle()).map(|(byte, key)| byte ^ key);
            match frame.opcode {
                OpCode::Data(Data::Binary) => payload.extend(unmasked),
                OpCode::Control(coding::Control::Ping) => self.partial.extend(unmasked),
                _ => {}
            }
            frame.mask.rotate_left(piece.len() % 4);
            frame.left -= piece.len();
            if frame.left == 0 {
                match frame.opcode {
                    OpCode::Control(coding::Control::Ping) => answer(Control::Ping(&self.partial)),
                    OpCode::Control(coding::Control::Close) => {
                        self.closed = true;
                        answer(Control::Close);
                    }
                    _ => {}
                }
                self.partial.clear();
                self.frame = None;
            }
        }
        Ok(())
    }

    fn read_header(&mut self, bytes: &mut &[u8]) -> Result<Option<Frame>, Fault> {
        let held = self.partial.len();
        self.partial.extend(bytes.iter().take(MAX_HEADER - held));
        let mut cursor = Cursor::new(&self.partial);
        let Some((header, len)) = FrameHeader::parse(&mut cursor).map_err(|_| MALFORMED)? else {
            return Ok(None);
        };
        *bytes = &bytes[cursor.position() as usize - held..];
        self.partial.clear();

        let uses_extension = header.rsv1 || header.rsv2 || header.rsv3;
        let mask = header.mask.filter(|_| !uses_extension).ok_or(MALFORMED)?;
        let opcode = match header.opcode {
            OpCode::Data(kind) => OpCode::Data(self.join_message(kind, len, header.is_final)?),
            control if header.is_final && len <= MAX_CONTROL => control,
            _ => return Err(MALFORMED),
        };
        Ok(Some(Frame { opcode, mask, left: len as usize }))
    }

    /// Returns the kind of message that a data frame is part of.
    fn join_message(&mut self, kind: Data, len: u64, is_last: bool) -> Result<Data, Fault> {
        let (kind, len) = match (self.message.take(), kind) {
            (Some(message), Data::Continue) => (message.kind, message.len.saturating_add(len)),
            (None, Data::Binary | Data::Text) => (kind, len),
            _ => return Err(MALFORMED),
        };
        if len > MAX_MESSAGE {
            return Err(TOO_LONG);
        }
        self.message = (!is_last).then_some(Message { kind, len });
        Ok(kind)
    }
}
