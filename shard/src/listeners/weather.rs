//! Keeping the weather: over a restart, and on the screens of clients that forget it.

use std::time::Duration;

use runewire_core::packet::world::{SetWeather, Weather};
use serde::{Deserialize, Serialize};

use crate::event::{Entered, SkyChanged, Started};
use crate::{Context, Order, Owner, Rules, Saved, Sky, Timer};

/// ClassicUO ends the weather at a teleport, at a refused step, and after six minutes. While the
/// weather lasts, it ignores a repeat.
const REPEAT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Falling {
    weather: u8,
    density: u8,
}

impl Saved for Falling {
    const KEY: &str = "runewire.weather";
}

impl Falling {
    fn under(sky: Sky) -> Option<Self> {
        let falling = Self { weather: sky.weather.0, density: sky.density };
        (sky.weather != Weather::CLEAR).then_some(falling)
    }

    fn packet(self) -> SetWeather {
        SetWeather { kind: Weather(self.weather), density: self.density, ..SetWeather::default() }
    }
}

#[derive(Default)]
struct Repeating(Option<Timer>);

pub(super) fn register(rules: &mut Rules) {
    // First, as any earlier change to the sky would save it as clear.
    rules.on_event::<Started>(Order::First, |cx, _| {
        if let Some(&Falling { weather, density }) = cx.saved(Owner::World) {
            cx.change_sky(|sky| (sky.weather, sky.density) = (Weather(weather), density));
        }
    });
    rules.on_event::<SkyChanged>(Order::Normal, |cx, _| follow_sky(cx));
    // ClassicUO ignores weather that comes before the end of the login.
    rules.on_event::<Entered>(Order::Normal, |cx, entered| {
        if let Some(falling) = Falling::under(cx.sky())
            && let Some(mut player) = cx.player(entered.mobile)
        {
            player.send(falling.packet());
        }
    });
}

fn follow_sky(cx: &mut Context<'_>) {
    let Some(now) = Falling::under(cx.sky()) else {
        cx.remove_saved::<Falling>(Owner::World);
        return;
    };
    let before = cx.saved::<Falling>(Owner::World).copied();
    if before != Some(now) {
        cx.set_saved(Owner::World, now);
        // A new density alone would pass for a repeat.
        if before.is_some_and(|before| before.weather == now.weather) {
            cx.send_to_all(SetWeather { kind: Weather::CLEAR, ..SetWeather::default() });
            cx.send_to_all(now.packet());
        }
    }
    let &mut Repeating(timer) = cx.shared_mut();
    if !timer.is_some_and(|timer| cx.is_pending(timer)) {
        cx.shared_mut::<Repeating>().0 = Some(cx.every(REPEAT, repeat));
    }
}

fn repeat(cx: &mut Context<'_>) {
    match Falling::under(cx.sky()) {
        Some(falling) => cx.send_to_all(falling.packet()),
        None => cx.stop(),
    }
}
