//! From choosing a character to standing in the world.

use runewire_core::intent::{Play, StateVersion};
use runewire_core::packet::character::{Popup, PopupMessage};
use runewire_core::packet::combat::WarMode;
use runewire_core::packet::login::VersionRequest;
use runewire_core::packet::world::{LoginComplete, LoginConfirm, SetTime};
use runewire_core::wire::Serial;

use super::characters;
use crate::event::{Entered, Started};
use crate::sessions::{Presence, VIEW_RANGE};
use crate::{Client, Context, Order::Normal, Place, Player, Position, Rules};

const NO_SUCH_CHARACTER: (Popup, &str) = (Popup::NO_SUCH_CHARACTER, "no such character");

pub(super) fn register(rules: &mut Rules) {
    rules.on_login_intent::<Play>(Normal, |client, play| {
        match characters::in_slot(client, play.slot) {
            Some(serial) => choose(client, serial),
            None => turn_away(client, NO_SUCH_CHARACTER),
        }
    });
    rules.on_login_intent::<StateVersion>(Normal, |client, _| {
        if let Some(serial) = client.session().chosen.take() {
            choose(client, serial);
        }
    });
    rules.on_event::<Started>(Normal, |cx, _| {
        report_bad_cities(cx);
        stow_held_items(cx);
    });
}

fn turn_away(client: &mut Client<'_>, (reason, why): (Popup, &'static str)) {
    client.turn_away(PopupMessage { reason }, why);
}

pub(super) fn check_nobody_else_plays(
    client: &Client<'_>,
    chosen: Option<Serial>,
) -> Result<(), (Popup, &'static str)> {
    let mut others = characters::of_account(client).filter(|mobile| Some(mobile.serial) != chosen);
    match others.any(|mobile| client.shard.sessions.playing(mobile.serial).is_some()) {
        true => {
            Err((Popup::CHARACTER_IN_WORLD, "another character of the account is in the world"))
        }
        false => Ok(()),
    }
}

/// Enters the world, once the version that decides its packets' layouts is known.
pub(super) fn choose(client: &mut Client<'_>, serial: Serial) {
    // Another connection of the account can get here first, and a failed save takes it back.
    if !client.world().serials.is_saved(serial) {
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
    if let Some(old) = client.shard.sessions.playing(serial) {
        client.leave_world(old);
        client.network.close(old);
    }
    let Some(saved) = client.world().mobile(serial).map(|mobile| mobile.position) else {
        return turn_away(client, NO_SUCH_CHARACTER);
    };
    // The ground may have changed since: a map was added, or the table it stood on was taken.
    let at =
        client.shard.terrain.stand(client.world().scene(saved.facet), saved.at).unwrap_or(saved.at);
    let position = Position { at, direction: saved.direction.facing(), ..saved };
    client.shard.world.set_position(serial, position);
    client.shard.sessions.enter(Presence { id, serial, view_range: VIEW_RANGE }, position);
    if let Some(mut player) = client.as_player() {
        enter(&mut player);
    }
}

fn enter(player: &mut Player<'_>) {
    let (serial, Position { at, direction, .. }) = (player.serial(), player.position());
    let (body, war_mode, area) =
        (player.mobile().body, player.mobile().is_at_war, player.map_area());
    let clock = time::OffsetDateTime::from(player.date());

    player.send(LoginConfirm { serial, body, at, direction, area, ..LoginConfirm::default() });
    player.send_facet();
    characters::send_features(player);
    player.send_position();
    player.send_light();
    player.show_surroundings();
    player.send_own_status();
    player.send_stat_locks();
    player.send(WarMode { war_mode });
    player.send(LoginComplete {});
    player.send(SetTime { hour: clock.hour(), minute: clock.minute(), second: clock.second() });
    player.appear();
    tracing::info!(character = ?player.mobile().name, "entered the world");
    player.emit(Entered { mobile: serial });
}

fn report_bad_cities(cx: &Context<'_>) {
    for city in &cx.config().cities {
        let (name, facet, at) = (&city.name, city.facet.0, (city.at.x, city.at.y, city.at.z));
        match cx.shard.terrain.stand(cx.world().scene(city.facet), city.at) {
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

/// A crash can leave an item saved on a cursor.
fn stow_held_items(cx: &mut Context<'_>) {
    let carried = cx.world().mobiles().flat_map(|mobile| cx.world().contents(mobile.serial));
    let held: Vec<_> = carried
        .filter_map(|item| {
            if let Place::Held { mobile } = item.place { Some((mobile, item.serial)) } else { None }
        })
        .collect();
    held.into_iter().for_each(|(mobile, item)| cx.stow(mobile, item));
}
