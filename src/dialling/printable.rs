//! Making others' text safe to show.

use std::fmt::Display;

use crate::printable::steers_terminal;

/// `text` on one line, with nothing that a terminal would obey or that reorders its neighbours.
pub(crate) fn printable(text: impl Display) -> String {
    let shown = |character: char| match character {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        _ if steers_terminal(character) => '?',
        _ => character,
    };
    text.to_string().chars().map(shown).collect()
}

/// Names between commas, or "none".
pub(crate) fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names = Vec::from_iter(names.map(printable));
    if names.is_empty() { "none".into() } else { names.join(", ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_bidi_controls_are_defused_and_other_text_is_kept() {
        assert_eq!(printable("\x1b[2J\u{9b}1m\u{202E}é\n龍\x07"), "?[2J?1m?é 龍?");
    }
}
