//! Buying from vendors, and selling to them.

use super::prelude::*;

packets! {
    Server 0x74 variable "Prices the goods in a vendor's container."
    pub struct BuyList<'a> {
        /// The container, whose contents were just sent.
        pub container: Serial,
        /// One entry for each item in it.
        pub items: List<'a, Price<'a>> as Counted<u8>,
    }

    Client 0x3B variable "Buys from a vendor."
    pub struct BuyRequest<'a> {
        /// The vendor.
        pub vendor: Serial,
        /// 2 if anything is bought, else 0.
        pub flag: u8 = 2,
        /// What is bought.
        pub items: List<'a, Purchase> as ToEnd,
    }

    Server 0x9E variable "Lists what a vendor will buy from the player."
    pub struct SellList<'a> {
        /// The vendor.
        pub vendor: Serial,
        /// The offers.
        pub items: List<'a, Offer<'a>> as Counted<u16>,
    }

    Client 0x9F variable "Sells to a vendor."
    pub struct SellRequest<'a> {
        /// The vendor.
        pub vendor: Serial,
        /// What is sold.
        pub items: List<'a, Sale> as Counted<u16>,
    }

    Server 0x3B variable "Closes a vendor's window."
    pub struct CloseVendor {
        /// The vendor.
        pub vendor: Serial,
        trailer [0],
    }
}

records! {
    /// An entry in a [`BuyList`].
    pub struct Price<'a> {
        /// The gold for one.
        pub price: u32,
        /// The item's name, or the number of its cliloc.
        pub name: Text<'a> as Prefixed<u8, Narrow, 1>,
    }

    /// An entry in a [`BuyRequest`].
    pub struct Purchase {
        /// The layer of the vendor's container.
        pub layer: Layer = Layer::SHOP_STOCK,
        /// The item.
        pub serial: Serial,
        /// How many.
        pub amount: u16,
    }

    /// An entry in a [`SellList`].
    pub struct Offer<'a> {
        /// The item.
        pub serial: Serial,
        /// Its art.
        pub graphic: Graphic,
        /// Its colour.
        pub hue: Hue,
        /// How many the player has.
        pub amount: u16,
        /// The gold for one.
        pub price: u16,
        /// Its name, or the number of its cliloc.
        pub name: Text<'a> as Prefixed<u16, Narrow>,
    }

    /// An entry in a [`SellRequest`].
    pub struct Sale {
        /// The item.
        pub serial: Serial,
        /// How many.
        pub amount: u16,
    }
}

elements!(Price<'a>);
elements!(Purchase);
elements!(Offer<'a>);
elements!(Sale);
