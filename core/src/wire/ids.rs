//! The numbers by which packets name things.

use core::fmt;

codes! {
    /// The first byte of a packet.
    pub struct Opcode(u8) {}

    /// Names one mobile or item.
    pub struct Serial(u32) {
        /// Nothing at all.
        NONE = 0,
        /// The system as a speaker, or the ground as a place to drop.
        WORLD = u32::MAX,
        /// The lowest serial of a mobile.
        FIRST_MOBILE = 1,
        /// The lowest serial of an item.
        FIRST_ITEM = 0x4000_0000,
        /// The highest serial of an item.
        LAST_ITEM = 0x7FFF_FFFF,
    }

    /// An entry in the client's item art.
    pub struct Graphic(u16) {}

    /// An entry in the client's colour table; 0 leaves the art as drawn.
    pub struct Hue(u16) {}

    /// An entry in the client's mobile animations.
    pub struct Body(u16) {
        /// A man.
        HUMAN_MALE = 0x190,
        /// A woman.
        HUMAN_FEMALE = 0x191,
        /// A male elf.
        ELF_MALE = 0x25D,
        /// A female elf.
        ELF_FEMALE = 0x25E,
        /// A male gargoyle.
        GARGOYLE_MALE = 0x29A,
        /// A female gargoyle.
        GARGOYLE_FEMALE = 0x29B,
        /// The body of the system as a speaker.
        SYSTEM = 0xFFFF,
    }

    /// An entry in the client's table of translated text.
    pub struct Cliloc(u32) {}

    /// An entry in the client's sound effects.
    pub struct Sound(u16) {}

    /// Where on a mobile an item is worn.
    pub struct Layer(u8) {
        /// A one-handed weapon.
        ONE_HANDED = 0x01,
        /// A two-handed weapon or a shield.
        TWO_HANDED = 0x02,
        /// Footwear.
        SHOES = 0x03,
        /// Trousers.
        PANTS = 0x04,
        /// A shirt.
        SHIRT = 0x05,
        /// A hat or helmet.
        HELM = 0x06,
        /// Gloves.
        GLOVES = 0x07,
        /// A ring.
        RING = 0x08,
        /// A talisman.
        TALISMAN = 0x09,
        /// A necklace or gorget.
        NECK = 0x0A,
        /// Hair.
        HAIR = 0x0B,
        /// A belt or half apron.
        WAIST = 0x0C,
        /// Chest armour.
        INNER_TORSO = 0x0D,
        /// A bracelet.
        BRACELET = 0x0E,
        /// A face.
        FACE = 0x0F,
        /// A beard.
        BEARD = 0x10,
        /// A tunic or sash.
        MIDDLE_TORSO = 0x11,
        /// Earrings.
        EARRINGS = 0x12,
        /// Arm armour.
        ARMS = 0x13,
        /// A cloak.
        CLOAK = 0x14,
        /// The backpack.
        BACKPACK = 0x15,
        /// A robe.
        OUTER_TORSO = 0x16,
        /// A skirt or kilt.
        OUTER_LEGS = 0x17,
        /// Leg armour.
        INNER_LEGS = 0x18,
        /// The animal being ridden.
        MOUNT = 0x19,
        /// A vendor's stock.
        SHOP_STOCK = 0x1A,
        /// What a vendor has bought and sells again.
        SHOP_RESALE = 0x1B,
        /// What a vendor buys.
        SHOP_SELL = 0x1C,
        /// The bank box.
        BANK = 0x1D,
        /// What a player offers in a trade window.
        SECURE_TRADE = 0x1E,
    }
}

impl Hue {
    /// The nearest hue that a player can pick. The others are for effects and rare items.
    pub fn clamped_to_dyes(self) -> Self {
        Self((self.0 & 0x3FFF).clamp(2, 1001))
    }
}

impl Serial {
    /// Whether this is in the range of mobiles.
    pub const fn is_mobile(self) -> bool {
        Self::FIRST_MOBILE.0 <= self.0 && self.0 < Self::FIRST_ITEM.0
    }

    /// Whether this is in the range of items.
    pub const fn is_item(self) -> bool {
        Self::FIRST_ITEM.0 <= self.0 && self.0 <= Self::LAST_ITEM.0
    }
}

/// Shows an id in hex at its full width, as the game's tools do.
macro_rules! display_in_hex {
    ($($name:ident)*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "0x{:01$X}", self.0, 2 * size_of::<Self>())
            }
        }
    )*};
}

display_in_hex!(Opcode Serial Graphic Hue Body Layer);
