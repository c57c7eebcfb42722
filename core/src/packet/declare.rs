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
        $($(#[doc = $field_doc:literal])* pub $field:ident: $type:ty $(as $as:ty)? $(where $gate:ident)?
            $(= $default:expr)?, $(pad $pad:tt,)?)*
        $(trailer $trailer:tt,)? $(shows $shown:ident,)*
    }) => {
        $($doc)*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name $(<$lt>)? { $($(#[doc = $field_doc])* pub $field: $type,)* }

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

        builds!(for $name $(<$lt>)? => |value| {
            value.record(&[$(stringify!($field),)* $(stringify!($shown),)*])?;
            Ok(Self {$(
                $field: member(value, stringify!($field), concat!($($field_doc),*),
                    None $(.or(Some($default)))? $(.or(first!(Some(Default::default()), $gate)))?,
                )?,
            )*})
        };);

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
        $($(#[doc = $field_doc:literal])* pub $field:ident: $type:ty $(as $as:ty)? $(where $gate:ident)?
            $(= $default:expr)?, $(pad $pad:tt,)?)*
        $(trailer $trailer:tt,)? $(shows $shown:ident,)*
    }) => {
        #[allow(unused_variables)]
        impl<'a> Wire<'a> for $name $(<$lt>)? {
            const SIZE: Size = Size::exactly(0 $(+ $lead.len())? $($(+ $pad.len())?)*)
                $(.then(<$type as Wire<'a $(, $as)?>>::SIZE $(.only_with(Capability::$gate))?))*
                $(.then(first!(Size::Varies, $trailer)))?;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
                $(reader.bytes($lead.len())?;)?
                $(let $field = if true $(&& reader.capabilities().has(Capability::$gate))? {
                    read!(reader, $field: $type $(as $as)?);
                    $field
                } else {
                    first!($($default,)? Default::default())
                };
                $(reader.bytes($pad.len())?;)?)*
                $(reader.at_most($trailer.len());)?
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

/// Reads fields into variables of the same names, naming the field in any error.
macro_rules! read {
    ($reader:ident, $($field:ident $(: $type:ty)? $(as $as:ty)?),+ $(,)?) => {$(
        let $field $(: $type)? = $reader.field::<first_type!($($as,)? Plain), _>(&stringify!($field))?;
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
