//! The macros in which packets are declared.
//!
//! A body lists what is on the wire, in order:
//!
//! ```text
//! pub name: Type,                     a field in its plain layout
//! pub name: Type as Layout,           a field in another layout (see `wire::codec`)
//! pub name: Type where CAPABILITY,    a field that older clients do not have
//! pub name: Type = value,             a field whose default is not the type's
//! pad [0xED; 4],                      bytes that are written, and skipped when read
//! trailer [0x0A],                     last bytes that are written, and not required when read
//! shows method,                       a value that is serialized beside the fields
//! ```

/// Declares packets: side, opcode, `fixed` or `variable`, description, and the struct.
/// After `by_hand`, the struct's `Wire` is written beside it instead of being derived.
macro_rules! packets {
    ($($side:ident $opcode:literal $sizing:ident $($by_hand:ident)? $description:literal
        $(#[$doc:meta])* pub struct $name:ident $(<$lt:lifetime>)? { $($body:tt)* })*
    ) => {$(
        records! {
            $($by_hand)?
            #[doc = concat!($description, " (", stringify!($side), ", ", stringify!($opcode), ")")]
            #[doc = ""]
            $(#[$doc])*
            pub struct $name $(<$lt>)? { $($body)* }
        }

        impl<'a> $name $(<$lt>)? {
            /// The first byte of the packet.
            pub const OPCODE: Opcode = Opcode($opcode);

            /// Its entry in the table.
            pub const DESCRIPTOR: &'static Descriptor = &Descriptor::$sizing(
                Side::$side, Self::OPCODE, stringify!($name), $description, <Self as Wire>::SIZE,
            );

            /// Reads and checks one whole packet, opcode included.
            #[inline]
            pub fn try_parse(bytes: &'a [u8], caps: Capabilities) -> Result<Self, Error> {
                frame::parse(bytes, caps)
            }
        }

        impl<'a> Declared<'a> for $name $(<$lt>)? {
            const DESCRIPTOR: &'static Descriptor = Self::DESCRIPTOR;
        }
    )*};
}

/// Declares structs that are part of a packet.
macro_rules! records {
    () => {};
    (by_hand $(#[$doc:meta])* pub struct $name:ident $(<$lt:lifetime>)? { $($body:tt)* }
        $($more:tt)*
    ) => {
        record!(struct [$(#[$doc])*] $name [$($lt)?] [settle] { $($body)* });
        records!($($more)*);
    };
    ($(#[$doc:meta])* pub struct $name:ident $(<$lt:lifetime>)? { $($body:tt)* }
        $($more:tt)*
    ) => {
        record!(struct [$(#[$doc])*] $name [$($lt)?] [] { $($body)* });
        record!(wire $name [$($lt)?] { $($body)* });
        records!($($more)*);
    };
}

macro_rules! record {
    (struct [$($doc:tt)*] $name:ident [$($lt:lifetime)?] [$($settle:ident)?] {
        $(pad $lead:tt,)?
        $($(#[$field_doc:meta])* pub $field:ident: $type:ty $(as $as:ty)? $(where $gate:ident)?
            $(= $default:expr)?, $(pad $pad:tt,)?)*
        $(trailer $trailer:tt,)? $(shows $shown:ident,)*
    }) => {
        $($doc)*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name $(<$lt>)? { $($(#[$field_doc])* pub $field: $type,)* }

        impl $(<$lt>)? Default for $name $(<$lt>)? {
            #[inline]
            fn default() -> Self {
                Self { $($field: first!($($default,)? Default::default()),)* }
            }
        }

        #[cfg(feature = "serde")]
        impl $(<$lt>)? serde::Serialize for $name $(<$lt>)? {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                serialize!(to, $name, $($field: self.$field,)* $($shown: self.$shown(),)*)
            }
        }

        #[cfg(feature = "samples")]
        #[allow(unused_mut, unused_variables)]
        impl<'a> Sample<'a> for $name $(<$lt>)? {
            fn sample(source: &mut impl Source<'a>) -> Self {
                let mut value = Self::default();
                $(if true $(&& source.capabilities().has(Capability::$gate))? {
                    value.$field = <$type as Sample<'a $(, $as)?>>::sample(source);
                })*
                $($crate::packet::sample::Settle::$settle(&mut value, source);)?
                value
            }
        }
    };
    (wire $name:ident [$($lt:lifetime)?] {
        $(pad $lead:tt,)?
        $($(#[$field_doc:meta])* pub $field:ident: $type:ty $(as $as:ty)? $(where $gate:ident)?
            $(= $default:expr)?, $(pad $pad:tt,)?)*
        $(trailer $trailer:tt,)? $(shows $shown:ident,)*
    }) => {
        #[allow(unused_variables)]
        impl<'a> Wire<'a> for $name $(<$lt>)? {
            const SIZE: Size = Size::exactly(0 $(+ $lead.len())? $($(+ $pad.len())?)*)
                $(.then(<$type as Wire<'a $(, $as)?>>::SIZE $(.only_with(Capability::$gate))?))*
                $(.then(first!(Size::Varies, $trailer)))?;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read(reader: &mut Reader<'a>) -> Result<Self, Error> {
                $(reader.bytes($lead.len())?;)?
                $(let $field = if true $(&& reader.capabilities().has(Capability::$gate))? {
                    read!(reader, $field: $type $(as $as)?);
                    $field
                } else {
                    first!($($default,)? Default::default())
                };
                $(reader.bytes($pad.len())?;)?)*
                Ok(Self { $($field,)* })
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
                let Self { $($field,)* } = *self;
                $(writer.bytes(&$lead);)?
                $(if true $(&& writer.capabilities().has(Capability::$gate))? {
                    put!(writer, $field $(as $as)?);
                }
                $(writer.bytes(&$pad);)?)*
                $(writer.bytes(&$trailer);)?
                Ok(())
            }
        }
    };
}

/// Declares the sub-commands of a packet: a code of the given width, then a body as above,
/// but with no `pub`, padding in parentheses, and the trailer after the braces.
macro_rules! commands {
    ($($(#[$doc:meta])* pub enum $name:ident<'a>: $int:ty {
        $($(#[$variant_doc:meta])* $code:literal => $variant:ident $({
            $((pad $lead:tt),)?
            $($(#[$field_doc:meta])* $field:ident: $type:ty $(as $as:ty)?, $((pad $pad:tt),)?)*
        })? $(trailer $trailer:tt)?,)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name<'a> {
            $($(#[$variant_doc])* $variant $({ $($(#[$field_doc])* $field: $type,)* })?,)*
            /// A sub-command that has no type here.
            Unknown {
                /// Its code.
                code: $int,
                /// Everything after the code.
                bytes: Bytes<'a>,
            },
        }

        impl $name<'_> {
            /// The number that selects this sub-command on the wire.
            pub const fn code(&self) -> $int {
                match *self {
                    $(Self::$variant { .. } => $code,)*
                    Self::Unknown { code, .. } => code,
                }
            }
        }

        impl Default for $name<'_> {
            fn default() -> Self {
                Self::Unknown { code: <$int>::MAX - 2, bytes: Bytes::default() }
            }
        }

        impl<'a> Wire<'a> for $name<'a> {
            fn read(reader: &mut Reader<'a>) -> Result<Self, Error> {
                read!(reader, code: $int);
                Ok(match code {
                    $($code => {
                        $($(reader.bytes($lead.len())?;)?
                        $(read!(reader, $field: $type $(as $as)?); $(reader.bytes($pad.len())?;)?)*)?
                        Self::$variant $({ $($field,)* })?
                    })*
                    _ => Self::Unknown { code, bytes: <Bytes as Wire>::read(reader)? },
                })
            }

            fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
                writer.bytes(&self.code().to_be_bytes());
                match *self {
                    $(Self::$variant $({ $($field,)* })? => {
                        $($(writer.bytes(&$lead);)?
                        $(put!(writer, $field $(as $as)?); $(writer.bytes(&$pad);)?)*)?
                        $(writer.bytes(&$trailer);)?
                    })*
                    Self::Unknown { bytes, .. } => writer.bytes(bytes.0),
                }
                Ok(())
            }
        }

        #[cfg(feature = "samples")]
        impl<'a> Sample<'a> for $name<'a> {
            fn sample(source: &mut impl Source<'a>) -> Self {
                use $crate::wire::codec::sample::{any, such_that};
                let known: &[$int] = &[$($code,)*];
                match known.get(source.below(known.len() + 1)) {
                    $(Some($code) => Self::$variant $({
                        $($field: <$type as Sample<'a $(, $as)?>>::sample(source),)*
                    })?,)*
                    _ => Self::Unknown {
                        code: such_that(source, |code| !known.contains(code)),
                        bytes: any(source),
                    },
                }
            }
        }

        #[cfg(feature = "serde")]
        impl serde::Serialize for $name<'_> {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                match *self {
                    $(Self::$variant $({ $($field,)* })? => serialize!(to, $name,
                        code: self.code(), subcommand: stringify!($variant), $($($field: $field,)*)?
                    ),)*
                    Self::Unknown { code, bytes } => {
                        serialize!(to, $name, code: code, subcommand: "Unknown", bytes: bytes,)
                    }
                }
            }
        }
    )*};
}

/// Reads fields into variables of the same names, naming the field in any error.
macro_rules! read {
    ($reader:ident, $($field:ident $(: $type:ty)? $(as $as:ty)?),+ $(,)?) => {$(
        let $field $(: $type)? = <_ as Wire<'_, first_type!($($as,)? Plain)>>::read($reader)
            .map_err(|error| error.in_field(&stringify!($field)))?;
    )+};
}

/// Writes variables, naming the variable in any error.
macro_rules! put {
    ($writer:ident, $($field:ident $(as $as:ty)?),+ $(,)?) => {$(
        <_ as Wire<'_, first_type!($($as,)? Plain)>>::write(&$field, $writer)
            .map_err(|error| error.in_field(&stringify!($field)))?;
    )+};
}

#[cfg(feature = "serde")]
macro_rules! serialize {
    ($to:ident, $name:ident, $($field:ident: $value:expr,)*) => {{
        use serde::ser::SerializeStruct;
        let count = <[&str]>::len(&[$(stringify!($field),)*]);
        #[allow(unused_mut)]
        let mut fields = $to.serialize_struct(stringify!($name), count)?;
        $(fields.serialize_field(stringify!($field), &$value)?;)*
        fields.end()
    }};
}

macro_rules! first {
    ($first:expr $(, $other:expr)?) => {
        $first
    };
}

macro_rules! first_type {
    ($first:ty $(, $other:ty)?) => {
        $first
    };
}
