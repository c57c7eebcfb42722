//! Making a new character.

use super::{character::ClientFlags, prelude::*, status::Skill};

packets! {
    Client 0xF8 fixed "Creates a character with four skills, and plays it."
    pub struct CreateCharacter<'a> {
        /// What the player chose.
        pub character: NewCharacter<'a> as WithSkills<4>,
    }

    Client 0x00 fixed "Creates a character with three skills, and plays it."
    pub struct CreateCharacterOld<'a> {
        /// What the player chose; the fourth skill has no points.
        pub character: NewCharacter<'a> as WithSkills<3>,
    }

    Client 0x8D variable "Creates a character in the Enhanced Client, and plays it."
    pub struct CreateCharacterEnhanced<'a> {
        pad [0xED; 4],
        /// The slot to fill, from 0.
        pub slot: u32,
        /// Its name.
        pub name: Text<'a> as Name,
        /// Room for the account's password, which servers ignore.
        pub password: Secret<Text<'a>> as Name,
        /// The template chosen, or 0 for the player's own numbers. With one, those are left out.
        pub profession: u8,
        /// The `index` of the city to start in.
        pub city: u8,
        /// Whether it is female.
        pub female: bool,
        /// Its race.
        pub race: Race = Race::HUMAN,
        /// Its strength.
        pub strength: u8,
        /// Its dexterity.
        pub dexterity: u8,
        /// Its intelligence.
        pub intelligence: u8,
        /// The colour of its skin.
        pub skin_hue: Hue,
        pad [0; 8],
        /// Its skills.
        pub skills: [StartingSkill; 4],
        pad [0; 25],
        /// Its hair.
        pub hair: Style,
        /// A style that servers ignore.
        pub unknown: Style,
        /// Its shirt.
        pub shirt: Style,
        /// Its face.
        pub face: Style,
        /// Its beard.
        pub beard: Style,
    }
}

records! {
    by_hand
    /// A character as the player designed it. Nothing in it has been checked against any rule.
    pub struct NewCharacter<'a> {
        /// Its name.
        pub name: Text<'a> as Name,
        /// The maps that the client has.
        pub client_flags: ClientFlags,
        /// One from ClassicUO.
        pub unknown: u32 = 1,
        /// How often the client has logged in.
        pub login_count: u32,
        /// The template chosen, or 0 for the player's own numbers.
        pub profession: u8,
        /// Its sex and race.
        pub sex_and_race: SexAndRace,
        /// Its strength.
        pub strength: u8,
        /// Its dexterity.
        pub dexterity: u8,
        /// Its intelligence.
        pub intelligence: u8,
        /// Its skills.
        pub skills: [StartingSkill; 4],
        /// Its skin and hair.
        pub appearance: Appearance,
        /// The `index` of the city to start in.
        pub city: u16,
        /// The slot to fill, from 0.
        pub slot: u32,
        /// The client's own address.
        pub client_ip: u32,
        /// The colour of its shirt.
        pub shirt_hue: Hue,
        /// The colour of its trousers or skirt.
        pub pants_hue: Hue,
        shows is_female,
    }

    /// A skill that a new character begins with.
    pub struct StartingSkill {
        /// Which skill, counted from 0.
        pub id: u8,
        /// Its value in whole points.
        pub value: u8,
    }

    /// One part of a character's looks, as the Enhanced Client sends it.
    pub struct Style {
        /// A number for the part, which servers ignore.
        pub part: u8,
        /// Its colour.
        pub hue: Hue,
        /// Its art, or 0 for none.
        pub graphic: Graphic,
    }

    /// The skin and hair of a character.
    pub struct Appearance {
        /// The colour of the skin.
        pub skin_hue: Hue,
        /// The hair, or 0 for none.
        pub hair: Graphic,
        /// Its colour.
        pub hair_hue: Hue,
        /// The beard, or 0 for none.
        pub beard: Graphic,
        /// Its colour.
        pub beard_hue: Hue,
    }
}

impl NewCharacter<'_> {
    /// Whether the character is female.
    pub const fn is_female(&self) -> bool {
        self.sex_and_race.is_female()
    }
}

impl<'a> CreateCharacterEnhanced<'a> {
    /// The same choices, as other clients would send them. The trousers match the shirt.
    pub fn character(&self) -> NewCharacter<'a> {
        let Self { name, profession, strength, dexterity, intelligence, skills, slot, .. } = *self;
        let Self { skin_hue, hair, shirt, beard, .. } = *self;
        NewCharacter {
            name,
            profession,
            sex_and_race: SexAndRace::new(self.female, self.race, Capabilities::MODERN),
            strength,
            dexterity,
            intelligence,
            skills,
            appearance: Appearance {
                skin_hue,
                hair: hair.graphic,
                hair_hue: hair.hue,
                beard: beard.graphic,
                beard_hue: beard.hue,
            },
            city: self.city.into(),
            slot,
            shirt_hue: shirt.hue,
            pants_hue: shirt.hue,
            ..NewCharacter::default()
        }
    }
}

impl StartingSkill {
    /// The skill, as other packets name it.
    pub const fn skill(self) -> Skill {
        Skill(self.id as u16)
    }
}

codes! {
    /// A playable race.
    pub struct Race(u8) {
        /// A human.
        HUMAN = 1,
        /// An elf.
        ELF = 2,
        /// A gargoyle.
        GARGOYLE = 3,
    }

    /// Sex and race in one byte, whose numbering depends on the client.
    pub struct SexAndRace(u8) {}
}

impl SexAndRace {
    /// The byte that a client with `caps` sends.
    pub const fn new(female: bool, race: Race, caps: Capabilities) -> Self {
        let race = race.0.saturating_sub(!caps.has(Capability::RACES_FROM_ONE) as u8);
        Self(race << 1 | female as u8)
    }

    /// Whether the character is female.
    pub const fn is_female(self) -> bool {
        self.0 & 1 != 0
    }

    /// The race that a client with `caps` means. Zero is human in either numbering.
    pub const fn race(self, caps: Capabilities) -> Race {
        match self.0 >> 1 {
            race @ 1.. if caps.has(Capability::RACES_FROM_ONE) => Race(race),
            race => Race(race + 1),
        }
    }
}

/// A new character with its first `N` skills.
pub(super) struct WithSkills<const N: usize>;

impl<'a, const N: usize> Wire<'a, WithSkills<N>> for NewCharacter<'a> {
    const SIZE: Size = Size::exactly(97 + 2 * N);

    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        read!(reader, _pattern: [u8; 9], name as Name, _padding: u16, client_flags, unknown);
        read!(reader, login_count, profession, _padding: [u8; 15], sex_and_race);
        read!(reader, strength, dexterity, intelligence, skills: [StartingSkill; N], appearance);
        read!(reader, city, slot, client_ip, shirt_hue, pants_hue);
        Ok(Self {
            name,
            client_flags,
            unknown,
            login_count,
            profession,
            sex_and_race,
            strength,
            dexterity,
            intelligence,
            skills: core::array::from_fn(|index| skills.get(index).copied().unwrap_or_default()),
            appearance,
            city,
            slot,
            client_ip,
            shirt_hue,
            pants_hue,
        })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Self { name, client_flags, unknown, login_count, profession, sex_and_race, .. } = *self;
        let Self { strength, dexterity, intelligence, skills, appearance, .. } = *self;
        let Self { city, slot, client_ip, shirt_hue, pants_hue, .. } = *self;
        writer.bytes(&[0xED, 0xED, 0xED, 0xED, 0xFF, 0xFF, 0xFF, 0xFF, 0]);
        put!(writer, name as Name);
        writer.zeros(2);
        put!(writer, client_flags, unknown, login_count, profession);
        writer.zeros(15);
        put!(writer, sex_and_race, strength, dexterity, intelligence);
        if skills[N..].iter().any(|skill| skill.value != 0) {
            return Err(writer.error(ErrorKind::TooLong).in_field(&"skills"));
        }
        skills[..N].iter().try_for_each(|skill| skill.write(writer))?;
        put!(writer, appearance, city, slot, client_ip, shirt_hue, pants_hue);
        Ok(())
    }
}
