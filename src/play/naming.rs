//! Words for things, without the game's table of translations.

use runewire_core::wire::{Cliloc, Graphic, Text};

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

/// The name in a label or a tooltip's first line, unless the game's files hold part of it.
pub(super) fn name_in(text: Text<'_>) -> Option<String> {
    let text = printable(text);
    let words = Vec::from_iter(text.split_whitespace());
    let is_whole = !words.is_empty() && !words.iter().any(|word| word.starts_with('#'));
    is_whole.then(|| words.join(" ").chars().take(LONGEST_NAME).collect())
}

/// What can be shown of a translated message.
pub(super) fn message(cliloc: Cliloc, arguments: Text<'_>) -> String {
    /// These translate to their argument and nothing else.
    const VERBATIM: [u32; 3] = [1_042_971, 1_070_722, 1_114_057];
    match VERBATIM.contains(&cliloc.0) {
        true => arguments.to_string(),
        false => format!("(message {}) {arguments}", cliloc.0),
    }
}
