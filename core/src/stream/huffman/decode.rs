use core::fmt;

use super::codes::{CODES, END, LONGEST};

/// The bits that one look-up examines.
const WINDOW: usize = 12;
/// The most bytes that one look-up yields.
const RUN: usize = 4;
/// Look-ups for each refill of at least 56 bits. Each can take a window and 7 bits of padding.
const ROUND: usize = 3;

/// Turns a compressed stream back into the bytes of its packets.
///
/// Every sequence of bits is valid, so this cannot fail. It does not report where packets end:
/// framing finds that.
#[derive(Clone, Default)]
pub struct Decompressor {
    /// Input that is not yet decoded, from the high bit down.
    bits: u64,
    len: u32,
}

/// How far [`Decompressor::decompress`] got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Bytes taken from the start of the input.
    pub read: usize,
    /// Bytes placed at the start of the output.
    pub written: usize,
}

impl Decompressor {
    /// A decompressor at the start of a stream.
    pub const fn new() -> Self {
        Self { bits: 0, len: 0 }
    }

    /// Decodes until `input` runs out or `out` is full. The input may be split anywhere. What
    /// follows the written bytes in `out` may be overwritten too.
    ///
    /// If this fills `out`, call it again with the unread input, even if there is none: a few
    /// bytes may still be waiting inside.
    pub fn decompress(&mut self, input: &[u8], out: &mut [u8]) -> Progress {
        let bulk = self.by_words(input, out);
        let rest = self.by_symbols(&input[bulk.read..], &mut out[bulk.written..]);
        Progress { read: bulk.read + rest.read, written: bulk.written + rest.written }
    }

    /// Decodes for as long as both buffers have room to spare, with no branch on their content.
    fn by_words(&mut self, input: &[u8], out: &mut [u8]) -> Progress {
        let Self { mut bits, mut len } = *self;
        let (mut read, mut written) = (0, 0);
        while let Some(word) = input[read..].first_chunk()
            && let Some(room) = out[written..].first_chunk_mut::<{ ROUND * RUN }>()
        {
            // Part of a byte may come in early. The next refill sets the same bits again.
            bits |= u64::from_be_bytes(*word) >> len;
            read += (63 - len as usize) / 8;
            len |= 56;

            let (mut left, mut filled) = (len, 0);
            for _ in 0..ROUND {
                let run = &RUNS[window(bits << (len - left))];
                room[filled..filled + RUN].copy_from_slice(&run.bytes);
                filled += usize::from(run.count);
                left = (left - u32::from(run.bits)) & u32::from(run.align);
            }
            bits <<= len - left;
            len = left;
            written += filled;
        }
        *self = Self { bits: bits & !(u64::MAX >> len), len };
        Progress { read, written }
    }

    fn by_symbols(&mut self, input: &[u8], out: &mut [u8]) -> Progress {
        let (mut read, mut written) = (0, 0);
        loop {
            let run = &RUNS[window(self.bits)];
            let symbol = if run.count == 0 { END } else { run.bytes[0].into() };
            let mut used = u32::from(CODES[symbol].0);
            if used > self.len {
                let Some(&byte) = input.get(read) else { break };
                self.bits |= u64::from(byte) << (56 - self.len);
                self.len += 8;
                read += 1;
                continue;
            }
            if symbol == END {
                used += (self.len - used) % 8;
            } else {
                let Some(slot) = out.get_mut(written) else { break };
                *slot = run.bytes[0];
                written += 1;
            }
            self.bits <<= used;
            self.len -= used;
        }
        Progress { read, written }
    }
}

impl fmt::Debug for Decompressor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The waiting bits could be part of a key.
        f.debug_struct("Decompressor").finish_non_exhaustive()
    }
}

#[inline]
const fn window(bits: u64) -> usize {
    (bits >> (64 - WINDOW)) as usize
}

/// The whole codes at the start of a window, up to the end of a packet.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Run {
    bytes: [u8; RUN],
    count: u8,
    bits: u8,
    /// A mask for the number of bits left, which drops the padding if the packet ends here.
    align: u8,
}

static RUNS: [Run; 1 << WINDOW] = {
    let first = first_symbols();
    let mut runs = [Run { bytes: [0; RUN], count: 0, bits: 0, align: !0 }; 1 << WINDOW];
    let mut index = 0;
    while index < runs.len() {
        let run = &mut runs[index];
        while (run.count as usize) < RUN {
            let symbol = first[(index << run.bits) % first.len()] as usize;
            let bits = run.bits + CODES[symbol].0;
            if bits as usize > WINDOW {
                break;
            }
            run.bits = bits;
            if symbol == END {
                run.align = !7;
                break;
            }
            run.bytes[run.count as usize] = symbol as u8;
            run.count += 1;
        }
        index += 1;
    }
    runs
};

/// The symbol that each window starts with. The build fails unless there is exactly one.
const fn first_symbols() -> [u16; 1 << WINDOW] {
    const UNSET: u16 = u16::MAX;
    let mut first = [UNSET; 1 << WINDOW];
    let (mut symbol, mut covered) = (0, 0);
    while symbol < CODES.len() {
        let (len, code) = CODES[symbol];
        assert!(len as usize <= LONGEST);
        let spare = WINDOW - len as usize;
        let mut index = (code as usize) << spare;
        while index >> spare == code as usize {
            assert!(first[index] == UNSET, "one code is the start of another");
            first[index] = symbol as u16;
            index += 1;
            covered += 1;
        }
        symbol += 1;
    }
    assert!(covered == first.len(), "some bits start no code");
    first
}
