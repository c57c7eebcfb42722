//! Words and symbols for things, with or without the game's files.

use runewire_client::{GameFiles, Graphic};

use super::lists::Thing;
use crate::dialling::printable;

const LONGEST_NAME: usize = 60;

/// A symbol for the map, and a name for servers that leave naming to the game's files.
pub(super) fn look(graphic: Graphic) -> (char, Option<&'static str>) {
    let (symbol, name) = match graphic.0 {
        0x0EED..=0x0EEF => ('$', "gold"),
        0x0E75 | 0x0E76 | 0x0E79 => ('(', "bag"),
        0x0FEF..=0x0FF2 => ('?', "book"),
        0x0F51 | 0x0F52 => ('/', "dagger"),
        0x0FA9 => ('!', "dyes"),
        0x0FAB => ('!', "dye tub"),
        0x1517 | 0x1518 => ('[', "shirt"),
        0x1E5E | 0x1E5F => ('#', "bulletin board"),
        0x2006 => ('%', "corpse"),
        _ => return ('*', None),
    };
    (symbol, Some(name))
}

pub(super) fn name(thing: Thing<'_>, files: &GameFiles) -> String {
    let item = match thing {
        Thing::Mobile(mobile) => return whole(mobile.name()).unwrap_or_else(|| "someone".into()),
        Thing::Item(item) => item,
    };
    let (graphic, amount) = (item.graphic(), item.amount());
    let name = whole(item.name())
        .or_else(|| whole(&files.terrain()?.tile(graphic)?.name))
        .or_else(|| look(graphic).1.map(String::from))
        .unwrap_or_else(|| format!("item {graphic}"));
    let is_counted = amount == 1 || name.starts_with(|first: char| first.is_ascii_digit());
    if is_counted { name } else { format!("{amount} {name}") }
}

/// A name, unless it is empty or a part of it could not be translated.
fn whole(name: &str) -> Option<String> {
    let is_whole = !name.is_empty() && !name.split(' ').any(|word| word.starts_with('#'));
    is_whole.then(|| printable(name).chars().take(LONGEST_NAME).collect())
}
