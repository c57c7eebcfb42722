//! The light, the season and the weather.

use runewire_core::packet::world::{
    GlobalLight, PersonalLight, Season, SetSeason, SetWeather, Weather,
};

use super::{Eye, Presenter};

/// The light, season and weather, which all players share. See [`change_sky`](crate::Context::change_sky).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sky {
    /// From 0, for daylight, to 30.
    pub darkness: u8,
    /// How the trees and the ground look.
    pub season: Season,
    /// What is falling.
    pub weather: Weather,
    /// How many drops or flakes are on the screen, up to 70.
    pub density: u8,
}

impl Default for Sky {
    fn default() -> Self {
        Self { darkness: 0, season: Season::SUMMER, weather: Weather::CLEAR, density: 0 }
    }
}

/// What one player has in place of the [`Sky`] that all share, as in a dungeon. See
/// [`change_local_sky`](crate::Player::change_local_sky).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LocalSky {
    /// From 0, for daylight, to 30.
    pub darkness: Option<u8>,
    /// How the trees and the ground look.
    pub season: Option<Season>,
}

impl LocalSky {
    fn over(self, shared: Sky) -> Sky {
        Sky {
            darkness: self.darkness.unwrap_or(shared.darkness),
            season: self.season.unwrap_or(shared.season),
            ..shared
        }
    }
}

impl Presenter<'_> {
    pub(crate) fn set_sky(&mut self, new: Sky) {
        let old = std::mem::replace(&mut self.view.sky, new);
        for eye in self.view.sight.eyes().collect::<Vec<_>>() {
            self.update_sky(eye, self.view.sight.local_sky(eye).over(old));
        }
    }

    pub(crate) fn set_local_sky(&mut self, eye: Eye, new: LocalSky) {
        let old = self.sky_over(eye);
        self.view.sight.set_local_sky(eye, new);
        self.update_sky(eye, old);
    }

    pub(crate) fn send_light(&mut self, eye: Eye) {
        self.network.send(eye.id, GlobalLight { level: self.sky_over(eye).darkness });
        self.network.send(eye.id, PersonalLight { serial: eye.serial, level: 0 });
        if self.view.sky.weather != Weather::CLEAR {
            self.send_weather(eye);
        }
    }

    pub(super) fn send_season(&mut self, eye: Eye) {
        let season = self.sky_over(eye).season;
        self.network.send(eye.id, SetSeason { season, play_sound: false });
    }

    fn send_weather(&mut self, eye: Eye) {
        let Sky { weather: kind, density, .. } = self.view.sky;
        self.network.send(eye.id, SetWeather { kind, density, ..SetWeather::default() });
    }

    fn update_sky(&mut self, eye: Eye, old: Sky) {
        let new = self.sky_over(eye);
        if new.season != old.season {
            self.send_season(eye);
        }
        if new.darkness != old.darkness {
            self.network.send(eye.id, GlobalLight { level: new.darkness });
        }
        if (new.weather, new.density) != (old.weather, old.density) {
            self.send_weather(eye);
        }
    }

    fn sky_over(&self, eye: Eye) -> Sky {
        self.view.sight.local_sky(eye).over(self.view.sky)
    }
}
