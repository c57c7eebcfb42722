//! What files call the wire's codes.

use runewire_core::packet::mobile::Notoriety;
use runewire_core::wire::Layer;
use serde::Deserialize;

/// In the order of their numbers on the wire, from 1.
const LAYER_NAMES: [&str; 25] = [
    "one_handed",
    "two_handed",
    "shoes",
    "pants",
    "shirt",
    "helm",
    "gloves",
    "ring",
    "talisman",
    "neck",
    "hair",
    "waist",
    "chest",
    "bracelet",
    "face",
    "beard",
    "tunic",
    "earrings",
    "arms",
    "cloak",
    "backpack",
    "robe",
    "skirt",
    "legs",
    "mount",
];

/// The same.
const NOTORIETY_NAMES: [&str; 7] =
    ["innocent", "ally", "attackable", "criminal", "enemy", "murderer", "invulnerable"];

fn number_of(what: &str, name: &str, names: &[&str]) -> Result<u8, String> {
    let found = (1..).zip(names).find(|(_, known)| known.eq_ignore_ascii_case(name));
    found
        .map(|(number, _)| number)
        .ok_or_else(|| format!("no {what} is called {name:?}; there are {}", names.join(", ")))
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct LayerName(pub(super) Layer);

impl TryFrom<String> for LayerName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        number_of("layer", &name, &LAYER_NAMES).map(|number| Self(Layer(number)))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct NotorietyName(pub(super) Notoriety);

impl TryFrom<String> for NotorietyName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        number_of("notoriety", &name, &NOTORIETY_NAMES).map(|number| Self(Notoriety(number)))
    }
}
