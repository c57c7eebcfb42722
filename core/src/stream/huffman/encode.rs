use super::codes::{CODES, END, LONGEST};

/// The buffer given to [`compress`] was shorter than [`max_compressed_len`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("compressing this packet needs a buffer of {needed} bytes")]
#[non_exhaustive]
pub struct NoRoom {
    /// The length that would do.
    pub needed: usize,
}

/// The room that [`compress`] needs for a packet of `len` bytes: the longest possible result, and
/// a few bytes to work in.
pub const fn max_compressed_len(len: usize) -> usize {
    len.saturating_mul(LONGEST).saturating_add(CODES[END].0 as usize) / 8 + size_of::<u64>()
}

/// Compresses one packet into the start of `out`, and returns the compressed length. What follows
/// that in `out` may be overwritten too.
///
/// # Errors
///
/// If `out` is shorter than [`max_compressed_len`], however well the packet would compress.
#[inline]
pub fn compress(plain: &[u8], out: &mut [u8]) -> Result<usize, NoRoom> {
    let needed = max_compressed_len(plain.len());
    if out.len() < needed {
        return Err(NoRoom { needed });
    }
    let mut pending = Bits::default();
    let mut written = 0;
    // Five codes and the seven bits that a flush can leave fit in one word.
    let (groups, rest) = plain.as_chunks::<5>();
    for group in groups {
        pending = pending.then(Bits::of_bytes(group));
        written += pending.flush(&mut out[written..]);
    }
    pending = pending.then(Bits::of_bytes(rest)).then(Bits::of(END));
    written += pending.flush(&mut out[written..]);
    Ok(written + usize::from(pending.len > 0))
}

/// The low `len` bits of `value`.
#[derive(Clone, Copy, Default)]
struct Bits {
    value: u64,
    len: u32,
}

impl Bits {
    #[inline]
    fn of(symbol: usize) -> Self {
        let (len, code) = CODES[symbol];
        Self { value: code.into(), len: len.into() }
    }

    #[inline]
    fn of_bytes(bytes: &[u8]) -> Self {
        bytes.iter().fold(Self::default(), |bits, &byte| bits.then(Self::of(byte.into())))
    }

    #[inline]
    fn then(self, next: Self) -> Self {
        Self { value: self.value << next.len | next.value, len: self.len + next.len }
    }

    /// Stores a whole word, which is cheaper than asking how much of it counts. Returns the number
    /// of complete bytes and keeps the odd bits.
    #[inline]
    fn flush(&mut self, out: &mut [u8]) -> usize {
        out[..8].copy_from_slice(&(self.value << (64 - self.len)).to_be_bytes());
        let complete = self.len / 8;
        self.len %= 8;
        complete as usize
    }
}
