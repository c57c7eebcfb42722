//! Frames to the client.

use runewire_core::service::{MIN_WRITE, Transmit};
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{CloseCode, Control, Data, OpCode};

/// ClassicUO reads each message into a buffer of this size, which it cannot grow mid-message.
const MAX_MESSAGE: usize = 4096;
/// The longest header for a message of that size.
const HEADER: usize = 4;

pub(super) struct Outgoing {
    /// What is left to send of the answer to the handshake.
    response: Vec<u8>,
    /// Only the latest ping is answered, so a client that does not read cannot pile up pongs.
    pong: Option<Vec<u8>>,
    phase: Phase,
}

#[derive(PartialEq)]
enum Phase {
    Open,
    /// The client has asked to close, and is getting what was ready for it.
    Draining,
    /// The client broke the protocol, and gets nothing more but this code.
    Failing(CloseCode),
    Closed,
}

impl Outgoing {
    pub(super) fn new(response: Vec<u8>) -> Self {
        Self { response, pong: None, phase: Phase::Open }
    }

    pub(super) fn answer_ping(&mut self, data: &[u8]) {
        self.pong = Some(data.to_vec());
    }

    pub(super) fn close_when_idle(&mut self) {
        if self.phase == Phase::Open {
            self.phase = Phase::Draining;
        }
    }

    pub(super) fn fail(&mut self, code: CloseCode) {
        if self.phase == Phase::Open {
            self.phase = Phase::Failing(code);
        }
    }

    /// Fills `out` with whole frames, taking the content of messages from `source`.
    pub(super) fn transmit(
        &mut self,
        out: &mut [u8],
        mut source: impl FnMut(&mut [u8]) -> Transmit,
    ) -> Transmit {
        if !self.response.is_empty() {
            let len = self.response.len().min(out.len());
            out[..len].copy_from_slice(&self.response[..len]);
            self.response = self.response.split_off(len);
            return Transmit::Bytes(len);
        }
        match self.phase {
            Phase::Closed => return Transmit::Close,
            Phase::Failing(code) => return Transmit::Bytes(self.close(code, out)),
            Phase::Open | Phase::Draining => {}
        }
        let mut written = self.pong.take().map_or(0, |data| control(Control::Pong, &data, out));
        while self.phase != Phase::Closed && (written == 0 || out.len() - written >= MIN_WRITE) {
            let out = &mut out[written..];
            let room = MAX_MESSAGE.min(out.len() - HEADER);
            written += match source(&mut out[HEADER..][..room]) {
                Transmit::Bytes(len) => frame(OpCode::Data(Data::Binary), len, out),
                Transmit::Idle if self.phase == Phase::Open => break,
                Transmit::Idle | Transmit::Close => self.close(CloseCode::Normal, out),
            };
        }
        if written == 0 { Transmit::Idle } else { Transmit::Bytes(written) }
    }

    fn close(&mut self, code: CloseCode, out: &mut [u8]) -> usize {
        self.phase = Phase::Closed;
        control(Control::Close, &u16::from(code).to_be_bytes(), out)
    }
}

fn control(kind: Control, data: &[u8], out: &mut [u8]) -> usize {
    out[HEADER..][..data.len()].copy_from_slice(data);
    frame(OpCode::Control(kind), data.len(), out)
}

/// Makes a frame of the `len` bytes that stand [`HEADER`] bytes into `out`, and returns its length.
fn frame(opcode: OpCode, len: usize, mut out: &mut [u8]) -> usize {
    let header = FrameHeader { opcode, ..FrameHeader::default() };
    let header_len = header.len(len as u64);
    out.copy_within(HEADER..HEADER + len, header_len);
    header.format(len as u64, &mut out).expect("there is room for the header");
    header_len + len
}
