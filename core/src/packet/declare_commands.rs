//! The macro in which sub-commands are declared.

/// Declares the sub-commands of a packet: a code of the given width, then a body as a struct has,
/// but with no `pub`, padding in parentheses, and the trailer after the braces.
macro_rules! commands {
    ($($(#[$doc:meta])* pub enum $name:ident<'a>: $int:ty {
        $($(#[doc = $variant_doc:literal])* $code:literal => $variant:ident $({
            $((pad $lead:tt),)?
            $($(#[doc = $field_doc:literal])* $field:ident: $type:ty $(as $as:ty)?, $((pad $pad:tt),)?)*
        })? $(trailer $trailer:tt)?,)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name<'a> {
            $($(#[doc = $variant_doc])* $variant $({ $($(#[doc = $field_doc])* $field: $type,)* })?,)*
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
            fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
                read!(reader, code: $int);
                Ok(match code {
                    $($code => {
                        $($(reader.bytes($lead.len())?;)?
                        $(read!(reader, $field: $type $(as $as)?); $(reader.bytes($pad.len())?;)?)*)?
                        $(reader.at_most($trailer.len());)?
                        Self::$variant $({ $($field,)* })?
                    })*
                    _ => Self::Unknown { code, bytes: reader.field::<Plain, _>(&"bytes")? },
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

        builds!(for $name<'a> => |value| {
            const COMMANDS: &[Command] = &[$(
                Command { name: stringify!($variant), code: $code, about: concat!($($variant_doc),*) },
            )*];
            match value.choice(COMMANDS)?.map(|index| COMMANDS[index].code) {
                $(Some($code) => {
                    value.record(&["code", "subcommand", $($(stringify!($field),)*)?])?;
                    Ok(Self::$variant $({$(
                        $field: member(value, stringify!($field), concat!($($field_doc),*), None)?,
                    )*})?)
                })*
                _ => {
                    value.record(&["code", "subcommand", "bytes"])?;
                    let code = member(value, "code", "", None)?;
                    Ok(Self::Unknown { code, bytes: member(value, "bytes", "", None)? })
                }
            }
        };);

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
