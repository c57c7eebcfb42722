//! The character list: showing it, and deleting from it.

use std::collections::BTreeSet;

use runewire_core::Capability;
use runewire_core::intent::Delete;
use runewire_core::packet::character::{
    self, CharacterList, CharacterListFlags, CharacterListUpdate, DeleteRefusal, DeleteRejected,
    Slot,
};
use runewire_core::packet::login::{Features, SupportedFeatures};
use runewire_core::wire::{Serial, Text};
use serde::{Deserialize, Serialize};

use crate::{Client, Context, Mobile, Order::Normal, Rules, Saved};

/// As many as every client from 5.0 on can show.
pub(super) const SLOTS: u8 = 6;

/// ServUO sets these two for the Enhanced Client, the second of which asks for its type. ModernUO
/// sets neither unless it is told to.
const FOR_ENHANCED_CLIENT: CharacterListFlags =
    CharacterListFlags(0x200 | CharacterListFlags::SEND_CLIENT_TYPE.0);

/// The slots of an account that have had their starting gold, or else deleting a character and
/// creating another would mint it.
#[derive(Default, Serialize, Deserialize)]
struct GoldGiven(BTreeSet<u8>);

impl Saved for GoldGiven {
    const KEY: &str = "runewire.gold_given";
}

/// Notes whether the slot of a character has had its gold. It is true if that changed anything.
pub(super) fn note_gold_given(cx: &mut Context<'_>, character: Serial, is_given: bool) -> bool {
    let Some((account, slot)) = cx.world().mobile(character).and_then(Mobile::seat) else {
        return false;
    };
    let GoldGiven(slots) = cx.saved_mut(account);
    if is_given { slots.insert(slot) } else { slots.remove(&slot) }
}

pub(super) fn register(rules: &mut Rules) {
    rules.on_login_intent::<Delete>(Normal, delete);
}

pub(super) fn of_account<'a>(client: &'a Client<'_>) -> impl Iterator<Item = &'a Mobile> {
    client.account().into_iter().flat_map(|account| client.world().characters(account.id))
}

pub(super) fn in_slot(client: &Client<'_>, slot: u32) -> Option<Serial> {
    of_account(client)
        .find(|mobile| mobile.seat().is_some_and(|seat| u32::from(seat.1) == slot))
        .map(|mobile| mobile.serial)
}

pub(super) fn send_features(client: &mut Client<'_>) {
    let flags = Features::SECOND_AGE
        | Features::RENAISSANCE
        | Features::THIRD_DAWN
        | Features::BLACKTHORNS_REVENGE
        | Features::AGE_OF_SHADOWS
        | Features::SIXTH_SLOT
        | Features::SAMURAI_EMPIRE
        | Features::MONDAINS_LEGACY
        | Features::LIVE_ACCOUNT
        | Features::STYGIAN_ABYSS;
    client.send(SupportedFeatures { flags });
}

pub(super) fn send_list(client: &mut Client<'_>) {
    let (names, starts) = (names_by_slot(client), client.config().cities.clone());
    let characters = names.each_ref().map(|name| Slot::from(name.as_str()));
    let cities: Vec<_> = (0..=u8::MAX)
        .zip(&starts)
        .map(|(index, city)| {
            let name = Text::new(&city.name);
            character::City {
                index,
                name,
                building: name,
                at: city.at,
                facet: city.facet,
                description: city.description,
            }
        })
        .collect();
    let flags = CharacterListFlags::CONTEXT_MENUS
        | CharacterListFlags::TOOLTIPS
        | CharacterListFlags::SIXTH_SLOT
        | CharacterListFlags::ELVES;
    let is_enhanced = client.capabilities().has(Capability::ENHANCED);
    let flags = flags.with(FOR_ENHANCED_CLIENT, is_enhanced);
    send_features(client);
    client.send(CharacterList {
        characters: characters[..].into(),
        cities: cities[..].into(),
        flags,
        ..CharacterList::default()
    });
}

fn names_by_slot(client: &Client<'_>) -> [String; SLOTS as usize] {
    std::array::from_fn(|slot| {
        let mobile = in_slot(client, slot as u32).and_then(|serial| client.world().mobile(serial));
        mobile.map(|mobile| mobile.name.clone()).unwrap_or_default()
    })
}

fn delete(client: &mut Client<'_>, delete: &Delete) {
    let serial = match in_slot(client, delete.slot) {
        None => return finish_deleting(client, Some(DeleteRefusal::NO_SUCH_CHARACTER)),
        Some(serial) if client.is_online(serial) => {
            return finish_deleting(client, Some(DeleteRefusal::BEING_PLAYED));
        }
        Some(serial) => serial,
    };
    let id = client.id();
    note_gold_given(client, serial, true);
    client.change(|world| world.remove_mobile(serial));
    // The client hears once it is on disk, or else once it is certain to be retried.
    client.save_then(move |cx, _| {
        if let Some(mut client) = cx.client(id) {
            finish_deleting(&mut client, None);
        }
    });
}

fn finish_deleting(client: &mut Client<'_>, refusal: Option<DeleteRefusal>) {
    if let Some(reason) = refusal {
        client.send(DeleteRejected { reason });
    }
    let names = names_by_slot(client);
    client.send(CharacterListUpdate {
        characters: names.each_ref().map(|name| Text::new(name))[..].into(),
    });
}
