//! The character list: showing it, and deleting from it.

use runewire_core::intent::Delete;
use runewire_core::packet::character::{
    self, CharacterList, CharacterListFlags, CharacterListUpdate, DeleteRefusal, DeleteRejected,
    Slot,
};
use runewire_core::packet::login::{Features, SupportedFeatures};
use runewire_core::wire::{Serial, Text};

use crate::{Client, Mobile, Order::Normal, Rules};

/// As many as every client from 5.0 on can show.
pub(super) const SLOTS: u8 = 6;

pub(super) fn register(rules: &mut Rules) {
    rules.on_login_intent::<Delete>(Normal, delete);
}

pub(super) fn of_account<'a>(client: &'a Client<'_>) -> impl Iterator<Item = &'a Mobile> {
    client.account().into_iter().flat_map(|account| client.world().characters(account.id))
}

pub(super) fn in_slot(client: &Client<'_>, slot: u32) -> Option<Serial> {
    of_account(client).find(|mobile| u32::from(mobile.slot) == slot).map(|mobile| mobile.serial)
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
        let mobile = of_account(client).find(|mobile| usize::from(mobile.slot) == slot);
        mobile.map(|mobile| mobile.name.clone()).unwrap_or_default()
    })
}

fn delete(client: &mut Client<'_>, delete: &Delete) {
    let serial = match in_slot(client, delete.slot) {
        None => return finish_deleting(client, Some(DeleteRefusal::NO_SUCH_CHARACTER)),
        Some(serial) if client.shard.sessions.playing(serial).is_some() => {
            return finish_deleting(client, Some(DeleteRefusal::BEING_PLAYED));
        }
        Some(serial) => serial,
    };
    let id = client.id();
    client.shard.world.remove_mobile(serial);
    // The client hears once it is on disk, or else once it is certain to be retried.
    client.shard.saver.save_then(move |cx, _| {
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
