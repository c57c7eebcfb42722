//! Lists that stay in the packet until they are walked.

use super::{Reader, codec::Form};
use crate::Capabilities;
use core::fmt;

/// A list borrowed from a packet or from a slice.
///
/// One from a packet was checked when the packet was parsed, and is decoded as it is walked. It
/// can be written for a client of any other version.
///
/// ```
/// use runewire_core::wire::{List, Serial};
///
/// let list = List::from(&[Serial(1), Serial(2)]);
/// assert_eq!(list.iter().last(), Some(Serial(2)));
/// ```
#[derive(Clone, Copy)]
pub struct List<'a, T>(pub(crate) Stored<'a, T>);

#[derive(Clone, Copy)]
pub(crate) enum Stored<'a, T> {
    Items(&'a [T]),
    Wire { bytes: &'a [u8], caps: Capabilities, len: u16, form: u8 },
}

/// A type that a [`List`] can hold. It cannot be implemented outside this crate.
pub trait Element<'a>: Copy {
    #[doc(hidden)]
    fn decode(reader: &mut Reader<'a>, form: Form) -> Option<Self>;
}

impl<'a, T> List<'a, T> {
    /// The list of these items.
    #[inline]
    pub const fn new(items: &'a [T]) -> Self {
        Self(Stored::Items(items))
    }

    /// How many items it has.
    #[inline]
    pub const fn len(&self) -> usize {
        match self.0 {
            Stored::Items(items) => items.len(),
            Stored::Wire { len, .. } => len as usize,
        }
    }

    /// Whether it has none.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<'a, T: Element<'a>> List<'a, T> {
    /// Its items, by value.
    #[inline]
    pub fn iter(&self) -> Iter<'a, T> {
        Iter { rest: *self, index: 0 }
    }
}

/// The items of a [`List`].
#[derive(Clone)]
pub struct Iter<'a, T> {
    rest: List<'a, T>,
    index: u16,
}

impl<'a, T: Element<'a>> Iterator for Iter<'a, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        match &mut self.rest.0 {
            Stored::Items(items) => items.split_off_first().copied(),
            Stored::Wire { bytes, caps, len, form } => {
                *len = len.checked_sub(1)?;
                let mut reader = Reader::new(bytes, *caps);
                let item = T::decode(&mut reader, Form { id: *form, index: self.index });
                *bytes = reader.remaining();
                self.index += 1;
                item
            }
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.rest.len(), Some(self.rest.len()))
    }
}

impl<'a, T: Element<'a>> ExactSizeIterator for Iter<'a, T> {}

impl<T> fmt::Debug for Iter<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Iter").field("left", &self.rest.len()).finish_non_exhaustive()
    }
}

impl<'a, T: Element<'a>> IntoIterator for List<'a, T> {
    type Item = T;
    type IntoIter = Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

impl<T> Default for List<'_, T> {
    #[inline]
    fn default() -> Self {
        Self::new(&[])
    }
}

impl<'a, T> From<&'a [T]> for List<'a, T> {
    #[inline]
    fn from(items: &'a [T]) -> Self {
        Self::new(items)
    }
}

impl<'a, T, const N: usize> From<&'a [T; N]> for List<'a, T> {
    #[inline]
    fn from(items: &'a [T; N]) -> Self {
        Self::new(items)
    }
}

impl<'a, T: Element<'a> + PartialEq> PartialEq for List<'a, T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<'a, T: Element<'a> + Eq> Eq for List<'a, T> {}

impl<'a, T: Element<'a> + fmt::Debug> fmt::Debug for List<'a, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

#[cfg(feature = "serde")]
impl<'a, T: Element<'a> + serde::Serialize> serde::Serialize for List<'a, T> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.iter())
    }
}
