use core::ops::Range;

use super::cipher::Md5Cipher;
use super::huffman::{Decompressor, Progress};
use super::{Framer, StreamError};
use crate::Capabilities;
use crate::packet::Side;
use crate::wire::Opcode;

/// Reads what a server sends over one connection, as frames.
///
/// Packets gather in a buffer that the caller lends to each call and leaves alone between them.
/// One of [`MAX_FRAME`](super::MAX_FRAME) bytes holds any packet.
#[derive(Clone, Debug)]
pub struct ServerStream {
    framer: Framer,
    decompressor: Option<Decompressor>,
    cipher: Option<Md5Cipher>,
    /// The part of the buffer that has not been handed out yet.
    waiting: Range<usize>,
}

impl ServerStream {
    /// The replies on a login connection, which are neither compressed nor encrypted.
    pub const fn login(framer: Framer) -> Self {
        Self { framer, decompressor: None, cipher: None, waiting: 0..0 }
    }

    /// The replies on a game connection, which are compressed, and encrypted if the client's are.
    pub fn game(framer: Framer, cipher: Option<Md5Cipher>) -> Self {
        Self { framer, decompressor: Some(Decompressor::new()), cipher, waiting: 0..0 }
    }

    /// Frames from here on for a client with these capabilities.
    pub const fn set_capabilities(&mut self, capabilities: Capabilities) {
        self.framer = self.framer.with_capabilities(capabilities);
    }

    /// How many bytes wait in the buffer. At the end of a stream, any mean that it was cut short.
    pub fn buffered(&self) -> usize {
        self.waiting.len()
    }

    /// The next frame, advancing `input` past what was used. `None` means that all of `input` has
    /// been taken and more is needed.
    #[inline]
    pub fn read<'b>(
        &mut self,
        input: &mut &[u8],
        buffer: &'b mut [u8],
    ) -> Result<Option<&'b [u8]>, StreamError> {
        loop {
            let waiting = buffer.get(self.waiting.clone()).unwrap_or_default();
            if let Some(frame) = self.framer.split(Side::Server, &mut &*waiting)? {
                let frame = self.waiting.start..self.waiting.start + frame.len();
                self.waiting.start = frame.end;
                return Ok(Some(&buffer[frame]));
            }
            if waiting.len() == buffer.len() {
                return Err(StreamError::TooLong(Opcode(waiting.first().copied().unwrap_or(0))));
            }
            let kept = waiting.len();
            if kept > 0 && self.waiting.start > 0 {
                buffer.copy_within(self.waiting.clone(), 0);
            }
            let Progress { read, written } = self.fill(input, &mut buffer[kept..]);
            *input = &input[read..];
            self.waiting = 0..kept + written;
            if read + written == 0 {
                return Ok(None);
            }
        }
    }

    fn fill(&mut self, input: &[u8], out: &mut [u8]) -> Progress {
        match (&mut self.decompressor, &mut self.cipher) {
            (None, _) => {
                let length = input.len().min(out.len());
                out[..length].copy_from_slice(&input[..length]);
                Progress { read: length, written: length }
            }
            (Some(decompressor), None) => decompressor.decompress(input, out),
            (Some(decompressor), Some(cipher)) => {
                let mut piece = [0; 256];
                let piece = &mut piece[..input.len().min(256)];
                piece.copy_from_slice(&input[..piece.len()]);
                // The cipher moves on only as far as the decompressor gets.
                cipher.clone().apply(piece);
                let progress = decompressor.decompress(piece, out);
                cipher.apply(&mut piece[..progress.read]);
                progress
            }
        }
    }
}
