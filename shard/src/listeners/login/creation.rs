//! Checking a new character, dressing it, and saving it before it is played.

use runewire_core::intent::Create;
use runewire_core::packet::character::{Popup, PopupMessage};
use runewire_core::packet::creation::{NewCharacter, Race};
use runewire_core::wire::{Direction, Serial, Text};

use super::characters::{self, SLOTS};
use super::entering::{self, Unsaved};
use super::looks::{Looks, dress, shaped};
use crate::event::Created;
use crate::fixtures::Unsellable;
use crate::world::Identity;
use crate::{Client, Context, Misfit, Mobile, Order::Normal, Position, Rules, Skills};

/// A new character has this much, if it is the first in its slot.
const STARTING_GOLD: u32 = 1000;
/// What else a new backpack holds.
const BELONGINGS: [&str; 5] = ["dagger", "shirt", "book", "dyes", "dye_tub"];

type Refusal = (Popup, &'static str);

pub(super) fn register(rules: &mut Rules) {
    rules.on_login_intent::<Create>(Normal, |client, &Create { character, race, .. }| {
        let name = character.name.to_string().trim().to_owned();
        // The name is all that it borrows from the packet.
        let character = NewCharacter { name: Text::default(), ..character };
        entering::with_seat(client, move |client| create(client, name, character, race));
    });
}

fn create(client: &mut Client<'_>, name: String, character: NewCharacter<'static>, race: Race) {
    client.check_for_staff_named_like(&name.clone(), move |client, is_taken| {
        let outcome = match is_taken {
            Ok(false) => try_create(client, name, character, race),
            Ok(true) => Err((Popup::INVALID_NAME, "character name like a staff member's")),
            Err(_) => Err((Popup::COULD_NOT_ATTACH, "accounts unavailable")),
        };
        if let Err((reason, why)) = outcome {
            client.turn_away(PopupMessage { reason }, why);
        }
    });
}

fn try_create(
    client: &mut Client<'_>,
    name: String,
    character: NewCharacter<'_>,
    race: Race,
) -> Result<(), Refusal> {
    const BAD_CHOICE: Refusal = (Popup::SYNC_ERROR, "impossible new character");
    const NOT_SAVED: Refusal = (Popup::COULD_NOT_ATTACH, "a new character could not be saved");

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
    let at = client.free_spot_near(city.facet, city.at).unwrap_or(city.at);
    let position = Position { facet: city.facet, at, direction: Direction::SOUTH };
    let looks = Looks::of(race).ok_or(BAD_CHOICE)?;
    let character = with_stats(character);
    if !has_fair_stats(&character) || !has_fair_skills(&character) {
        return Err(BAD_CHOICE);
    }

    let account = client.account().ok_or(BAD_CHOICE)?.id;
    let serial = client.change(|world| world.next_mobile_serial()).ok_or(NOT_SAVED)?;
    let mobile = Mobile::new(serial, Identity::Character { account, slot }, name, position);
    client.change(|world| world.add_mobile(shaped(mobile, &character, looks)));
    let has_gold = characters::note_gold_given(client, serial, true);
    let take_back = move |cx: &mut Context<'_>| {
        characters::note_gold_given(cx, serial, !has_gold);
        cx.change(|world| world.remove_mobile(serial));
    };
    if dress(client, serial, &character, looks)
        .and_then(|()| provide(client, serial, has_gold))
        .is_err()
    {
        take_back(client);
        return Err(NOT_SAVED);
    }
    client.emit(Created { mobile: serial });

    let id = client.id();
    client.shared_mut::<Unsaved>().0.insert(serial);
    client.save_then(move |cx, is_saved| {
        cx.shared_mut::<Unsaved>().0.remove(&serial);
        if !is_saved {
            take_back(cx);
        }
        match cx.client(id) {
            Some(mut client) if is_saved => entering::choose(&mut client, serial),
            Some(mut client) => client.turn_away(PopupMessage { reason: NOT_SAVED.0 }, NOT_SAVED.1),
            None => {}
        }
    });
    Ok(())
}

/// What does not fit a backpack with a very low limit is left out.
fn provide(cx: &mut Context<'_>, mobile: Serial, has_gold: bool) -> Result<(), Misfit> {
    let gold = has_gold.then_some(("gold", STARTING_GOLD));
    for (kind, amount) in gold.into_iter().chain(BELONGINGS.map(|kind| (kind, 1))) {
        match cx.give_to(mobile, kind, amount) {
            Ok(()) | Err(Misfit::ContainerFull | Misfit::TooDeep) => {}
            Err(other) => return Err(other),
        }
    }
    if !has_gold {
        // Or selling them would mint what is held back.
        let belongings: Vec<_> = cx.world().all_within(mobile).map(|item| item.serial).collect();
        belongings.into_iter().for_each(|item| cx.set_saved(item, Unsellable));
    }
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
    chosen()
        .all(|skill| skill.value <= 50 && u16::from(skill.id) < Skills::COUNT && is_alone(skill.id))
        && chosen().map(|skill| u16::from(skill.value)).sum::<u16>() <= 120
}
