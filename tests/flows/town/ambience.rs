use std::time::Duration;

use runewire::shard::{Area, AreaConfig, Config};
use runewire::testing::{Heard, TestShard};
use runewire_core::packet::world::{
    GlobalLight, Music, PlayMusic, Season, SetSeason, SetWeather, Weather,
};
use runewire_core::wire::Direction;

use super::{FACET, SAVED, spot};

fn light(heard: &Heard) -> Vec<u8> {
    heard.all::<GlobalLight>().iter().map(|light| light.level).collect()
}

fn weather(heard: &Heard) -> Vec<(Weather, u8)> {
    heard.all::<SetWeather>().iter().map(|weather| (weather.kind, weather.density)).collect()
}

fn music(heard: &Heard) -> Vec<Music> {
    heard.all::<PlayMusic>().iter().map(|play| play.music).collect()
}

#[test]
fn a_day_fades_to_night_and_back_and_a_restart_keeps_the_hour() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    assert_eq!(light(ada.arrival()), [0]);
    shard.pass(Duration::from_mins(100));
    assert_eq!(light(&ada.sync()), Vec::from_iter(1..=12));
    shard.restart();
    let mut ada = shard.rejoin("Ada");
    assert_eq!(light(ada.arrival()), [12]);
    shard.pass(Duration::from_mins(30));
    assert_eq!(light(&ada.sync()), Vec::from_iter((0..12).rev()));
}

#[test]
fn the_config_sets_the_welcome_the_season_and_endless_day() {
    let shard = TestShard::configured(|config| {
        config.shard.welcome = "Hail.\r\nMind the rats.".into();
        (config.shard.season, config.shard.day_minutes) = (Season::WINTER, 0);
    });
    shard.pass(Duration::from_mins(100));
    let ada = shard.join("Ada");
    assert_eq!(ada.arrival().messages(), ["Hail.", "Mind the rats."]);
    assert_eq!(ada.arrival().one::<SetSeason>().season, Season::WINTER);
    assert_eq!(light(ada.arrival()), [0]);
}

#[test]
fn weather_is_there_at_login_even_after_a_crash() {
    let shard = TestShard::standard();
    shard.act(|cx| cx.change_sky(|sky| (sky.weather, sky.density) = (Weather::SNOW, 40)));
    shard.pass(SAVED);
    shard.crash();
    let ada = shard.join("Ada");
    let arrival = ada.arrival();
    assert_eq!(weather(arrival).last(), Some(&(Weather::SNOW, 40)));
    let last = |opcode| arrival.opcodes().iter().rposition(|&heard| heard == opcode);
    assert!(last(0x65) > last(0x55), "ClassicUO ignores weather until the login is complete");
}

#[test]
fn weather_is_repeated_for_clients_that_forget_it_until_the_sky_clears() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    let set = |kind, density| {
        shard.act(|cx| cx.change_sky(|sky| (sky.weather, sky.density) = (kind, density)))
    };
    set(Weather::RAIN, 40);
    shard.pass(Duration::from_secs(25));
    assert_eq!(weather(&ada.sync()), [(Weather::RAIN, 40); 3]);
    set(Weather::RAIN, 5);
    assert!(weather(&ada.sync()).ends_with(&[(Weather::CLEAR, 0), (Weather::RAIN, 5)]));
    set(Weather::CLEAR, 0);
    shard.pass(Duration::from_secs(25));
    assert_eq!(weather(&ada.sync()), [(Weather::CLEAR, 0)]);
}

#[test]
pub(crate) fn an_area_has_its_own_music_season_and_light_for_those_in_it() {
    let shard = TestShard::configured(|config| {
        let mut crypt = AreaConfig::new("crypt", Area::around(FACET, spot(0, 2), 1));
        (crypt.music, crypt.season) = (Some(Music(26)), Some(Season::DESOLATION));
        crypt.darkness = Some(26);
        config.shard.areas.push(crypt);
    });
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    assert_eq!(music(ada.arrival()), [Music(24)]);

    let heard = ada.run(Direction::SOUTH, 3);
    assert_eq!((music(&heard), light(&heard)), (vec![Music(26)], vec![26]));
    assert_eq!(heard.one::<SetSeason>().season, Season::DESOLATION);
    shard.pass(Duration::from_mins(100));
    assert_eq!((light(&ada.sync()).len(), light(&bram.sync()).len()), (0, 12));

    let heard = ada.step(Direction::SOUTH);
    assert_eq!((music(&heard), light(&heard)), (vec![Music(24)], vec![12]));
    assert_eq!(heard.one::<SetSeason>().season, Season::SUMMER);
    shard.act(|cx| cx.teleport_mobile(ada.serial(), FACET, spot(500, 0))).unwrap();
    assert_eq!(music(&ada.sync()), [Music::STOP]);
}

#[test]
fn each_start_city_plays_the_tune_that_the_client_names_after_it() {
    let tunes = [("Yew", 24), ("Minoc", 16), ("Britain", 9), ("Moonglow", 48), ("Trinsic", 21)];
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    for (name, tune) in tunes.into_iter().rev() {
        let city = Config::default().cities.into_iter().find(|city| city.name == name).unwrap();
        shard.act(|cx| cx.teleport_mobile(ada.serial(), city.facet, city.at)).unwrap();
        assert_eq!(music(&ada.sync()), [Music(tune)], "{name}");
    }
}
