//! Checking a new character, dressing it, and saving it before it is played.

use std::ops::RangeInclusive;

use runewire_core::intent::Create;
use runewire_core::packet::character::{Popup, PopupMessage};
use runewire_core::packet::creation::{NewCharacter, Race};
use runewire_core::wire::{Body, Direction, Graphic, Hue, Layer, Serial};

use super::characters::{self, SLOTS};
use super::entering;
use crate::event::Created;
use crate::world::SkillRow;
use crate::{Client, Context, Misfit, Mobile, Order::Normal, Place, Position, Rules, Stats};

/// What a new backpack holds.
const BELONGINGS: [(&str, u16); 6] =
    [("gold", 1000), ("dagger", 1), ("shirt", 1), ("book", 1), ("dyes", 1), ("dye_tub", 1)];

type Refusal = (Popup, &'static str);

pub(super) fn register(rules: &mut Rules) {
    rules.on_login_intent::<Create>(Normal, |client, create| {
        if let Err((reason, why)) = try_create(client, create) {
            client.turn_away(PopupMessage { reason }, why);
        }
    });
}

fn try_create(
    client: &mut Client<'_>,
    &Create { character, race, .. }: &Create<'_>,
) -> Result<(), Refusal> {
    const BAD_CHOICE: Refusal = (Popup::SYNC_ERROR, "impossible new character");
    const NOT_SAVED: Refusal = (Popup::COULD_NOT_ATTACH, "a new character could not be saved");

    let name = character.name.to_string().trim().to_owned();
    if !is_good_name(&name) {
        return Err((Popup::INVALID_NAME, "unusable character name"));
    }
    entering::check_nobody_else_plays(client, None)?;
    let is_free = |slot: &u8| characters::in_slot(client, (*slot).into()).is_none();
    let wanted = u8::try_from(character.slot).ok().filter(|slot| *slot < SLOTS);
    let slot = wanted
        .into_iter()
        .chain(0..SLOTS)
        .find(is_free)
        .ok_or((Popup::CHARACTER_EXISTS, "no free character slot"))?;
    let city = client.config().cities.get(usize::from(character.city)).ok_or(BAD_CHOICE)?;
    let position = Position { facet: city.facet, at: city.at, direction: Direction::SOUTH };
    let looks = Looks::of(race).ok_or(BAD_CHOICE)?;
    let character = with_stats(character);
    if !has_fair_stats(&character) || !has_fair_skills(&character) {
        return Err(BAD_CHOICE);
    }

    let account = client.account().ok_or(BAD_CHOICE)?.id;
    let serial = client.shard.world.serials.next_mobile().ok_or(NOT_SAVED)?;
    let mobile = shaped(Mobile::new(serial, account, slot, name, position), &character, looks);
    client.shard.world.add_mobile(mobile);
    if dress(client, serial, &character, looks).is_err() {
        client.shard.world.remove_mobile(serial);
        return Err(NOT_SAVED);
    }
    client.emit(Created { mobile: serial });

    let id = client.id();
    client.shard.saver.save_then(move |cx, is_saved| {
        if !is_saved {
            cx.shard.world.remove_mobile(serial);
        }
        match cx.client(id) {
            Some(mut client) if is_saved => entering::choose(&mut client, serial),
            Some(mut client) => client.turn_away(PopupMessage { reason: NOT_SAVED.0 }, NOT_SAVED.1),
            None => {}
        }
    });
    Ok(())
}

/// 2 to 16 characters: runs of letters, with one space, dash, dot or apostrophe after each.
fn is_good_name(name: &str) -> bool {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(char::is_alphabetic);
    (2..=16).contains(&name.chars().count())
        && name.split_terminator([' ', '-', '.', '\'']).all(is_word)
}

/// The Enhanced Client leaves a profession's numbers to the server, and this one has no table of them.
fn with_stats(character: NewCharacter<'_>) -> NewCharacter<'_> {
    match (character.profession, [character.strength, character.dexterity, character.intelligence])
    {
        (1.., [0, 0, 0]) => {
            NewCharacter { strength: 30, dexterity: 30, intelligence: 30, ..character }
        }
        _ => character,
    }
}

/// Old clients should spend 80 points and new ones 90, but ClassicUO's professions always spend 90.
fn has_fair_stats(character: &NewCharacter<'_>) -> bool {
    let stats = [character.strength, character.dexterity, character.intelligence];
    stats.iter().all(|stat| (10..=60).contains(stat)) && matches!(stats.iter().sum(), 80u8 | 90)
}

/// Fewer points than allowed are fine: ClassicUO's professions spend 90 with three skills.
fn has_fair_skills(character: &NewCharacter<'_>) -> bool {
    let chosen = || character.skills.iter().filter(|skill| skill.value > 0);
    let is_alone = |id| chosen().filter(|other| other.id == id).count() == 1;
    chosen().all(|skill| {
        skill.value <= 50 && usize::from(skill.id) < SkillRow::COUNT && is_alone(skill.id)
    }) && chosen().map(|skill| u16::from(skill.value)).sum::<u16>() <= 120
}

/// What a race can look like.
struct Looks {
    male: Body,
    female: Body,
    skin: RangeInclusive<u16>,
    hair_hues: RangeInclusive<u16>,
    hair: &'static [RangeInclusive<u16>],
    beards: &'static [RangeInclusive<u16>],
}

impl Looks {
    /// Elves' and gargoyles' colours are scattered over the table.
    const ANY_HUE: RangeInclusive<u16> = 0..=3000;

    fn of(race: Race) -> Option<&'static Self> {
        const HUMAN: Looks = Looks {
            male: Body::HUMAN_MALE,
            female: Body::HUMAN_FEMALE,
            skin: 1002..=1058,
            hair_hues: 1102..=1149,
            hair: &[0x203B..=0x203D, 0x2044..=0x204A],
            beards: &[0x203E..=0x2041, 0x204B..=0x204D],
        };
        const ELF: Looks = Looks {
            male: Body::ELF_MALE,
            female: Body::ELF_FEMALE,
            skin: Looks::ANY_HUE,
            hair_hues: Looks::ANY_HUE,
            hair: &[0x2FBF..=0x2FC2, 0x2FCC..=0x2FD1],
            beards: &[],
        };
        const GARGOYLE: Looks = Looks {
            male: Body::GARGOYLE_MALE,
            female: Body::GARGOYLE_FEMALE,
            skin: Looks::ANY_HUE,
            hair_hues: Looks::ANY_HUE,
            hair: &[0x4258..=0x4262, 0x4273..=0x4275, 0x42AA..=0x42AB, 0x42B0..=0x42B1],
            beards: &[0x42AD..=0x42B0, 0x5678..=0x5681],
        };
        match race {
            Race::HUMAN => Some(&HUMAN),
            Race::ELF => Some(&ELF),
            Race::GARGOYLE => Some(&GARGOYLE),
            _ => None,
        }
    }
}

fn nearest(hue: Hue, allowed: &RangeInclusive<u16>) -> Hue {
    Hue((hue.0 & 0x3FFF).clamp(*allowed.start(), *allowed.end()))
}

fn shaped(mut mobile: Mobile, character: &NewCharacter<'_>, looks: &Looks) -> Mobile {
    /// Colours the skin alone, and not the eyes or underwear.
    const PARTIAL: u16 = 0x8000;

    mobile.body = if character.sex_and_race.is_female() { looks.female } else { looks.male };
    mobile.hue = Hue(nearest(character.appearance.skin_hue, &looks.skin).0 | PARTIAL);
    mobile.stats = Stats {
        strength: character.strength.into(),
        dexterity: character.dexterity.into(),
        intelligence: character.intelligence.into(),
    };
    for skill in character.skills.iter().filter(|skill| skill.value > 0) {
        mobile.skills[usize::from(skill.id)].tenths = u16::from(skill.value) * 10;
    }
    mobile
}

fn dress(
    cx: &mut Context<'_>,
    mobile: Serial,
    character: &NewCharacter<'_>,
    looks: &Looks,
) -> Result<(), Misfit> {
    let mut wear = |kind, layer, graphic: Option<Graphic>, hue| {
        let mut item = cx.new_item(kind, 1, Place::Worn { mobile, layer })?;
        (item.graphic, item.hue) = (graphic.unwrap_or(item.graphic), hue);
        Ok(cx.add_item(item))
    };
    let (chosen, is_female) = (character.appearance, character.sex_and_race.is_female());
    let is_among = |styles: &[RangeInclusive<u16>], style: Graphic| {
        styles.iter().any(|known| known.contains(&style.0))
    };
    let dyed = |hue: Hue| if hue == Hue(0) { hue } else { hue.clamped_to_dyes() };

    let backpack = wear("backpack", Layer::BACKPACK, None, Hue(0))?;
    wear("shirt", Layer::SHIRT, None, dyed(character.shirt_hue))?;
    let (legs, layer) =
        if is_female { ("skirt", Layer::OUTER_LEGS) } else { ("pants", Layer::PANTS) };
    wear(legs, layer, None, dyed(character.pants_hue))?;
    wear("shoes", Layer::SHOES, None, Hue(0))?;
    if is_among(looks.hair, chosen.hair) {
        wear("hair", Layer::HAIR, Some(chosen.hair), nearest(chosen.hair_hue, &looks.hair_hues))?;
    }
    if is_among(looks.beards, chosen.beard) && !is_female {
        wear(
            "beard",
            Layer::BEARD,
            Some(chosen.beard),
            nearest(chosen.beard_hue, &looks.hair_hues),
        )?;
    }
    for (kind, amount) in BELONGINGS {
        let item = cx.new_item(kind, amount, cx.world().spot_in(backpack))?;
        cx.add_item(item);
    }
    Ok(())
}
