//! Entering the world, and its light, weather and sound.

use super::prelude::*;

packets! {
    Server 0x1B fixed "Puts the player's character into the world."
    pub struct LoginConfirm {
        /// The character.
        pub serial: Serial,
        pad [0; 4],
        /// Its body.
        pub body: Body,
        /// Where it stands.
        pub at: Point as WideZ,
        /// Where it faces.
        pub direction: Direction,
        /// Clients ignore these; servers differ in what they put.
        pub unknown: [u8; 5] = [0, 0xFF, 0xFF, 0xFF, 0xFF],
        /// The part of the map that this server runs.
        pub area: MapArea,
        pad [0; 6],
    }

    Server 0x55 fixed "Ends the login: the client may show the world."
    pub struct LoginComplete {}

    Server 0x76 fixed "Moves the player to another part of the world."
    pub struct ServerChange {
        /// Where the player now stands.
        pub at: Point as WideZ,
        pad [0],
        /// The part of the map that this server runs.
        pub area: MapArea,
    }

    Client 0xC8 fixed "Asks to see a number of tiles around the player."
    pub struct ViewRangeRequest {
        /// The distance in tiles.
        pub range: u8,
    }

    Server 0xC8 fixed "Sets the distance beyond which the client forgets things."
    pub struct ViewRange {
        /// The distance in tiles.
        pub range: u8,
    }

    Server 0x1D fixed "Takes a mobile or item out of view."
    pub struct RemoveEntity {
        /// What is gone.
        pub serial: Serial,
    }

    Server 0x4F fixed "Sets the light everywhere."
    pub struct GlobalLight {
        /// From 0, full day, to 30, black.
        pub level: u8,
    }

    Server 0x4E fixed "Sets the light around one mobile."
    pub struct PersonalLight {
        /// The mobile.
        pub serial: Serial,
        /// From 0, none, to 30.
        pub level: u8,
    }

    Server 0xBC fixed "Sets the season."
    pub struct SetSeason {
        /// The season.
        pub season: Season,
        /// Whether to play its sound.
        pub play_sound: bool,
    }

    Server 0x5B fixed "Sets the time of day."
    pub struct SetTime {
        /// From 0 to 23.
        pub hour: u8,
        /// From 0 to 59.
        pub minute: u8,
        /// From 0 to 59.
        pub second: u8,
    }

    Server 0x65 fixed "Sets the weather."
    pub struct SetWeather {
        /// What is falling.
        pub kind: Weather,
        /// How many drops or flakes are on the screen, up to 70.
        pub density: u8,
        /// The temperature.
        pub temperature: u8,
    }

    Server 0x6D fixed "Plays a piece of music."
    pub struct PlayMusic {
        /// Which one.
        pub music: Music,
    }

    Server 0x54 fixed "Plays a sound at a place."
    pub struct PlaySound {
        /// 1 to play it once, 0 to repeat it.
        pub mode: u8 = 1,
        /// Which sound.
        pub sound: Sound,
        /// Usually 0; clients go by distance.
        pub volume: u16,
        /// Where it comes from.
        pub at: Point as WideZ,
    }

    Server 0xC6 fixed "Says that the client asked for a map that it may not have."
    pub struct InvalidMap {}
}

records! {
    /// A rectangle of tiles.
    pub struct MapArea {
        /// Its west edge.
        pub x: u16,
        /// Its north edge.
        pub y: u16,
        /// Tiles from west to east.
        pub width: u16,
        /// Tiles from north to south.
        pub height: u16,
    }
}

codes! {
    /// How the trees and the ground look.
    pub struct Season(u8) {
        /// In flower.
        SPRING = 0,
        /// As drawn.
        SUMMER = 1,
        /// Brown.
        AUTUMN = 2,
        /// Under snow.
        WINTER = 3,
        /// Dead.
        DESOLATION = 4,
    }

    /// What falls from the sky.
    pub struct Weather(u8) {
        /// Rain.
        RAIN = 0,
        /// A fierce storm.
        STORM = 1,
        /// Snow.
        SNOW = 2,
        /// A storm on its way.
        STORM_BREWING = 3,
        /// Nothing.
        CLEAR = 0xFF,
    }

    /// An entry in the client's music.
    pub struct Music(u16) {
        /// Silence.
        STOP = 0x1FFF,
    }
}
