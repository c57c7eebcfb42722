//! Containers, and what is inside them.

use super::{gump::GumpArt, prelude::*};

packets! {
    Server 0x24 fixed "Opens a container, empty."
    pub struct OpenContainer {
        /// The container, which the client must know already.
        pub serial: Serial,
        /// The picture of its inside.
        pub gump: GumpArt,
        /// 0x7D for a container or spellbook, 0 for a vendor.
        pub kind: u16 where HIGH_SEAS = 0x7D,
    }

    Server 0x25 fixed "Shows an item inside a container."
    pub struct ContainerItem {
        /// The item.
        pub serial: Serial,
        /// Its art.
        pub graphic: Graphic,
        /// Added to the graphic; usually 0.
        pub graphic_offset: u8,
        /// How many.
        pub amount: u16,
        /// Pixels from the left of the container's picture.
        pub x: u16,
        /// Pixels from the top.
        pub y: u16,
        /// The slot in the container's grid.
        pub slot: u8 where GRID_SLOTS,
        /// The container.
        pub container: Serial,
        /// The item's colour.
        pub hue: Hue,
    }

    Server 0x3C variable "Shows everything inside a container."
    pub struct ContainerContents<'a> {
        /// The items.
        pub items: List<'a, ContainerItem> as EitherEra,
    }

    Server 0x89 variable "Says which of a corpse's contents it wears."
    pub struct CorpseEquipment<'a> {
        /// The corpse.
        pub corpse: Serial,
        /// What it wears.
        pub equipment: List<'a, CorpseItem> as UntilZero<1>,
    }
}

records! {
    /// An item that a corpse wears.
    pub struct CorpseItem {
        /// Its layer plus one; never 0.
        pub layer_plus_one: u8 as NonZero = 1,
        /// The item.
        pub serial: Serial,
        shows layer,
    }
}

elements!(ContainerItem: Plain, OtherEra);
elements!(CorpseItem);

impl CorpseItem {
    /// Where it is worn.
    pub const fn layer(&self) -> Layer {
        Layer(self.layer_plus_one.wrapping_sub(1))
    }
}

/// Follows its count. ServUO gives the items a grid slot even for clients that know of none, so
/// the length of the packet says whether they have one.
pub(super) struct EitherEra;

impl<'a> Wire<'a, EitherEra> for List<'a, ContainerItem> {
    #[inline]
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let count = u16::read_count(reader)?;
        let other = <ContainerItem as Wire>::SIZE.of(other_era(reader.capabilities()));
        match other.is_some_and(|size| reader.remaining().len() == size * count) {
            true => Self::read_exactly::<OtherEra>(reader, count),
            false => Self::read_exactly::<Plain>(reader, count),
        }
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        <Self as Wire<Counted<u16>>>::write(self, writer)
    }
}

fn other_era(caps: Capabilities) -> Capabilities {
    if caps.has(Capability::GRID_SLOTS) { Capabilities::NONE } else { Capabilities::MODERN }
}

/// An item with a grid slot that its client does not expect, or without one that it does.
struct OtherEra;

impl Wire<'_, OtherEra> for ContainerItem {
    const FORM: u8 = 1;

    #[cold]
    fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
        let own = reader.replace_capabilities(other_era(reader.capabilities()));
        let item = <Self as Wire>::read(reader);
        reader.replace_capabilities(own);
        item.map(|item| Self { slot: 0, ..item })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        <Self as Wire>::write(self, writer)
    }
}
