//! The character screens: listing, choosing and deleting.

use super::{prelude::*, slots::Slots};

packets! {
    Server 0xA9 variable "Lists the account's characters and the cities to start in."
    pub struct CharacterList<'a> {
        /// All 1, 5, 6 or 7 slots, filled or not.
        pub characters: List<'a, Slot<'a>> as Slots,
        /// Where a new character may start.
        pub cities: List<'a, City<'a>> as Counted<u8>,
        /// Which of the client's features to switch on.
        pub flags: CharacterListFlags as OrDefault,
        /// The slot last played, or -1. Some servers leave it out.
        pub last_slot: Option<i16> where CITY_POSITIONS = Some(-1),
    }

    Server 0x86 variable "Lists the characters again after one was deleted."
    pub struct CharacterListUpdate<'a> {
        /// One name for each slot.
        pub characters: List<'a, Text<'a>> as Slots,
    }

    Server 0x81 variable "Lists the characters that a player may change to."
    pub struct ChangeCharacter<'a> {
        /// How many slots are filled.
        pub count: u8,
        /// Zero from the servers seen.
        pub unknown: u8,
        /// One name for each slot, filled or not.
        pub characters: List<'a, Text<'a>> as ToEnd<SlotName>,
    }

    Client 0x5D fixed "Chooses a character to play."
    pub struct PlayCharacter<'a> {
        pad [0xED; 4],
        /// The character's name. Trust the slot instead.
        pub name: Text<'a> as Name,
        pad [0; 2],
        /// The maps that the client has.
        pub client_flags: ClientFlags,
        /// Zero from ClassicUO.
        pub unknown: u32,
        /// How often the client has logged in.
        pub login_count: u32,
        pad [0; 16],
        /// The character's place in the list, from 0.
        pub slot: u32,
        /// The client's own address; ClassicUO reverses it.
        pub client_ip: u32,
    }

    Client 0x83 fixed "Asks to delete a character."
    pub struct DeleteCharacter<'a> {
        /// The account's password from old clients, and empty from others.
        pub password: Secret<Text<'a>> as Name,
        /// The character's place in the list, from 0.
        pub slot: u32,
        /// The client's own address.
        pub client_ip: u32,
    }

    Server 0x85 fixed "Refuses to delete a character."
    pub struct DeleteRejected {
        /// Why.
        pub reason: DeleteRefusal,
    }

    Server 0x53 fixed "Shows one of the client's own warnings."
    pub struct PopupMessage {
        /// Which one.
        pub reason: Popup,
    }
}

records! {
    /// A place for one of an account's characters.
    pub struct Slot<'a> {
        /// The character's name, or empty.
        pub name: Text<'a> as Name,
        /// Up to 30 bytes that clients ignore, without the zeros that pad them. ServUO hides its
        /// rules for assistants here.
        pub spare: Bytes<'a> as Spare,
    }

    by_hand
    /// A place where a new character may start. Older clients are sent only the first three fields.
    pub struct City<'a> {
        /// What the client sends back to choose it.
        pub index: u8,
        /// The city's name.
        pub name: Text<'a> as Padded<Narrow, 31>,
        /// The inn's name.
        pub building: Text<'a> as Padded<Narrow, 31>,
        /// Where it is.
        pub at: Point where CITY_POSITIONS,
        /// The map that it is on.
        pub facet: Facet where CITY_POSITIONS,
        /// A paragraph about it.
        pub description: Cliloc where CITY_POSITIONS,
    }
}

or_default!(CharacterListFlags);
elements!(Slot<'a>);
elements!(City<'a>);

impl<'a> From<&'a str> for Slot<'a> {
    fn from(name: &'a str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// The room for a password that was never used.
pub(super) struct Spare;

impl Spare {
    const BYTES: usize = 30;
}

impl<'a> Wire<'a, Spare> for Bytes<'a> {
    const SIZE: Size = Size::exactly(Spare::BYTES);

    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let bytes = reader.bytes(Spare::BYTES)?;
        Ok(Self(&bytes[..bytes.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1)]))
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        writer.require(self.0.len() <= Spare::BYTES, ErrorKind::TooLong)?;
        writer.bytes(self.0);
        writer.zeros(Spare::BYTES - self.0.len());
        Ok(())
    }
}

impl<'a> Wire<'a> for City<'a> {
    const SIZE: Size = Size::either(63, Capability::CITY_POSITIONS, 89);

    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        if !reader.capabilities().has(Capability::CITY_POSITIONS) {
            read!(reader, index, name as Padded<Narrow, 31>, building as Padded<Narrow, 31>);
            return Ok(Self { index, name, building, ..Self::default() });
        }
        read!(reader, index, name as Padded<Narrow, 32>, building as Padded<Narrow, 32>);
        read!(reader, x: u32, y: u32, z: i32, facet: u32, description, _padding: u32);
        let (at, facet) = (Point::new(x as u16, y as u16, z as i8), Facet(facet as u8));
        Ok(Self { index, name, building, at, facet, description })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Self { index, name, building, at, facet, description } = *self;
        if !writer.capabilities().has(Capability::CITY_POSITIONS) {
            put!(writer, index, name as Padded<Narrow, 31>, building as Padded<Narrow, 31>);
            return Ok(());
        }
        let place: [i32; 4] = [at.x.into(), at.y.into(), at.z.into(), facet.0.into()];
        put!(writer, index, name as Padded<Narrow, 32>, building as Padded<Narrow, 32>);
        put!(writer, place, description);
        writer.u32(0);
        Ok(())
    }
}

codes! {
    /// Why a character was not deleted.
    pub struct DeleteRefusal(u8) {
        /// The password is wrong.
        WRONG_PASSWORD = 0,
        /// The slot is empty.
        NO_SUCH_CHARACTER = 1,
        /// The character is in the world.
        BEING_PLAYED = 2,
        /// The character was made too recently.
        TOO_YOUNG = 3,
        /// The character is waiting to be backed up.
        QUEUED_FOR_BACKUP = 4,
        /// The request could not be carried out.
        BAD_REQUEST = 5,
    }

    /// A warning that the client has the text of.
    pub struct Popup(u8) {
        /// The password is wrong.
        WRONG_PASSWORD = 0,
        /// The slot is empty.
        NO_SUCH_CHARACTER = 1,
        /// The character exists already.
        CHARACTER_EXISTS = 2,
        /// The game server could not be reached.
        COULD_NOT_ATTACH = 3,
        /// Another of the account's characters is in the world.
        CHARACTER_IN_WORLD = 5,
        /// The login and game servers disagree.
        SYNC_ERROR = 6,
        /// The player has been idle too long.
        IDLE = 7,
        /// The name is not allowed.
        INVALID_NAME = 10,
    }
}

flags! {
    /// What the [`CharacterList`] switches on.
    pub struct CharacterListFlags(u32) {
        /// The client asks before it logs out.
        LOGOUT_HANDSHAKE = 0x2,
        /// An account has one character.
        ONE_CHARACTER = 0x4,
        /// Context menus.
        CONTEXT_MENUS = 0x8,
        /// Only as many slots are shown as may be used.
        LIMIT_SLOTS = 0x10,
        /// Tooltips, and the rest of Age of Shadows.
        TOOLTIPS = 0x20,
        /// A sixth slot.
        SIXTH_SLOT = 0x40,
        /// Samurai and ninjas.
        SAMURAI_EMPIRE = 0x80,
        /// Elves.
        ELVES = 0x100,
        /// The client sends its type (0xE1).
        SEND_CLIENT_TYPE = 0x400,
        /// A seventh slot.
        SEVENTH_SLOT = 0x1000,
        /// Steps are sent as 0xF0, not 0x02. Core has no type for those.
        NEW_MOVEMENT = 0x4000,
        /// The later areas of Felucca.
        NEW_FELUCCA_AREAS = 0x8000,
    }

    /// The maps that a client has.
    pub struct ClientFlags(u32) {
        /// Felucca.
        FELUCCA = 0x1,
        /// Trammel.
        TRAMMEL = 0x2,
        /// Ilshenar.
        ILSHENAR = 0x4,
        /// Malas.
        MALAS = 0x8,
        /// Tokuno.
        TOKUNO = 0x10,
        /// Ter Mur.
        TER_MUR = 0x20,
    }
}
