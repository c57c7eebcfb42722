//! Tooltips.

use super::prelude::*;

packets! {
    Server 0xDC fixed "Says which revision of a tooltip is current."
    pub struct TooltipRevision {
        /// The mobile or item.
        pub serial: Serial,
        /// The revision of its [`Tooltip`], to which servers add 0x4000_0000.
        pub revision: u32,
    }

    Client 0xD6 variable "Asks for tooltips."
    pub struct TooltipRequest<'a> {
        /// The mobiles and items.
        pub serials: List<'a, Serial> as ToEnd,
    }

    Server 0xD6 variable "Gives the tooltip of a mobile or item."
    pub struct Tooltip<'a> {
        pad [0, 1],
        /// The mobile or item.
        pub serial: Serial,
        pad [0, 0],
        /// A number that changes when the lines do.
        pub revision: u32,
        /// The lines, the name first.
        pub properties: List<'a, Property<'a>> as UntilZero<4>,
    }
}

records! {
    /// A line of a [`Tooltip`].
    pub struct Property<'a> {
        /// Its words; never 0.
        pub cliloc: Cliloc as NonZero,
        /// What fills their gaps, separated by tabs.
        pub arguments: Text<'a> as ByteCounted,
    }
}

elements!(Property<'a>);

/// Little-endian UTF-16 after its length in bytes, not units.
pub(super) struct ByteCounted;

impl<'a> Wire<'a, ByteCounted> for Text<'a> {
    #[inline]
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let length = u16::read_count(reader)?;
        reader.bytes(length).map(|bytes| WideLe::decode(bytes).0)
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        writer.measured(|writer| WideLe::encode(*self, writer))
    }
}
