//! Items: seeing, using, lifting, dropping and wearing them.

use super::prelude::*;

packets! {
    Client 0x06 fixed "Uses a mobile or item."
    pub struct DoubleClick {
        /// What is used. With the top bit set, it asks for a paperdoll.
        pub serial: Serial,
    }

    Client 0x09 fixed "Asks what a mobile or item is called."
    pub struct SingleClick {
        /// What was clicked.
        pub serial: Serial,
    }

    Client 0x07 fixed "Asks to lift an item."
    pub struct PickUpItem {
        /// The item.
        pub item: Serial,
        /// How many of a stack.
        pub amount: u16,
    }

    Server 0x27 fixed "Refuses a lift, and takes the item off the cursor."
    pub struct LiftRejected {
        /// Why.
        pub reason: LiftRefusal,
    }

    Client 0x08 fixed "Drops the held item."
    pub struct DropItem {
        /// The item.
        pub item: Serial,
        /// The tile, or the spot in a container. An x and y of 0xFFFF mean onto `into`.
        pub at: Point,
        /// The slot in a container's grid.
        pub slot: u8 where GRID_SLOTS,
        /// The container, stack or mobile; [`Serial::WORLD`] for the ground.
        pub into: Serial = Serial::WORLD,
    }

    Server 0x28 fixed "Refuses a drop."
    pub struct DropRejected {
        /// The item.
        pub item: Serial,
    }

    Server 0x29 fixed "Accepts a drop."
    pub struct DropAccepted {}

    Client 0x13 fixed "Puts the held item on a mobile."
    pub struct WearItem {
        /// The item.
        pub item: Serial,
        /// Where the client thinks that it goes.
        pub layer: Layer,
        /// Who is to wear it.
        pub mobile: Serial,
    }

    Server 0x2E fixed "Shows an item on a mobile."
    pub struct WornItem {
        /// The item.
        pub serial: Serial,
        /// Its art.
        pub graphic: Graphic,
        /// Added to the graphic; usually 0.
        pub graphic_offset: u8,
        /// Where it is worn.
        pub layer: Layer,
        /// Who wears it.
        pub mobile: Serial,
        /// Its colour.
        pub hue: Hue,
    }

    Client 0xEC variable "Asks to put on several items at once."
    pub struct EquipMacro<'a> {
        /// The items.
        pub items: List<'a, Serial> as Counted<u8>,
    }

    Client 0xED variable "Asks to take off several items at once."
    pub struct UnequipMacro<'a> {
        /// Their layers, each in two bytes.
        pub layers: List<'a, u16> as Counted<u8>,
    }

    Server 0x23 fixed "Shows an item flying from one place to another."
    pub struct DragEffect {
        /// Its art.
        pub graphic: Graphic,
        /// Added to the graphic; usually 0.
        pub graphic_offset: u8,
        /// Its colour.
        pub hue: Hue,
        /// How many.
        pub amount: u16,
        /// The mobile that it leaves, if any.
        pub source: Serial,
        /// Where it starts.
        pub from: Point,
        /// The mobile that it goes to, if any.
        pub target: Serial,
        /// Where it ends.
        pub to: Point,
    }

    Server 0xF3 fixed "Shows an item on the ground."
    pub struct WorldItem {
        pad [0, 1],
        /// What the graphic is an entry in.
        pub kind: WorldItemKind,
        /// The item.
        pub serial: Serial,
        /// Its art.
        pub graphic: Graphic,
        /// Added to the graphic; usually 0.
        pub graphic_offset: u8,
        /// How many; for a corpse, the body.
        pub amount: u16 as Repeated<2>,
        /// Where it lies.
        pub at: Point,
        /// The shape of its light, or the way a corpse faces.
        pub light: u8,
        /// Its colour.
        pub hue: Hue,
        /// Its state.
        pub flags: ItemFlags,
        /// Zero from the servers seen.
        pub unknown: u16 where HIGH_SEAS,
    }

    Server 0xF7 variable "Shows several items at once, such as a boat and its cargo."
    pub struct WorldItems<'a> {
        /// The items.
        pub items: List<'a, WorldItem> as Counted<u16, WithOpcode>,
    }

    Server 0x1A variable by_hand "Shows an item on the ground, to an older client."
    /// Flags share words with the values, so each has the limit stated.
    pub struct WorldItemOld {
        /// The item; below 0x8000_0000.
        pub serial: Serial,
        /// Its art; below 0x4000.
        pub graphic: Graphic,
        /// Whether it is a house or a boat.
        pub multi: bool,
        /// Added to the graphic; usually 0.
        pub graphic_offset: u8,
        /// How many; for a corpse, the body.
        pub amount: u16,
        /// Where it lies; x is below 0x8000 and y below 0x4000.
        pub at: Point,
        /// The shape of its light, or the way a corpse faces.
        pub light: u8,
        /// Its colour.
        pub hue: Hue,
        /// Its state.
        pub flags: ItemFlags,
    }
}

codes! {
    /// Why an item was not lifted.
    pub struct LiftRefusal(u8) {
        /// It cannot be picked up.
        CANNOT_LIFT = 0,
        /// It is too far away.
        TOO_FAR = 1,
        /// It is out of sight.
        OUT_OF_SIGHT = 2,
        /// It belongs to someone else.
        NOT_YOURS = 3,
        /// Something is held already.
        ALREADY_HOLDING = 4,
        /// The client shows no message.
        SILENT = 5,
    }

    /// What the graphic of a [`WorldItem`] is an entry in.
    pub struct WorldItemKind(u8) {
        /// The item art.
        ITEM = 0,
        /// The mobile animations.
        BODY = 1,
        /// The houses and boats.
        MULTI = 2,
        /// The item art, for an item with a health bar.
        DAMAGEABLE = 3,
    }
}

flags! {
    /// The state of an item on the ground.
    pub struct ItemFlags(u8) {
        /// It can be lifted, whatever it weighs.
        MOVABLE = 0x20,
        /// It is hidden, and drawn grey.
        HIDDEN = 0x80,
    }
}

impl DoubleClick {
    const PAPERDOLL: u32 = 0x8000_0000;

    /// The mobile whose paperdoll is asked for, if that is what this click is.
    pub const fn paperdoll(&self) -> Option<Serial> {
        match self.serial.0 & Self::PAPERDOLL {
            0 => None,
            _ => Some(Serial(self.serial.0 & !Self::PAPERDOLL)),
        }
    }
}

impl From<WorldItem> for WorldItemOld {
    fn from(item: WorldItem) -> Self {
        let WorldItem { serial, graphic, graphic_offset, amount, at, light, hue, flags, .. } = item;
        let multi = item.kind == WorldItemKind::MULTI;
        Self { serial, graphic, multi, graphic_offset, amount, at, light, hue, flags }
    }
}

/// A whole packet inside another.
pub(super) struct WithOpcode;

elements!(WorldItem: WithOpcode);

impl Wire<'_, WithOpcode> for WorldItem {
    fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
        if !reader.skip_over(&[Self::OPCODE.0]) {
            return Err(reader.error(ErrorKind::Invalid));
        }
        <Self as Wire>::read(reader)
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        writer.u8(Self::OPCODE.0);
        <Self as Wire>::write(self, writer)
    }
}

/// In 0x1A, the top bits of a word say which optional fields follow.
const TOP: u16 = 0x8000;
const SECOND: u16 = 0x4000;
const HAS_AMOUNT: u32 = 0x8000_0000;

impl Wire<'_> for WorldItemOld {
    fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
        let mut item = Self::default();
        macro_rules! read_if {
            ($present:expr, $field:ident) => {
                if $present {
                    read!(reader, $field);
                    item.$field = $field;
                }
            };
        }
        read!(reader, serial: u32, graphic: u16);
        read_if!(graphic & TOP != 0, graphic_offset);
        read_if!(serial & HAS_AMOUNT != 0, amount);
        read!(reader, x: u16, y: u16);
        read_if!(x & TOP != 0, light);
        read!(reader, z);
        read_if!(y & TOP != 0, hue);
        read_if!(y & SECOND != 0, flags);
        Ok(Self {
            serial: Serial(serial & !HAS_AMOUNT),
            graphic: Graphic(graphic % SECOND),
            multi: graphic & SECOND != 0,
            at: Point::new(x % TOP, y % SECOND, z),
            ..item
        })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Self { serial, graphic, multi, graphic_offset, amount, at, light, hue, flags } = *self;
        let bit = |set: bool, bit: u16| if set { bit } else { 0 };
        macro_rules! put_if_set {
            ($field:ident) => {
                if $field != Self::default().$field {
                    put!(writer, $field);
                }
            };
        }
        writer.check(serial.0 < HAS_AMOUNT, &"serial")?;
        writer.u32(if amount != 0 { serial.0 | HAS_AMOUNT } else { serial.0 });
        writer.check(graphic.0 < SECOND, &"graphic")?;
        writer.u16(graphic.0 | bit(multi, SECOND) | bit(graphic_offset != 0, TOP));
        put_if_set!(graphic_offset);
        put_if_set!(amount);
        writer.check(at.x < TOP && at.y < SECOND, &"at")?;
        writer.u16(at.x | bit(light != 0, TOP));
        writer.u16(at.y | bit(hue.0 != 0, TOP) | bit(flags.0 != 0, SECOND));
        put_if_set!(light);
        writer.u8(at.z.cast_unsigned());
        put_if_set!(hue);
        put_if_set!(flags);
        Ok(())
    }
}
