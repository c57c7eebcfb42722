//! People and creatures: how they appear, move and look.

use super::prelude::*;

packets! {
    Server 0x78 variable "Shows a mobile and what it wears."
    pub struct MobileIncoming<'a> {
        /// Who it is, where, and how it looks.
        pub mobile: MobileMoving,
        /// What it wears, hair and beard included.
        pub equipment: List<'a, Equipment> as UntilZero<4>,
    }

    Server 0x77 fixed "Moves or changes a mobile that is in view."
    pub struct MobileMoving {
        /// The mobile.
        pub serial: Serial,
        /// Its body.
        pub body: Body,
        /// Where it stands.
        pub at: Point,
        /// Where it faces, and whether it runs.
        pub direction: Direction,
        /// The colour of its skin.
        pub hue: Hue,
        /// Its state.
        pub flags: MobileFlags,
        /// Its standing with the viewer.
        pub notoriety: Notoriety,
    }

    Server 0xD3 variable "Shows a mobile and what it wears, in the form made for 3D clients."
    pub struct MobileIncomingExtended<'a> {
        /// Who it is, where, and how it looks.
        pub mobile: MobileMoving,
        /// Zero from the servers seen.
        pub unknown: [u16; 3],
        /// What it wears.
        pub equipment: List<'a, Equipment> as UntilZero<4>,
    }

    Server 0xD2 fixed "Moves or changes a mobile, in the form made for 3D clients."
    pub struct MobileMovingExtended {
        /// Who it is, where, and how it looks.
        pub mobile: MobileMoving,
        /// Clients ignore these.
        pub unknown: [u16; 4],
    }

    Server 0x20 fixed by_hand "Places and draws the player, and resets the step sequence."
    pub struct PlayerUpdate {
        /// The player's character.
        pub serial: Serial,
        /// Its body.
        pub body: Body,
        /// Added to the body; usually 0.
        pub body_offset: u8,
        /// The colour of its skin.
        pub hue: Hue,
        /// Its state.
        pub flags: MobileFlags,
        /// Where it stands.
        pub at: Point,
        /// The part of the world that it is in; usually 0.
        pub server_id: u16,
        /// Where it faces.
        pub direction: Direction,
    }

    Server 0x17 variable "Colours a mobile's health bar."
    pub struct HealthBars<'a> {
        /// The mobile.
        pub serial: Serial,
        /// The colours to set or clear.
        pub bars: List<'a, HealthBar> as Counted<u16>,
    }

    Server 0x16 variable "Colours a mobile's health bar, in the Enhanced Client's form."
    pub struct HealthBarsEnhanced<'a> {
        /// The mobile.
        pub serial: Serial,
        /// The colours to set or clear.
        pub bars: List<'a, HealthBar> as Counted<u16>,
    }

    Server 0x88 fixed "Opens a mobile's paperdoll."
    pub struct Paperdoll<'a> {
        /// The mobile.
        pub serial: Serial,
        /// Its name and title.
        pub title: Text<'a> as Padded<Narrow, 60>,
        /// What the window shows and allows.
        pub flags: PaperdollFlags,
    }

    Client 0x98 variable "Asks for a mobile's name."
    pub struct NameRequest {
        /// The mobile.
        pub serial: Serial,
    }

    Server 0x98 variable "Gives a mobile's name."
    pub struct MobileName<'a> {
        /// The mobile.
        pub serial: Serial,
        /// Its name.
        pub name: Text<'a> as LastName,
    }

    Client 0x75 fixed "Asks to rename a pet."
    pub struct RenameRequest<'a> {
        /// The pet.
        pub serial: Serial,
        /// Its new name.
        pub name: Text<'a> as Name,
    }

    Server 0x31 variable "Lists a player's pets for the Enhanced Client."
    pub struct PetWindow<'a> {
        /// The player.
        pub owner: Serial,
        /// The pets.
        pub pets: List<'a, Pet> as Counted<u8>,
    }

    Server 0xC4 fixed "Draws a mobile half transparent."
    pub struct Semivisible {
        /// The mobile.
        pub serial: Serial,
        /// How transparent.
        pub intensity: u8,
    }
}

records! {
    by_hand
    /// An item that a mobile arrives wearing.
    pub struct Equipment {
        /// The item; never 0.
        pub serial: Serial as NonZero,
        /// Its art; below 0x8000 for clients without `EQUIPMENT_HUES`.
        pub graphic: Graphic,
        /// Where it is worn.
        pub layer: Layer,
        /// Its colour.
        pub hue: Hue,
    }

    /// One colour of a health bar.
    pub struct HealthBar {
        /// Which colour.
        pub kind: HealthBarKind,
        /// 0 to clear it; for poison, the strength plus one.
        pub level: u8,
    }

    /// An entry in the [`PetWindow`].
    pub struct Pet {
        /// The pet.
        pub serial: Serial,
        /// One from the servers seen.
        pub flag: u8 = 1,
    }
}

elements!(Equipment);
elements!(HealthBar);
elements!(Pet);

codes! {
    /// A mobile's standing, which colours its name.
    pub struct Notoriety(u8) {
        /// Blue.
        INNOCENT = 1,
        /// Green.
        ALLY = 2,
        /// Grey, though no criminal.
        ATTACKABLE = 3,
        /// Grey.
        CRIMINAL = 4,
        /// Orange.
        ENEMY = 5,
        /// Red.
        MURDERER = 6,
        /// Yellow.
        INVULNERABLE = 7,
    }

    /// A colour of a health bar.
    pub struct HealthBarKind(u16) {
        /// Green.
        POISONED = 1,
        /// Yellow.
        INVULNERABLE = 2,
    }
}

flags! {
    /// The state of a mobile.
    pub struct MobileFlags(u8) {
        /// It cannot move.
        FROZEN = 0x01,
        /// It is female.
        FEMALE = 0x02,
        /// It is poisoned, to a client without `HEALTH_BARS`.
        POISONED = 0x04,
        /// It is flying, to a client with `HEALTH_BARS`.
        FLYING = 0x04,
        /// Its health bar is yellow.
        INVULNERABLE = 0x08,
        /// It walks through other mobiles.
        IGNORES_MOBILES = 0x10,
        /// It is ready to fight.
        WAR_MODE = 0x40,
        /// It is hidden, and drawn grey.
        HIDDEN = 0x80,
    }

    /// What a [`Paperdoll`] shows and allows.
    pub struct PaperdollFlags(u8) {
        /// The mobile is ready to fight.
        WAR_MODE = 0x01,
        /// The viewer may dress and undress it.
        CAN_LIFT = 0x02,
    }
}

impl Wire<'_> for PlayerUpdate {
    const SIZE: Size = Size::exactly(18);

    #[inline]
    fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
        read!(reader, serial, body, body_offset, hue, flags, x, y, server_id, direction, z);
        let at = Point { x, y, z };
        Ok(Self { serial, body, body_offset, hue, flags, at, server_id, direction })
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Self { serial, body, body_offset, hue, flags, at, server_id, direction } = *self;
        let Point { x, y, z } = at;
        put!(writer, serial, body, body_offset, hue, flags, x, y, server_id, direction, z);
        Ok(())
    }
}

impl Equipment {
    /// In the older layout, this bit of the graphic says that a hue follows.
    const HAS_HUE: u16 = 0x8000;
}

impl Wire<'_> for Equipment {
    #[inline]
    fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
        read!(reader, serial, graphic: Graphic, layer);
        let always = reader.capabilities().has(Capability::EQUIPMENT_HUES);
        if !always && graphic.0 & Self::HAS_HUE == 0 {
            return Ok(Self { serial, graphic, layer, hue: Hue(0) });
        }
        read!(reader, hue);
        let graphic = if always { graphic } else { Graphic(graphic.0 & !Self::HAS_HUE) };
        Ok(Self { serial, graphic, layer, hue })
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Self { serial, graphic, layer, hue } = *self;
        put!(writer, serial as NonZero);
        if writer.capabilities().has(Capability::EQUIPMENT_HUES) {
            put!(writer, graphic, layer, hue);
        } else if graphic.0 & Self::HAS_HUE != 0 {
            return Err(writer.error(ErrorKind::Invalid).in_field(&"graphic"));
        } else if hue == Hue(0) {
            put!(writer, graphic, layer);
        } else {
            writer.u16(graphic.0 | Self::HAS_HUE);
            put!(writer, layer, hue);
        }
        Ok(())
    }
}
