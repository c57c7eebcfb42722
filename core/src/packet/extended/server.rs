//! The commands that a server sends in 0xBF.

use crate::packet::{
    action::Spell, creation::Race, gump::GumpId, menu::ContextMenu, party::PartyUpdate, prelude::*,
    status::StatLocks,
};

commands! {
    /// What a [`ServerExtended`](super::ServerExtended) carries.
    pub enum ServerCommand<'a>: u16 {
        /// Fills the client's stack of keys against speed cheats.
        0x01 => FastwalkKeys {
            /// The keys.
            keys: [u32; 6],
        },
        /// Adds a key to that stack.
        0x02 => FastwalkKey {
            /// The key.
            key: u32,
        },
        /// Closes a gump.
        0x04 => CloseGump {
            /// Its kind.
            gump: GumpId,
            /// The button that the client replies with.
            button: u32 as OrDefault,
        },
        /// Tells of a party.
        0x06 => Party {
            /// What happened.
            update: PartyUpdate<'a>,
        },
        /// Changes the map.
        0x08 => MapChange {
            /// The new map.
            facet: Facet,
        },
        /// Closes a health bar.
        0x0C => CloseStatus {
            /// Whose.
            serial: Serial,
        },
        /// Describes a weapon or armour, where there are no tooltips.
        0x10 => EquipmentInfo {
            /// The description.
            info: EquipmentInfo<'a>,
        },
        /// Opens a context menu.
        0x14 => ContextMenu {
            /// The menu.
            menu: ContextMenu<'a>,
        },
        /// Closes one of the client's own windows.
        0x16 => CloseWindow {
            /// 1 paperdoll, 2 status, 8 profile, 12 container.
            window: u32,
            /// Whose.
            serial: Serial,
        },
        /// Adds a topic to the book of help.
        0x17 => HelpTopic {
            (pad [1]),
            /// The topic.
            topic: u32,
            /// Whether to show it now.
            display: bool,
        },
        /// Says how many of its map patches the client is to apply.
        0x18 => MapPatches {
            /// One entry for each map.
            maps: List<'a, MapPatch> as Counted<u32>,
        },
        /// Gives more of a mobile's state.
        0x19 => MobileExtra {
            /// Which part.
            extra: MobileExtra<'a>,
        },
        /// Lists the spells in a book.
        0x1B => SpellbookContent {
            (pad [0, 1]),
            /// The book.
            serial: Serial,
            /// Its art.
            graphic: Graphic,
            /// The spell that the lowest bit stands for.
            first_spell: Spell,
            /// A bit for each spell, lowest first.
            spells: [u8; 8],
        },
        /// Says which design of a custom house is current.
        0x1D => HouseRevision {
            /// The house.
            serial: Serial,
            /// Its revision.
            revision: u32,
        },
        /// Begins or ends the designing of a house.
        0x20 => HouseCustomize {
            /// The house.
            serial: Serial,
            /// 4 begins and 5 ends.
            action: u8,
            /// A piece of the house; 0 for those two.
            graphic: Graphic,
            /// Where the piece is; all ones for those two.
            at: Point,
        },
        /// Says that no weapon ability is ready any more.
        0x21 => ClearWeaponAbility,
        /// Shows damage above a mobile, to an older client.
        0x22 => Damage {
            (pad [1]),
            /// The mobile.
            serial: Serial,
            /// The health lost.
            amount: u8,
        },
        /// Lights the icon of a special move, or dims it.
        0x25 => ToggleAbility {
            /// The move.
            ability: Spell,
            /// Whether it is ready.
            active: bool,
        },
        /// Changes how fast the player moves.
        0x26 => SpeedControl {
            /// 0 as usual, 1 as if mounted, 2 at a walk only.
            mode: u8,
        },
        /// Offers a change of race.
        0x2A => RaceChange {
            /// Whether the character is female.
            female: bool,
            /// The new race; 0xFF closes the window.
            race: Race,
        },
        /// Holds a statue in one frame.
        0x2B => StatueFrame {
            /// The low half of its serial.
            serial: u16,
            /// The animation.
            animation: u8,
            /// The frame.
            frame: u8,
        },
        /// Shows a timer on an item's icon.
        0x31 => ItemTimer {
            (pad [0, 1, 0, 0]),
            /// The item's art, such as a bandage.
            graphic: Graphic,
            /// How long it runs.
            seconds: u32,
        },
    }

    /// The forms of [`ServerCommand::MobileExtra`].
    pub enum MobileExtra<'a>: u8 {
        /// Says whether a bonded pet is dead.
        0 => Bonded {
            /// The pet.
            serial: Serial,
            /// Whether it is a ghost.
            dead: bool,
        },
        /// Gives the player's stat locks.
        2 => StatLocks {
            /// The player's character.
            serial: Serial,
            (pad [0]),
            /// The locks.
            locks: StatLocks,
        },
        /// Gives any of those, or a statue's pose.
        5 => Combined {
            /// The mobile.
            serial: Serial,
            /// Whether it is a ghost.
            dead: bool,
            /// Its stat locks, unless a pose follows.
            locks: Option<StatLocks> as UnlessAllOnes,
            /// Its pose.
            pose: Option<Pose>,
        },
    }
}

records! {
    /// How many patches of one map to apply, in the order of ServUO and ModernUO. ClassicUO and
    /// Sphere take the first number for the land.
    pub struct MapPatch {
        /// Blocks of static items.
        pub static_blocks: u32,
        /// Blocks of land.
        pub land_blocks: u32,
    }

    /// The frame in which a statue is held.
    pub struct Pose {
        /// Whether it is held at all.
        pub status: u8,
        /// The animation.
        pub animation: u16,
        /// The frame.
        pub frame: u16,
    }

    by_hand
    /// What a click on a weapon or armour shows.
    pub struct EquipmentInfo<'a> {
        /// The item.
        pub serial: Serial,
        /// Its name.
        pub cliloc: Cliloc,
        /// Who made it, or empty.
        pub crafter: Text<'a> as Prefixed<u16, Narrow>,
        /// Whether its magic is still unknown.
        pub unidentified: bool,
        /// Its qualities.
        pub attributes: List<'a, Attribute> as Counted<u8>,
    }

    /// A quality in an [`EquipmentInfo`].
    pub struct Attribute {
        /// Its words; below 0xFFFF_FFFC.
        pub cliloc: Cliloc,
        /// The charges left, or -1 if it has none.
        pub charges: i16 = -1,
    }
}

elements!(MapPatch);
elements!(Attribute);

/// One byte, which is 0xFF for `None`.
pub(in crate::packet) struct UnlessAllOnes;

impl Wire<'_, UnlessAllOnes> for Option<StatLocks> {
    fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
        if reader.skip_over(&[0xFF]) { Ok(None) } else { StatLocks::read(reader).map(Some) }
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        match self {
            Some(locks) => locks.write(writer),
            None => <u8 as Wire>::write(&0xFF, writer),
        }
    }
}

/// Where a cliloc could be, these mark the other parts of an [`EquipmentInfo`].
const UNIDENTIFIED: [u8; 4] = [0xFF, 0xFF, 0xFF, 0xFC];
const CRAFTER: [u8; 4] = [0xFF, 0xFF, 0xFF, 0xFD];
const END: [u8; 4] = [0xFF; 4];

impl<'a> Wire<'a> for EquipmentInfo<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        read!(reader, serial, cliloc);
        let mut info = Self { serial, cliloc, ..Self::default() };
        if reader.skip_over(&CRAFTER) {
            read!(reader, crafter as Prefixed<u16, Narrow>);
            info.crafter = crafter;
        }
        info.unidentified =
            reader.part("unidentified", |reader| Ok(reader.skip_over(&UNIDENTIFIED)))?;
        let ends = |rest: &[u8]| rest.first_chunk().is_none_or(|&next| next >= UNIDENTIFIED);
        let attributes =
            reader.part("attributes", |reader| List::read_until::<Plain>(reader, ends))?;
        reader.skip_over(&END);
        Ok(Self { attributes, ..info })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Self { serial, cliloc, crafter, unidentified, attributes } = *self;
        put!(writer, serial, cliloc);
        if !crafter.is_empty() {
            writer.bytes(&CRAFTER);
            put!(writer, crafter as Prefixed<u16, Narrow>);
        }
        if unidentified {
            writer.bytes(&UNIDENTIFIED);
        }
        let unmarked = |attribute: Attribute| attribute.cliloc.0.to_be_bytes() < UNIDENTIFIED;
        writer.check(attributes.iter().all(unmarked), &"attributes")?;
        attributes.write_all::<Plain>(writer).map(|()| writer.bytes(&END))
    }
}
