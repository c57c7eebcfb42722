//! Layouts of lists: the layout of an element, and a way to find where the list ends.

use super::{Charset, Count, Form, Name, Plain, Prefixed, Size, Terminated, Utf8, Wide};
use super::{Tracer, Wire};
use crate::wire::text::Encoded;
use crate::wire::{Element, Error, ErrorKind, List, Reader, Serial, Text, Writer, list::Stored};
use core::marker::PhantomData;

/// Lets lists hold these types, in their plain layout or in any of the layouts named.
macro_rules! elements {
    ($type:ty) => { elements!($type: $crate::wire::codec::Plain); };
    ($type:ty: $($as:ty),+) => {
        impl<'a> $crate::wire::Element<'a> for $type {
            #[inline]
            fn decode(reader: &mut Reader<'a>, form: Form) -> Option<Self> {
                $(if form.id == <Self as Wire<'a, $as>>::FORM {
                    return <Self as Wire<'a, $as>>::read(reader).ok();
                })+
                None
            }
        }
    };
}
pub(crate) use elements;

impl<'a, T: Element<'a>> List<'a, T> {
    /// The `len` elements that lie between `start` and `end`.
    #[inline]
    pub(crate) fn between<R: Tracer>(
        start: Reader<'a, R>,
        end: &Reader<'a, R>,
        len: usize,
        form: u8,
    ) -> Result<Self, Error> {
        let len = len.try_into().map_err(|_| start.error(ErrorKind::TooLong))?;
        let bytes = &start.remaining()[..end.offset() - start.offset()];
        Ok(Self(Stored::Wire { bytes, caps: start.capabilities(), len, form }))
    }

    /// Checks and takes `len` elements.
    #[inline]
    pub(crate) fn read_exactly<As>(
        reader: &mut Reader<'a, impl Tracer>,
        len: usize,
    ) -> Result<Self, Error>
    where
        T: Wire<'a, As>,
    {
        let start = *reader;
        if let Some(size) = T::SIZE.of(reader.capabilities()).filter(|_| !reader.is_traced()) {
            reader.bytes(size.saturating_mul(len))?;
        } else {
            for _ in 0..len {
                // Every element takes a byte, so a count cannot ask for more work than the packet.
                if reader.is_empty() {
                    return Err(reader.error(ErrorKind::Truncated));
                }
                reader.element::<As, T>()?;
            }
        }
        Self::between(start, reader, len, T::FORM)
    }

    /// Checks and takes elements until the bytes that remain satisfy `ends`.
    #[inline]
    pub(crate) fn read_until<As>(
        reader: &mut Reader<'a, impl Tracer>,
        ends: impl Fn(&[u8]) -> bool,
    ) -> Result<Self, Error>
    where
        T: Wire<'a, As>,
    {
        let (start, mut len) = (*reader, 0);
        while !ends(reader.remaining()) {
            reader.element::<As, T>()?;
            len += 1;
        }
        Self::between(start, reader, len, T::FORM)
    }

    /// The bytes that it was read from, if they are in the layout `As`.
    pub(crate) fn as_read<As>(&self) -> Option<&'a [u8]>
    where
        T: Wire<'a, As>,
    {
        match self.0 {
            Stored::Wire { bytes, form, .. } if form == T::FORM => Some(bytes),
            _ => None,
        }
    }

    /// Writes the elements and nothing around them.
    #[inline]
    pub(crate) fn write_all<As>(&self, writer: &mut Writer<'_>) -> Result<(), Error>
    where
        T: Wire<'a, As>,
    {
        match self.0 {
            Stored::Items(items) => items.iter().try_for_each(|item| item.write(writer)),
            Stored::Wire { .. } => self.iter().try_for_each(|item| item.write(writer)),
        }
    }
}

/// Follows the number of its elements.
pub(crate) struct Counted<N, As = Plain>(PhantomData<(N, As)>);

impl<'a, N: Count, As, T: Element<'a> + Wire<'a, As>> Wire<'a, Counted<N, As>> for List<'a, T> {
    #[inline]
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let len = N::read_count(reader)?;
        Self::read_exactly(reader, len)
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        N::write_count(self.len(), writer)?;
        self.write_all(writer)
    }
}

/// Runs to the end of the packet.
pub(crate) struct ToEnd<As = Plain>(PhantomData<As>);

impl<'a, As, T: Element<'a> + Wire<'a, As>> Wire<'a, ToEnd<As>> for List<'a, T> {
    #[inline]
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        match T::SIZE.of(reader.capabilities()) {
            Some(size) => Self::read_exactly(reader, reader.remaining().len().div_ceil(size)),
            None => Self::read_until(reader, <[u8]>::is_empty),
        }
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        self.write_all(writer)
    }
}

/// Ends with `BYTES` zeros where an element would begin. Clients also stop at the packet's end.
pub(crate) struct UntilZero<const BYTES: usize, As = Plain>(PhantomData<As>);

impl<'a, const BYTES: usize, As, T> Wire<'a, UntilZero<BYTES, As>> for List<'a, T>
where
    T: Element<'a> + Wire<'a, As>,
{
    #[inline]
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let ends = |rest: &[u8]| rest.first_chunk().is_none_or(|first| *first == [0; BYTES]);
        let list = Self::read_until(reader, ends)?;
        reader.at_most(BYTES);
        Ok(list)
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        self.write_all(writer)?;
        writer.bytes(&[0; BYTES]);
        Ok(())
    }
}

/// Declares the layouts in which lists hold text, each some layout of text and then padding.
macro_rules! lines {
    ($($(#[$doc:meta])* $form:literal $name:ident = $as:ty, pad $pad:literal;)*) => {
        $($(#[$doc])*
        pub(crate) struct $name;

        impl<'a> Wire<'a, $name> for Text<'a> {
            const SIZE: Size = <Self as Wire<$as>>::SIZE.then(Size::exactly($pad));
            const FORM: u8 = $form;

            #[inline]
            fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
                let text = <Self as Wire<$as>>::read(reader)?;
                reader.bytes($pad).map(|_| text)
            }

            #[inline]
            fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
                <Self as Wire<$as>>::write(self, writer).map(|()| writer.zeros($pad))
            }
        })*

        elements!(Text<'a>: $($name),*);
    };
}

lines! {
    /// A character's name, and room for a password that was never used.
    0 SlotName = Name, pad 30;
    /// A line of a book.
    1 BookLine = Terminated<Utf8>, pad 0;
    /// A line of text in a gump.
    2 GumpLine = Prefixed<u16, Wide>, pad 0;
    /// A line of a post, as a server shows it.
    3 ShownLine = Prefixed<u8, Utf8, 2>, pad 0;
    /// A line of a post, as a client sends it.
    4 PostedLine = Posted, pad 0;
}

/// Text that a client posts. ClassicUO gets its length byte wrong, so only the NUL is trusted.
pub(crate) struct Posted;

impl Posted {
    /// A length byte counts the NUL too.
    pub(crate) const LONGEST: usize = 254;
}

impl<'a> Wire<'a, Posted> for Text<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        // Zero means no text and no NUL, unless a longer text has wrapped around to it.
        if reader.u8()? == 0 && Utf8::decode(reader.remaining()).1 <= Posted::LONGEST {
            return Ok(Self::default());
        }
        <Self as Wire<Terminated<Utf8>>>::read(reader)
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let start = writer.offset();
        writer.u8(0);
        <Self as Wire<Terminated<Utf8>>>::write(self, writer)?;
        let length = writer.offset() - start - 1;
        // Text that a client wrote may wrap around, as it did when it was sent.
        let length = if matches!(self.0, Encoded::Utf8(_)) { length % 256 } else { length };
        u8::write_count(length, &mut writer.back_at(start))
    }
}

elements!(u16);
elements!(u32);
elements!(Serial);
