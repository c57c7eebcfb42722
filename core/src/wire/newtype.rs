//! Integers that mean something. Any value is allowed, so naming one later breaks nobody.

/// Declares newtypes over an integer, with names for the known values.
macro_rules! codes {
    ($($(#[$doc:meta])* pub struct $name:ident($int:ty) {
        $($(#[$code_doc:meta])* $code:ident = $value:expr,)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub $int);

        impl $name {
            $($(#[$code_doc])* pub const $code: Self = Self($value);)*
        }

        transparent!($name($int));
    )*};
}

/// Declares sets of bits, as `codes!` does, with the operations of a set.
macro_rules! flags {
    ($($(#[$doc:meta])* pub struct $name:ident($int:ty) $bits:tt)*) => {$(
        codes! { $(#[$doc])* pub struct $name($int) $bits }

        impl $name {
            /// No flag set.
            pub const NONE: Self = Self(0);

            /// Whether all of `flags` are set.
            pub const fn contains(self, flags: Self) -> bool {
                self.0 & flags.0 == flags.0
            }

            /// These flags, with `flags` set or cleared.
            #[must_use]
            pub const fn with(self, flags: Self, set: bool) -> Self {
                Self(if set { self.0 | flags.0 } else { self.0 & !flags.0 })
            }
        }

        impl core::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }
    )*};
}

/// Makes a newtype travel, serialize and deserialize as the integer inside it.
macro_rules! transparent {
    ($name:ident($int:ty)) => {
        const _: () = {
            use $crate::wire::{
                Error, Reader, Writer,
                codec::{Size, Tracer, Wire, builds},
            };

            impl Wire<'_> for $name {
                const SIZE: Size = Size::exactly(size_of::<$int>());

                #[inline]
                fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
                    reader.array().map(|bytes| Self(<$int>::from_be_bytes(bytes)))
                }

                #[inline]
                fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
                    writer.bytes(&self.0.to_be_bytes());
                    Ok(())
                }
            }

    builds!(for $name => |value| <$int>::build(value).map(Self););

            #[cfg(feature = "samples")]
            use $crate::wire::codec::sample::{Sample, Source, any, samples};
            #[cfg(feature = "samples")]
    samples!(for $name => |source| Self(any(source)););

            #[cfg(feature = "serde")]
            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    self.0.serialize(to)
                }
            }

            #[cfg(feature = "serde")]
            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    <$int>::deserialize(from).map(Self)
                }
            }
        };
    };
}
