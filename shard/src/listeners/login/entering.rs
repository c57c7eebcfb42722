//! From choosing a character to standing in the world.

use std::collections::BTreeSet;

use runewire_core::intent::{Play, StateVersion};
use runewire_core::packet::character::{Popup, PopupMessage};
use runewire_core::packet::combat::WarMode;
use runewire_core::packet::login::VersionRequest;
use runewire_core::packet::world::{LoginComplete, LoginConfirm, SetTime};
use runewire_core::wire::Serial;

use super::characters;
use crate::api::NoSeat;
use crate::event::Started;
use crate::view::Viewer;
use crate::{Client, Context, Mobile, Order::Normal, Position, Rules};

const NO_SUCH_CHARACTER: (Popup, &str) = (Popup::NO_SUCH_CHARACTER, "no such character");

/// New characters that a failed save would still take back.
#[derive(Default)]
pub(super) struct Unsaved(pub(super) BTreeSet<Serial>);

pub(super) fn register(rules: &mut Rules) {
    rules.on_login_intent::<Play>(Normal, |client, &Play { slot, .. }| {
        with_seat(client, move |client| match characters::in_slot(client, slot) {
            Some(serial) => choose(client, serial),
            None => turn_away(client, NO_SUCH_CHARACTER),
        });
    });
    rules.on_login_intent::<StateVersion>(Normal, |client, _| {
        if let Some(serial) = client.session().chosen.take() {
            choose(client, serial);
        }
    });
    rules.on_event::<Started>(Normal, |cx, _| report_bad_cities(cx));
}

fn turn_away(client: &mut Client<'_>, (reason, why): (Popup, &'static str)) {
    client.turn_away(PopupMessage { reason }, why);
}

/// Goes on with `then` unless the account is playing on another shard.
pub(super) fn with_seat(
    client: &mut Client<'_>,
    then: impl FnOnce(&mut Client<'_>) + Send + 'static,
) {
    client.take_seat(|client, seat| match seat {
        Ok(()) => then(client),
        Err(NoSeat::OnAnotherShard) => {
            turn_away(
                client,
                (Popup::CHARACTER_IN_WORLD, "the account is playing on another shard"),
            );
        }
        Err(NoSeat::Unavailable) => {
            turn_away(client, (Popup::COULD_NOT_ATTACH, "accounts unavailable"))
        }
    });
}

pub(super) fn check_nobody_else_plays(
    client: &Client<'_>,
    chosen: Option<Serial>,
) -> Result<(), (Popup, &'static str)> {
    let mut others = characters::of_account(client).filter(|mobile| Some(mobile.serial) != chosen);
    match others.any(|mobile| client.is_online(mobile.serial)) {
        true => {
            Err((Popup::CHARACTER_IN_WORLD, "another character of the account is in the world"))
        }
        false => Ok(()),
    }
}

/// Enters the world, once the version that decides its packets' layouts is known.
pub(super) fn choose(client: &mut Client<'_>, serial: Serial) {
    // Another connection of the account can get here first, and a failed save takes it back.
    if client.shared_mut::<Unsaved>().0.contains(&serial) {
        return turn_away(client, (Popup::COULD_NOT_ATTACH, "the character is not saved yet"));
    }
    let id = client.id();
    if client.network.connection(id).is_some_and(|connection| connection.version().is_none()) {
        client.session().chosen = Some(serial);
        return client.send(VersionRequest {});
    }
    if let Err(refusal) = check_nobody_else_plays(client, Some(serial)) {
        return turn_away(client, refusal);
    }
    if let Some(old) = client.player(serial).map(|old| old.id()) {
        client.leave_world(old);
        client.network.close(old);
    }
    let Some(saved) = client.world().mobile(serial).map(|mobile| mobile.position) else {
        return turn_away(client, NO_SUCH_CHARACTER);
    };
    // The ground may have changed since: a map was added, or the table it stood on was taken.
    let here = client.footing(saved.facet, saved.at).ok();
    let at = here.or_else(|| client.free_spot_near(saved.facet, saved.at)).unwrap_or(saved.at);
    client.enter_world(
        serial,
        Position { at, direction: saved.direction.facing(), ..saved },
        greet,
    );
}

fn greet(client: &mut Client<'_>, viewer: Viewer) {
    let Mobile { serial, body, is_at_war, position, .. } = *client.world().played(viewer.serial);
    let Position { facet, at, direction } = position;
    let (area, clock) =
        (client.presenter().map_area(facet), time::OffsetDateTime::from(client.date()));

    client.send(LoginConfirm { serial, body, at, direction, area, ..LoginConfirm::default() });
    client.presenter().send_facet(viewer);
    characters::send_features(client);
    let mut presenter = client.presenter();
    presenter.send_position(viewer);
    presenter.send_light(viewer);
    presenter.show_surroundings(viewer);
    presenter.send_own_status(viewer);
    presenter.send_stat_locks(viewer);
    client.send(WarMode { war_mode: is_at_war });
    client.send(LoginComplete {});
    client.send(SetTime { hour: clock.hour(), minute: clock.minute(), second: clock.second() });
}

fn report_bad_cities(cx: &Context<'_>) {
    for city in &cx.config().cities {
        let (name, facet, at) = (&city.name, city.facet.0, (city.at.x, city.at.y, city.at.z));
        match cx.terrain().stand(cx.world().scene(city.facet), city.at) {
            Some(ground) if ground == city.at => {}
            Some(ground) => {
                tracing::warn!(
                    city = name,
                    facet,
                    ?at,
                    "a start city is not standable at that height; using z {}",
                    ground.z
                );
            }
            None => tracing::warn!(
                city = name,
                facet,
                ?at,
                "a start city is not standable; move it in the config"
            ),
        }
    }
}
