//! Choosing a character, or making one that any server accepts.

use runewire_core::Capability;
use runewire_core::packet::character::{
    CharacterList, CharacterListFlags, ClientFlags, PlayCharacter,
};
use runewire_core::packet::creation::{
    Appearance, CreateCharacter, CreateCharacterOld, NewCharacter, Race, SexAndRace, StartingSkill,
};
use runewire_core::wire::Hue;

use super::{Outbox, Symptom, printable};

const EVERY_MAP: ClientFlags = ClientFlags(0x3F);
const HEALING: StartingSkill = StartingSkill { id: 17, value: 30 };
const TACTICS: StartingSkill = StartingSkill { id: 27, value: 30 };
const SWORDS: StartingSkill = StartingSkill { id: 40, value: 40 };
const FAIR_SKIN: Hue = Hue(1002);

/// What the character list offers.
#[derive(Clone, Debug)]
pub(crate) struct Lobby {
    /// A name for each slot; that of a free slot is empty.
    slots: Vec<String>,
    /// The numbers of the start cities.
    pub(crate) cities: Vec<u8>,
    pub(crate) has_tooltips: bool,
}

impl Lobby {
    pub(super) fn new(list: &CharacterList<'_>) -> Self {
        Self {
            slots: list.characters.iter().map(|slot| printable(slot.name)).collect(),
            cities: list.cities.iter().map(|city| city.index).collect(),
            has_tooltips: list.flags.contains(CharacterListFlags::TOOLTIPS),
        }
    }

    pub(crate) fn characters(&self) -> impl Iterator<Item = &str> {
        self.slots.iter().map(String::as_str).filter(|name| !name.is_empty())
    }

    /// Plays the character of this name, creating it in the `city`th city if there is none.
    pub(super) fn enter(&self, name: &str, city: usize, out: &mut Outbox) -> Result<(), Symptom> {
        let find =
            |name: &str| (0..).zip(&self.slots).find(|(_, it)| it.eq_ignore_ascii_case(name));
        if let Some((slot, name)) = find(name) {
            let name = name.as_str().into();
            out.send(PlayCharacter { name, slot, client_flags: EVERY_MAP, ..Default::default() });
            return Ok(());
        }
        let city = city.checked_rem(self.cities.len()).ok_or(Symptom::NoCities)?;
        let slot = match find("") {
            Some((slot, _)) => slot,
            None if self.slots.is_empty() => 0,
            None => return Err(Symptom::NoFreeSlot),
        };
        let caps = out.connection.version().capabilities();
        let character = NewCharacter {
            name: name.into(),
            client_flags: EVERY_MAP,
            sex_and_race: SexAndRace::new(false, Race::HUMAN, caps),
            strength: 40,
            dexterity: 30,
            intelligence: if caps.has(Capability::NINETY_STAT_POINTS) { 20 } else { 10 },
            skills: [SWORDS, TACTICS, HEALING, StartingSkill::default()],
            appearance: Appearance { skin_hue: FAIR_SKIN, ..Default::default() },
            city: self.cities[city].into(),
            slot,
            shirt_hue: Hue(fastrand::u16(2..=1001)),
            pants_hue: Hue(fastrand::u16(2..=1001)),
            ..Default::default()
        };
        match caps.has(Capability::FOUR_STARTING_SKILLS) {
            true => out.send(CreateCharacter { character }),
            false => out.send(CreateCharacterOld { character }),
        }
        Ok(())
    }
}

/// `stem` and random syllables, which make a name that nobody is likely to have.
pub(crate) fn invent_name(stem: &str, syllables: usize) -> String {
    let letters = ["bdfghklmnprstvz", "aeiou"].into_iter().cycle().take(2 * syllables);
    stem.chars()
        .chain(letters.filter_map(|set| fastrand::choice(set.bytes()).map(char::from)))
        .collect()
}
