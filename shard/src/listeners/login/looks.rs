//! How a new character looks, and what it wears.

use std::ops::RangeInclusive;

use runewire_core::packet::creation::{NewCharacter, Race};
use runewire_core::packet::status::Skill;
use runewire_core::wire::{Body, Graphic, Hue, Layer, Serial};

use crate::{Context, Misfit, Mobile, Place, Stats};

/// What a race can look like.
pub(super) struct Looks {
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

    pub(super) fn of(race: Race) -> Option<&'static Self> {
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

pub(super) fn shaped(mut mobile: Mobile, character: &NewCharacter<'_>, looks: &Looks) -> Mobile {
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
        mobile.skills.set(Skill(skill.id.into()), u16::from(skill.value) * 10);
    }
    mobile
}

pub(super) fn dress(
    cx: &mut Context<'_>,
    mobile: Serial,
    character: &NewCharacter<'_>,
    looks: &Looks,
) -> Result<(), Misfit> {
    let mut wear = |kind, layer, graphic: Option<Graphic>, hue| {
        cx.create_item_with(kind, Place::Worn { mobile, layer }, |item| {
            (item.graphic, item.hue) = (graphic.unwrap_or(item.graphic), hue)
        })
    };
    let (chosen, is_female) = (character.appearance, character.sex_and_race.is_female());
    let is_among = |styles: &[RangeInclusive<u16>], style: Graphic| {
        styles.iter().any(|known| known.contains(&style.0))
    };
    let dyed = |hue: Hue| if hue == Hue(0) { hue } else { hue.clamped_to_dyes() };

    wear("backpack", Layer::BACKPACK, None, Hue(0))?;
    if looks.male == Body::GARGOYLE_MALE {
        // Human clothes have no art for that body.
        wear("gargish_robe", Layer::OUTER_TORSO, None, dyed(character.shirt_hue))?;
    } else {
        let (legs, layer) =
            if is_female { ("skirt", Layer::OUTER_LEGS) } else { ("pants", Layer::PANTS) };
        wear("shirt", Layer::SHIRT, None, dyed(character.shirt_hue))?;
        wear(legs, layer, None, dyed(character.pants_hue))?;
        wear("shoes", Layer::SHOES, None, Hue(0))?;
    }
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
    Ok(())
}
