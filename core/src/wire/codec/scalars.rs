//! Layouts of numbers, places and optional values.

use super::{Plain, Size, Tracer, Wire};
use crate::wire::{Bytes, Error, ErrorKind, Point, Reader, Secret, Writer};
use core::{marker::PhantomData, net::Ipv4Addr};

/// Gives a type a layout that is a conversion to and from another type.
macro_rules! converted {
    ($($type:ty $(as $as:ty)? => $carrier:ty: $from:expr, $into:expr;)*) => {$(
        impl<'a> $crate::wire::codec::Wire<'a $(, $as)?> for $type {
            const SIZE: Size = <$carrier as Wire>::SIZE;

            #[inline]
            fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
                <$carrier as Wire>::read(reader).map($from)
            }

            #[inline]
            fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
                let into: fn(Self) -> $carrier = $into;
                <$carrier as Wire>::write(&into(*self), writer)
            }
        }
    )*};
}
pub(crate) use converted;

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl Wire<'_> for $int {
            const SIZE: Size = Size::exactly(size_of::<Self>());

            #[inline]
            fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
                reader.array().map(Self::from_be_bytes)
            }

            #[inline]
            fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
                writer.bytes(&self.to_be_bytes());
                Ok(())
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 i8 i16 i32);

/// A point whose height takes two bytes.
pub(crate) struct WideZ;

/// The same value `TIMES` times over.
pub(crate) struct Repeated<const TIMES: usize>;

converted! {
    bool => u8: |byte| byte != 0, u8::from;
    bool as u16 => u16: |word| word != 0, u16::from;
    bool as u32 => u32: |word| word != 0, u32::from;
    u16 as Repeated<2> => [u16; 2]: |[first, _]| first, |value| [value; 2];
    Ipv4Addr => u32: Ipv4Addr::from_bits, Ipv4Addr::to_bits;
    Point => ((u16, u16), i8): |((x, y), z)| Point { x, y, z }, |at| ((at.x, at.y), at.z);
    Point as WideZ => ((u16, u16), i16):
        |((x, y), z)| Point { x, y, z: z as i8 }, |at| ((at.x, at.y), at.z.into());
}

impl<'a, A: Wire<'a>, B: Wire<'a>> Wire<'a> for (A, B) {
    const SIZE: Size = A::SIZE.then(B::SIZE);

    #[inline]
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        Ok((A::read(reader)?, B::read(reader)?))
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        self.0.write(writer).and_then(|()| self.1.write(writer))
    }
}

impl<'a, T: Wire<'a> + Default, const N: usize> Wire<'a> for [T; N] {
    const SIZE: Size = match T::SIZE {
        Size::Known { base, extra: 0, .. } => Size::exactly(base as usize * N),
        _ => Size::Varies,
    };

    #[inline]
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = reader.element::<Plain, T>()?;
        }
        Ok(items)
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        self.iter().try_for_each(|item| item.write(writer))
    }
}

impl<'a, As, T: Wire<'a, As>> Wire<'a, As> for Secret<T> {
    const SIZE: Size = T::SIZE;

    #[inline]
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        T::read(reader).map(Self::new)
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        self.expose().write(writer)
    }
}

/// Everything up to the end of the packet.
impl<'a> Wire<'a> for Bytes<'a> {
    #[inline]
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        Ok(Self(reader.at_most(usize::MAX)))
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        writer.bytes(self.0);
        Ok(())
    }
}

/// A last field, which is there only if the packet goes on.
impl<'a, As, T: Wire<'a, As>> Wire<'a, As> for Option<T> {
    #[inline]
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        if reader.is_empty() { Ok(None) } else { T::read(reader).map(Some) }
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        self.map_or(Ok(()), |value| value.write(writer))
    }
}

/// Always written, but read as the default when the packet ends before it does.
pub(crate) struct OrDefault<As = Plain>(PhantomData<As>);

/// Never written as zero, since a zero here would end the list.
pub(crate) struct NonZero;

/// Lets these types be `OrDefault`.
macro_rules! or_default {
    ($($type:ty $(where $generic:ident)?),*) => {$(
        impl<'a, As $(, $generic)?> Wire<'a, OrDefault<As>> for $type where Self: Wire<'a, As> {
            #[inline]
            fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
                let least = <Self as Wire<As>>::SIZE.of(reader.capabilities()).unwrap_or(1);
                if reader.remaining().len() < least {
                    reader.at_most(least);
                    return Ok(Self::default());
                }
                <Self as Wire<As>>::read(reader)
            }

            #[inline]
            fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
                <Self as Wire<As>>::write(self, writer)
            }
        }
    )*};
}
pub(crate) use or_default;

or_default!(bool, u8, u16, i16, u32, crate::wire::Text<'a>, crate::wire::List<'a, T> where T);

impl<'a, const N: usize> Wire<'a, OrDefault> for [i16; N] {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let mut items = [0; N];
        for item in &mut items {
            *item = <i16 as Wire<OrDefault>>::read(reader)?;
        }
        Ok(items)
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        <Self as Wire>::write(self, writer)
    }
}

/// Lets these types be `NonZero`.
macro_rules! non_zero {
    ($($type:ty),*) => {$(
        impl Wire<'_, NonZero> for $type {
            const SIZE: Size = <Self as Wire>::SIZE;

            #[inline]
            fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
                <Self as Wire>::read(reader)
            }

            #[inline]
            fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
                writer.require(*self != Self::default(), ErrorKind::Invalid)?;
                <Self as Wire>::write(self, writer)
            }
        }
    )*};
}

non_zero!(u8, crate::wire::Serial, crate::wire::Cliloc);

/// An integer that says how many of something follow.
pub(crate) trait Count: for<'a> Wire<'a> + TryFrom<usize> + Into<u32> {
    const MAX: usize = u32::MAX as usize >> (32 - 8 * size_of::<Self>());

    #[inline]
    fn read_count(reader: &mut Reader<'_, impl Tracer>) -> Result<usize, Error> {
        Self::read(reader).map(|count| count.into() as usize)
    }

    #[inline]
    fn write_count(count: usize, writer: &mut Writer<'_>) -> Result<(), Error> {
        Self::try_from(count).map_err(|_| writer.error(ErrorKind::TooLong))?.write(writer)
    }
}

impl Count for u8 {}
impl Count for u16 {}
impl Count for u32 {}
