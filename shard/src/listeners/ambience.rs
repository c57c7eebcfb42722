//! The welcome, day and night, and each area's music, season and light.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use runewire_core::packet::world::{Music, PlayMusic};
use runewire_core::wire::Serial;

use crate::event::{AreaEntered, AreaLeft, Entered, Left, Started};
use crate::{Context, Order, Position, Rules};

/// The darkness of night. Dusk and dawn each take as many periods, of the 144 in a day.
const NIGHT: u32 = 12;
const PERIODS: u32 = 144;
/// Counted from the end of dawn. The day has two thirds, and dusk, night and dawn the rest.
const DUSK: u32 = 96;

/// What each player was last told to play, since telling it again would restart the tune.
#[derive(Default)]
struct Playing(BTreeMap<Serial, Music>);

pub(super) fn register(rules: &mut Rules) {
    rules.on_event::<Started>(Order::Normal, |cx, _| start(cx));
    rules.on_event::<Entered>(Order::Normal, |cx, entered| {
        let welcome = cx.config().shard.welcome.clone();
        if let Some(mut player) = cx.player(entered.mobile) {
            welcome.lines().filter(|line| !line.is_empty()).for_each(|line| player.tell(line));
        }
    });
    rules.on_event::<AreaEntered>(Order::Normal, |cx, crossed| follow_area(cx, crossed.mobile));
    rules.on_event::<AreaLeft>(Order::Normal, |cx, crossed| follow_area(cx, crossed.mobile));
    rules.on_event::<Left>(Order::First, |cx, left| {
        cx.shared_mut::<Playing>().0.remove(&left.mobile);
    });
}

fn start(cx: &mut Context<'_>) {
    let config = cx.config().shard.clone();
    config.areas.iter().for_each(|named| cx.name_area(&named.name, named.area));
    cx.change_sky(|sky| sky.season = config.season);
    if config.day_minutes > 0 {
        keep_time(cx, Duration::from_mins(config.day_minutes.into()) / PERIODS);
    }
}

/// The hour follows from the date, so a restart does not bring back the morning.
fn keep_time(cx: &mut Context<'_>, period: Duration) {
    let elapsed = cx.date().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_nanos();
    let (count, into_period) = (elapsed / period.as_nanos(), elapsed % period.as_nanos());
    let now = (count % u128::from(PERIODS)) as u32;
    cx.change_sky(|sky| sky.darkness = darkness(now));
    let lasts = (1..PERIODS).find(|later| darkness(now + later) != darkness(now)).unwrap_or(1);
    let left = period * lasts - Duration::from_nanos(into_period as u64);
    cx.after(left, move |cx| keep_time(cx, period));
}

fn darkness(period: u32) -> u8 {
    let period = period % PERIODS;
    period.saturating_sub(DUSK).min(PERIODS - period).min(NIGHT) as u8
}

fn follow_area(cx: &mut Context<'_>, mobile: Serial) {
    let Some(mut player) = cx.player(mobile) else { return };
    let Position { facet, at, .. } = player.position();
    let (mut music, mut season, mut darkness) = (None, None, None);
    for own in player.config().shard.areas.iter().filter(|own| own.area.contains(facet, at)) {
        (music, season, darkness) =
            (own.music.or(music), own.season.or(season), own.darkness.or(darkness));
    }
    // What no area sets is left to the game's own listeners.
    let areas = &player.config().shard.areas;
    if areas.iter().any(|own| own.season.is_some() || own.darkness.is_some()) {
        player.change_local_sky(|sky| (sky.season, sky.darkness) = (season, darkness));
    }
    let music = music.unwrap_or(Music::STOP);
    if player.shared_mut::<Playing>().0.insert(mobile, music).unwrap_or(Music::STOP) != music {
        player.send(PlayMusic { music });
    }
}
