//! The light, the season and the weather.

use runewire_core::packet::world::{
    GlobalLight, PersonalLight, Season, SetSeason, SetWeather, Weather,
};

use super::{Presenter, Viewer};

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
        for viewer in self.view.sight.viewers().collect::<Vec<_>>() {
            self.update_sky(viewer, self.view.sight.local_sky(viewer).over(old));
        }
    }

    pub(crate) fn set_local_sky(&mut self, viewer: Viewer, new: LocalSky) {
        let old = self.sky_over(viewer);
        self.view.sight.set_local_sky(viewer, new);
        self.update_sky(viewer, old);
    }

    pub(crate) fn send_light(&mut self, viewer: Viewer) {
        self.network.send(viewer.id, GlobalLight { level: self.sky_over(viewer).darkness });
        self.network.send(viewer.id, PersonalLight { serial: viewer.serial, level: 0 });
        if self.view.sky.weather != Weather::CLEAR {
            self.send_weather(viewer);
        }
    }

    pub(super) fn send_season(&mut self, viewer: Viewer) {
        let season = self.sky_over(viewer).season;
        self.network.send(viewer.id, SetSeason { season, play_sound: false });
    }

    fn send_weather(&mut self, viewer: Viewer) {
        let Sky { weather: kind, density, .. } = self.view.sky;
        self.network.send(viewer.id, SetWeather { kind, density, ..SetWeather::default() });
    }

    fn update_sky(&mut self, viewer: Viewer, old: Sky) {
        let new = self.sky_over(viewer);
        if new.season != old.season {
            self.send_season(viewer);
        }
        if new.darkness != old.darkness {
            self.network.send(viewer.id, GlobalLight { level: new.darkness });
        }
        if (new.weather, new.density) != (old.weather, old.density) {
            self.send_weather(viewer);
        }
    }

    fn sky_over(&self, viewer: Viewer) -> Sky {
        self.view.sight.local_sky(viewer).over(self.view.sky)
    }
}
