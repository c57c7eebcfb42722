//! The macro that gathers the packets of one side into an enum.

/// Makes the enum, and implements `Packet` for it and for each packet listed.
/// `mostly` names the commonest packet, which is parsed without a call.
/// A packet marked `if test` is a second form of an opcode. It is listed before the first form, and
/// chosen when `test` says so of the bytes.
macro_rules! table {
    ($(#[$doc:meta])* pub enum $enum:ident from $side:ident, listed in $list:ident,
        mostly $common_flow:ident::$common:ident;
        $($flow:ident::{$($name:ident $(<$lt:lifetime>)? $(if $test:ident)?),* $(,)?})*
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $enum<'a> {
            $($(#[doc = concat!("See [`", stringify!($flow), "::", stringify!($name), "`].")]
            $name($flow::$name $(<$lt>)?),)*)*
        }

        /// Each packet, and whether it is a second form.
        pub(super) const $list: &[(&Descriptor, bool)] =
            &[$($(($flow::$name::DESCRIPTOR, false $(|| first!(true, $test))?),)*)*];

        impl<'a> $enum<'a> {
            /// Reads and checks one whole packet, opcode included.
            #[inline]
            pub fn try_parse(bytes: &'a [u8], caps: Capabilities) -> Result<Self, Error> {
                // Inlined, this test merges with the caller's own `match`.
                if bytes.first() == Some(&$common_flow::$common::OPCODE.0) {
                    return frame::parse(bytes, caps).map(Self::$common);
                }
                Self::parse_any(bytes, caps)
            }

            #[inline]
            fn parse_any(bytes: &'a [u8], caps: Capabilities) -> Result<Self, Error> {
                match bytes.first().copied().map(Opcode) {
                    $($(Some($flow::$name::OPCODE) $(if $flow::$name::$test(bytes))? => {
                        frame::parse_into::<$flow::$name, Self>(bytes, caps)
                    })*)*
                    _ => Err(frame::unknown(bytes)),
                }
            }

            pub(super) fn trace(
                bytes: &'a [u8],
                caps: Capabilities,
                tracer: impl Tracer,
            ) -> Result<usize, Error> {
                match bytes.first().copied().map(Opcode) {
                    $($(Some($flow::$name::OPCODE) $(if $flow::$name::$test(bytes))? => {
                        frame::trace::<$flow::$name>(Reader::traced(bytes, caps, tracer))
                    })*)*
                    _ => Err(frame::unknown(bytes)),
                }
            }

            /// `name` must be that of a descriptor from this side.
            pub(super) fn build<V: Value<'a>>(name: &str, value: &V) -> Result<Self, V::Error> {
                match name {
                    $($(stringify!($name) => Build::build(value).map(Self::$name),)*)*
                    _ => unreachable!("every descriptor is in the table"),
                }
            }

            #[cfg(feature = "samples")]
            pub(super) fn sample(name: &str, source: &mut impl sample::Source<'a>) -> Option<Self> {
                use crate::wire::codec::sample::any;
                match name {
                    $($(stringify!($name) => Some(Self::$name(any(source))),)*)*
                    _ => None,
                }
            }

            /// The first byte of the packet.
            #[inline]
            pub const fn opcode(&self) -> Opcode {
                self.descriptor().opcode()
            }

            /// Its entry in the table.
            #[inline]
            pub const fn descriptor(&self) -> &'static Descriptor {
                match self { $($(Self::$name(_) => $flow::$name::DESCRIPTOR,)*)* }
            }
        }

        impl Sealed for $enum<'_> {}

        impl Packet for $enum<'_> {
            fn length(&self, caps: Capabilities) -> Result<usize, Error> {
                match self { $($(Self::$name(packet) => packet.length(caps),)*)* }
            }

            fn write(&self, caps: Capabilities, out: &mut [u8]) -> Result<usize, Error> {
                match self { $($(Self::$name(packet) => packet.write(caps, out),)*)* }
            }
        }

        /// Serializes as the packet inside; its name is in the descriptor.
        #[cfg(feature = "serde")]
        impl serde::Serialize for $enum<'_> {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                match self { $($(Self::$name(packet) => packet.serialize(to),)*)* }
            }
        }

        $($(
            const _: () = assert!(matches!($flow::$name::DESCRIPTOR.side(), Side::$side));

            impl $(<$lt>)? Sealed for $flow::$name $(<$lt>)? {}

            impl $(<$lt>)? Packet for $flow::$name $(<$lt>)? {
                #[inline]
                fn length(&self, caps: Capabilities) -> Result<usize, Error> {
                    frame::length(self, caps)
                }

                #[inline]
                fn write(&self, caps: Capabilities, out: &mut [u8]) -> Result<usize, Error> {
                    frame::write(self, caps, out)
                }
            }

            impl<'a> From<$flow::$name $(<$lt>)?> for $enum<'a> {
                #[inline]
                fn from(packet: $flow::$name $(<$lt>)?) -> Self {
                    Self::$name(packet)
                }
            }

            variant!($side $flow::$name $(<$lt>)?);
        )*)*
    };
}

/// Lets a packet be picked by its type.
macro_rules! variant {
    (Server $($packet:tt)*) => { variant!(ServerVariant of ServerPacket: $($packet)*); };
    (Client $($packet:tt)*) => { variant!(ClientVariant of ClientPacket: $($packet)*); };
    ($trait:ident of $enum:ident: $flow:ident::$name:ident $(<$lt:lifetime>)?) => {
        impl<'any> $trait for rebind!($flow::$name $(<$lt>)?, 'any) {
            const OPCODE: Opcode = Self::OPCODE;

            type Borrowed<'a> = $flow::$name $(<$lt>)?;

            #[inline]
            fn select<'p, 'a>(packet: &'p $enum<'a>) -> Option<&'p Self::Borrowed<'a>> {
                if let $enum::$name(packet) = packet { Some(packet) } else { None }
            }
        }
    };
}

/// The packet's type with another lifetime, if it has one.
macro_rules! rebind {
    ($flow:ident::$name:ident, $new:lifetime) => { $flow::$name };
    ($flow:ident::$name:ident<$old:lifetime>, $new:lifetime) => { $flow::$name<$new> };
}
