//! Moving through the bytes of one packet.

use super::trace::{Mark, Tracer};
use super::{Error, ErrorKind};
use crate::Capabilities;
use core::any::type_name;

/// Takes big-endian values from the front of a slice. `T` is for this crate's own use.
#[derive(Clone, Copy)]
pub struct Reader<'a, T = ()> {
    rest: &'a [u8],
    total: usize,
    caps: Capabilities,
    tracer: T,
}

impl<'a> Reader<'a> {
    /// Starts at the first of `bytes`, which are laid out for a client with `caps`.
    #[inline]
    pub const fn new(bytes: &'a [u8], caps: Capabilities) -> Self {
        Self::traced(bytes, caps, ())
    }
}

impl<'a, T> Reader<'a, T> {
    #[inline]
    pub(crate) const fn traced(bytes: &'a [u8], caps: Capabilities, tracer: T) -> Self {
        Self { rest: bytes, total: bytes.len(), caps, tracer }
    }

    /// Tells the tracer that a `V` in the layout `As` begins here.
    #[inline(always)]
    pub(crate) fn begin<As, V>(&self, name: &'static str)
    where
        T: Tracer,
    {
        if T::IS_ON {
            let (kind, layout) = (type_name::<V>(), type_name::<As>());
            self.tracer.note(Mark::Begin { offset: self.offset(), name, kind, layout });
        }
    }

    #[inline(always)]
    pub(crate) fn end(&self)
    where
        T: Tracer,
    {
        if T::IS_ON {
            self.tracer.note(Mark::End { offset: self.offset() });
        }
    }

    /// Goes on as for a client with `caps`, and gives those that held before.
    pub(crate) const fn replace_capabilities(&mut self, caps: Capabilities) -> Capabilities {
        core::mem::replace(&mut self.caps, caps)
    }

    /// What the client understands.
    #[inline]
    pub const fn capabilities(&self) -> Capabilities {
        self.caps
    }

    /// How many bytes have been taken.
    #[inline]
    pub const fn offset(&self) -> usize {
        self.total - self.rest.len()
    }

    /// The bytes not yet taken.
    #[inline]
    pub const fn remaining(&self) -> &'a [u8] {
        self.rest
    }

    /// Takes `count` bytes.
    #[inline]
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], Error> {
        let Some((taken, rest)) = self.rest.split_at_checked(count) else {
            return Err(self.error(ErrorKind::Truncated));
        };
        self.rest = rest;
        Ok(taken)
    }

    /// Takes `N` bytes.
    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let Some((taken, rest)) = self.rest.split_first_chunk() else {
            return Err(self.error(ErrorKind::Truncated));
        };
        self.rest = rest;
        Ok(*taken)
    }

    /// Takes a byte.
    #[inline]
    pub fn u8(&mut self) -> Result<u8, Error> {
        self.array().map(u8::from_be_bytes)
    }

    /// Takes two bytes.
    #[inline]
    pub fn u16(&mut self) -> Result<u16, Error> {
        self.array().map(u16::from_be_bytes)
    }

    /// Takes four bytes.
    #[inline]
    pub fn u32(&mut self) -> Result<u32, Error> {
        self.array().map(u32::from_be_bytes)
    }

    /// Takes `count` bytes, or all that are left if those are fewer.
    #[inline]
    pub(crate) fn at_most(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(count.min(self.rest.len()));
        self.rest = rest;
        taken
    }

    /// Takes `mark` if it comes next, and says whether it did.
    #[inline]
    pub(crate) fn skip_over(&mut self, mark: &[u8]) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    #[inline]
    pub(crate) const fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    #[inline]
    pub(crate) const fn error(&self, kind: ErrorKind) -> Error {
        core::hint::cold_path();
        Error::new(kind, self.offset())
    }
}

/// Puts big-endian values into a slice.
///
/// What does not fit is counted but not stored, and [`finish`](Self::finish) reports it. So an
/// empty slice measures a packet by the very code that writes it.
pub struct Writer<'o> {
    out: &'o mut [u8],
    offset: usize,
    caps: Capabilities,
}

impl<'o> Writer<'o> {
    /// Starts at the front of `out`, to lay bytes out for a client with `caps`.
    #[inline]
    pub const fn new(out: &'o mut [u8], caps: Capabilities) -> Self {
        Self { out, offset: 0, caps }
    }

    /// What the client understands.
    #[inline]
    pub const fn capabilities(&self) -> Capabilities {
        self.caps
    }

    /// How many bytes have been put.
    #[inline]
    pub const fn offset(&self) -> usize {
        self.offset
    }

    /// Puts these bytes.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        if let Some(space) = self.reserve(bytes.len()) {
            space.copy_from_slice(bytes);
        }
    }

    /// Puts a byte.
    #[inline]
    pub fn u8(&mut self, value: u8) {
        self.bytes(&[value]);
    }

    /// Puts two bytes.
    #[inline]
    pub fn u16(&mut self, value: u16) {
        self.bytes(&value.to_be_bytes());
    }

    /// Puts four bytes.
    #[inline]
    pub fn u32(&mut self, value: u32) {
        self.bytes(&value.to_be_bytes());
    }

    /// The number of bytes written, if all of them fitted.
    #[inline]
    pub fn finish(self) -> Result<usize, Error> {
        if self.offset > self.out.len() {
            return Err(Error::new(ErrorKind::BufferTooSmall, self.out.len()));
        }
        Ok(self.offset)
    }

    #[inline]
    pub(crate) fn zeros(&mut self, count: usize) {
        if let Some(space) = self.reserve(count) {
            space.fill(0);
        }
    }

    /// Moves on by `count` bytes, and returns them to be filled if they fit.
    #[inline]
    pub(crate) fn reserve(&mut self, count: usize) -> Option<&mut [u8]> {
        let start = self.offset;
        self.offset = start.saturating_add(count);
        self.out.get_mut(start..self.offset)
    }

    /// A second writer, to fill in a length at `offset` now that it is known.
    #[inline]
    pub(crate) fn back_at(&mut self, offset: usize) -> Writer<'_> {
        Writer { out: self.out, offset, caps: self.caps }
    }

    /// Puts what `body` writes, after two bytes that give its length.
    #[inline]
    pub(crate) fn measured(
        &mut self,
        body: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let start = self.offset;
        self.u16(0);
        body(self)?;
        let length = u16::try_from(self.offset - start - 2);
        self.back_at(start).u16(length.map_err(|_| Error::new(ErrorKind::TooLong, start))?);
        Ok(())
    }

    /// Calls `field` invalid, unless `holds`.
    #[inline]
    pub(crate) fn check(&self, holds: bool, field: &'static &'static str) -> Result<(), Error> {
        self.require(holds, ErrorKind::Invalid).map_err(|error| error.in_field(field))
    }

    /// Fails with `kind` at the current offset, unless `holds`.
    #[inline]
    pub(crate) fn require(&self, holds: bool, kind: ErrorKind) -> Result<(), Error> {
        if holds { Ok(()) } else { Err(self.error(kind)) }
    }

    #[inline]
    pub(crate) const fn error(&self, kind: ErrorKind) -> Error {
        core::hint::cold_path();
        Error::new(kind, self.offset)
    }
}

// The bytes may hold a password, so neither cursor shows them.
impl core::fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Reader").field("offset", &self.offset()).finish_non_exhaustive()
    }
}

impl core::fmt::Debug for Writer<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Writer").field("offset", &self.offset).finish_non_exhaustive()
    }
}
