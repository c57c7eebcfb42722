//! How values are laid out in a packet.
//!
//! A type with one obvious layout implements `Wire`. Any other layout is a marker type, which a
//! declaration names after `as`: `Text<'a> as Padded<Narrow, 30>` uses `Wire<Padded<Narrow, 30>>`.

mod build;
mod lists;
#[cfg(feature = "samples")]
pub(crate) mod sample;
mod scalars;
mod strings;

pub(crate) use super::trace::Tracer;
pub(crate) use build::{Build, builds, member};
pub use build::{Command, Value};
pub(crate) use lists::*;
pub(crate) use scalars::*;
pub(crate) use strings::*;

use super::{Error, Reader, Writer};
use crate::{Capabilities, Capability};

/// The one obvious layout of a type.
pub(crate) struct Plain;

/// A layout that depends on what the client understands.
pub(crate) struct ByVersion;

/// A value that can be read and written in the layout `As`.
pub(crate) trait Wire<'a, As = Plain>: Copy {
    /// A layout of known size must accept any bytes, so that lists of it need no checking.
    const SIZE: Size = Size::Varies;

    /// Tells apart the layouts in which lists hold one type; see `elements!`.
    const FORM: u8 = 0;

    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error>;

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error>;
}

impl<'a, T: Tracer> Reader<'a, T> {
    #[inline(always)]
    pub(crate) fn is_traced(&self) -> bool {
        T::IS_ON
    }

    /// Takes the field `name`, and names it in any error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn field<As, V: Wire<'a, As>>(
        &mut self,
        name: &'static &'static str,
    ) -> Result<V, Error> {
        self.begin::<As, V>(name);
        let value = V::read(self).map_err(|error| error.in_field(name))?;
        self.end();
        Ok(value)
    }

    /// Takes an element of a list or an array.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn element<As, V: Wire<'a, As>>(&mut self) -> Result<V, Error> {
        self.begin::<As, V>("");
        let value = V::read(self)?;
        self.end();
        Ok(value)
    }

    /// Takes a field that `read` finds the end of, since no layout could.
    #[inline]
    pub(crate) fn part<V>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(&mut Self) -> Result<V, Error>,
    ) -> Result<V, Error> {
        self.begin::<Plain, V>(name);
        let value = read(self)?;
        self.end();
        Ok(value)
    }
}

/// Which of its layouts an element of a list is in, and its place in the list.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub(crate) id: u8,
    pub(crate) index: u16,
}

/// How many bytes a layout takes, worked out at compile time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    /// It depends on the value.
    Varies,
    /// `base` bytes, and `extra` more for a client that has `gate`.
    Known { base: u16, extra: u16, gate: Capability },
}

impl Size {
    pub(crate) const fn exactly(bytes: usize) -> Self {
        Self::either(bytes, Capability::ENHANCED, bytes)
    }

    /// `old` bytes before `gate`, and `new` from it on.
    pub(crate) const fn either(old: usize, gate: Capability, new: usize) -> Self {
        Self::Known { base: old as u16, extra: (new - old) as u16, gate }
    }

    /// This size for a client that has `gate`, and nothing for others.
    pub(crate) const fn only_with(self, gate: Capability) -> Self {
        match self {
            Self::Known { base, extra: 0, .. } => Self::Known { base: 0, extra: base, gate },
            _ => Self::Varies,
        }
    }

    pub(crate) const fn then(self, next: Self) -> Self {
        match (self, next) {
            (Self::Known { base: plain, extra: 0, .. }, Self::Known { base, extra, gate })
            | (Self::Known { base, extra, gate }, Self::Known { base: plain, extra: 0, .. }) => {
                Self::Known { base: base + plain, extra, gate }
            }
            _ => Self::Varies,
        }
    }

    #[inline]
    pub(crate) const fn of(self, caps: Capabilities) -> Option<usize> {
        match self {
            Self::Varies => None,
            Self::Known { base, extra, gate } => {
                Some(base as usize + if caps.has(gate) { extra as usize } else { 0 })
            }
        }
    }
}
