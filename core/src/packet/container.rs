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
        pub items: List<'a, ContainerItem> as Counted<u16>,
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

elements!(ContainerItem);
elements!(CorpseItem);

impl CorpseItem {
    /// Where it is worn.
    pub const fn layer(&self) -> Layer {
        Layer(self.layer_plus_one.wrapping_sub(1))
    }
}
