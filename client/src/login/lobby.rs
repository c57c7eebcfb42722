//! The character list, and making a character that any server accepts.

use runewire_core::packet::character::{CharacterList, CharacterListFlags, ClientFlags};
use runewire_core::packet::creation::{Appearance, NewCharacter, Race, SexAndRace, StartingSkill};
use runewire_core::wire::Hue;
use runewire_core::{Capabilities, Capability};

use super::is_same_name;
use crate::fault::FaultKind;

pub(super) const EVERY_MAP: ClientFlags = ClientFlags(0x3F);
const HEALING: StartingSkill = StartingSkill { id: 17, value: 30 };
const TACTICS: StartingSkill = StartingSkill { id: 27, value: 30 };
const SWORDS: StartingSkill = StartingSkill { id: 40, value: 40 };
const FAIR_SKIN: Hue = Hue(1002);
const LONGEST_NAME: usize = 16;

/// What the character list offers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lobby {
    /// A name for each slot; that of a free slot is empty.
    pub slots: Vec<String>,
    /// Where a new character may start.
    pub cities: Vec<City>,
    /// Which of a client's features the server switches on.
    pub flags: CharacterListFlags,
}

/// A place where a new character may start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct City {
    /// The server's number for it.
    pub index: u8,
    /// Its name.
    pub name: String,
}

impl Lobby {
    pub(super) fn new(list: &CharacterList<'_>) -> Self {
        let cities = list.cities.iter();
        Self {
            slots: list.characters.iter().map(|slot| slot.name.to_string()).collect(),
            cities: cities.map(|it| City { index: it.index, name: it.name.to_string() }).collect(),
            flags: list.flags,
        }
    }

    /// The names of the account's characters.
    pub fn characters(&self) -> impl Iterator<Item = &str> {
        self.slots.iter().map(String::as_str).filter(|name| !name.is_empty())
    }

    pub(super) fn slot_of(&self, name: &str) -> Option<(u32, &String)> {
        (0..).zip(&self.slots).find(|(_, other)| is_same_name(name, other))
    }

    /// A swordsman in the first free slot, who starts in the `city`th city.
    pub(super) fn design<'a>(
        &self,
        name: &'a str,
        city: usize,
        caps: Capabilities,
    ) -> Result<NewCharacter<'a>, FaultKind> {
        let city = city.checked_rem(self.cities.len()).ok_or(FaultKind::NoCities)?;
        let slot = match self.slot_of("") {
            Some((slot, _)) => slot,
            None if self.slots.is_empty() => 0,
            None => return Err(FaultKind::NoFreeSlot),
        };
        // Clothes differ from name to name, so that bots can be told apart.
        let dye = |factor: u16| {
            let mix = |sum: u16, byte: u8| (sum * factor + u16::from(byte)) % 1000;
            Hue(2 + name.bytes().fold(0, mix))
        };
        Ok(NewCharacter {
            name: name.into(),
            client_flags: EVERY_MAP,
            sex_and_race: SexAndRace::new(false, Race::HUMAN, caps),
            strength: 40,
            dexterity: 30,
            intelligence: if caps.has(Capability::NINETY_STAT_POINTS) { 20 } else { 10 },
            skills: [SWORDS, TACTICS, HEALING, StartingSkill::default()],
            appearance: Appearance { skin_hue: FAIR_SKIN, ..Default::default() },
            city: self.cities[city].index.into(),
            slot,
            shirt_hue: dye(31),
            pants_hue: dye(53),
            ..Default::default()
        })
    }
}

/// A name of letters alone. Digits become letters, so that `bot1` and `bot2` stay apart.
pub(super) fn name_after(account: &str) -> String {
    let letters = account.bytes().filter_map(|byte| match byte {
        b'0'..=b'9' => Some(char::from(byte - b'0' + b'a')),
        _ => byte.is_ascii_alphabetic().then_some(char::from(byte)),
    });
    let mut name = String::from_iter(letters);
    if name.len() < 2 {
        name.insert_str(0, "Bot");
    }
    // Numbered accounts differ at their ends.
    name.drain(..name.len().saturating_sub(LONGEST_NAME));
    name[..1].make_ascii_uppercase();
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_account_gives_a_name_of_two_to_sixteen_letters() {
        let names = ["ada", "bot_12", "é", "a-very-long-account-name-7"].map(name_after);
        assert_eq!(names, ["Ada", "Botbc", "Bot", "Longaccountnameh"]);
    }
}
